//! Between a view's screen points and the world, for top and 3D views alike.

use glam::{DMat3, DVec3, Vec2, Vec3};

use crate::geometry::{Segment, angle};
use crate::level::Pose;

/// Metres in front of a perspective eye at which things begin to show.
const NEAR: f64 = 0.02;
/// Metres that a pointer's ray runs for.
const RAY_LENGTH: f64 = 4e5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Optics {
    /// The full vertical angle in degrees.
    Perspective { fov_y: f32 },
    /// The view's height in metres.
    Orthographic { height: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projector {
    pub pose: Pose,
    pub optics: Optics,
    /// The middle of the view on the screen.
    centre: Vec2,
    rotation: DMat3,
    /// Screen points to the metre; in perspective, one metre from the eye.
    magnification: f64,
}

impl Projector {
    /// For a view whose middle and height on the screen are given in points.
    pub fn new(pose: Pose, optics: Optics, centre: Vec2, height: f32) -> Self {
        let metres = match optics {
            Optics::Orthographic { height } => f64::from(height),
            Optics::Perspective { fov_y } => {
                let (sin, cos) = angle::sin_cos(f64::from(fov_y) / 2.0);
                2.0 * sin / cos
            }
        };
        Self {
            pose,
            optics,
            centre,
            rotation: pose.rotation(),
            magnification: f64::from(height.max(1.0)) / metres,
        }
    }

    pub fn is_perspective(&self) -> bool {
        matches!(self.optics, Optics::Perspective { .. })
    }

    /// `None` behind the eye.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        let local = self.seen_from_eye(point);
        (self.depth(local) >= NEAR).then(|| self.flatten(local))
    }

    /// The part of a line that is in front of the eye.
    pub fn line(&self, from: Vec3, to: Vec3) -> Option<[Vec2; 2]> {
        let ends = [self.seen_from_eye(from), self.seen_from_eye(to)];
        let depths = ends.map(|end| self.depth(end));
        let crossing = || ends[0].lerp(ends[1], (NEAR - depths[0]) / (depths[1] - depths[0]));
        let shown =
            |end: usize| self.flatten(if depths[end] < NEAR { crossing() } else { ends[end] });
        (depths[0].max(depths[1]) >= NEAR).then(|| [shown(0), shown(1)])
    }

    /// Everything that lies under a screen point, nearest first.
    pub fn ray(&self, screen: Vec2) -> Segment {
        let offset = (screen - self.centre).as_dvec2() / self.magnification;
        let across = self.rotation * DVec3::new(offset.x, -offset.y, 0.0);
        let (eye, forward) = (self.pose.at.as_dvec3(), -self.rotation.z_axis);
        let (start, direction) = if self.is_perspective() {
            (eye, (forward + across).normalize())
        } else {
            (eye + across, forward)
        };
        Segment { start, along: direction * RAY_LENGTH }
    }

    /// Where the ray under a screen point meets the level plane at that height.
    pub fn on_plane(&self, screen: Vec2, y: f32) -> Option<Vec3> {
        self.on_slope(screen, Vec3::Y * y, Vec3::Y).map(|point| point.with_y(y))
    }

    /// Where the ray under a screen point meets any plane.
    pub fn on_slope(&self, screen: Vec2, through: Vec3, normal: Vec3) -> Option<Vec3> {
        let (ray, normal) = (self.ray(screen), normal.as_dvec3());
        let t = (through.as_dvec3() - ray.start).dot(normal) / ray.along.dot(normal);
        // Near the horizon one point of the screen spans kilometres.
        let grazes = ray.along.normalize().dot(normal).abs() < 0.005;
        (!grazes && (0.0..=1.0).contains(&t)).then(|| ray.at(t).as_vec3())
    }

    /// How many metres along a line's unit `direction` it passes nearest to the ray under a screen point.
    pub fn along_line(&self, screen: Vec2, through: Vec3, direction: Vec3) -> Option<f32> {
        let sight = self.ray(screen).along.normalize().as_vec3();
        let normal = sight.reject_from_normalized(direction).try_normalize()?;
        Some((self.on_slope(screen, through, normal)? - through).dot(direction))
    }

    /// The size in the world of one screen point at that place.
    pub fn metres_per_point(&self, at: Vec3) -> f32 {
        (self.depth(self.seen_from_eye(at)).max(NEAR) / self.magnification) as f32
    }

    fn seen_from_eye(&self, point: Vec3) -> DVec3 {
        self.rotation.transpose() * (point.as_dvec3() - self.pose.at.as_dvec3())
    }

    fn depth(&self, local: DVec3) -> f64 {
        if self.is_perspective() { -local.z } else { 1.0 }
    }

    fn flatten(&self, local: DVec3) -> Vec2 {
        let scaled = local * self.magnification / self.depth(local);
        self.centre + Vec2::new(scaled.x as f32, -scaled.y as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_lies_on_the_ray_under_its_picture() {
        let mut random = fastrand::Rng::with_seed(1);
        for optics in
            [Optics::Perspective { fov_y: 50.0 }, Optics::Orthographic { height: 30.0 }].repeat(100)
        {
            let point = Vec3::new(random.f32(), random.f32(), random.f32()) * 8.0;
            let pose =
                Pose::new([random.f32() * 60.0 - 30.0, 25.0, 30.0], 0.0).looking_at(Vec3::ZERO);
            let projector = Projector::new(pose, optics, Vec2::new(400.0, 300.0), 600.0);
            let screen = projector.to_screen(point).unwrap();
            assert!(projector.on_plane(screen, point.y).unwrap().distance(point) < 1e-3);
            assert!(
                (projector.along_line(screen, point.with_y(0.0), Vec3::Y).unwrap() - point.y).abs()
                    < 1e-3
            );
        }
    }

    #[test]
    fn a_line_is_cut_where_it_passes_behind_the_eye() {
        let projector =
            Projector::new(Pose::default(), Optics::Perspective { fov_y: 90.0 }, Vec2::ZERO, 200.0);
        let [ahead, cut] =
            projector.line(Vec3::new(1.0, 0.0, -1.0), Vec3::new(1.0, 0.0, 1.0)).unwrap();
        assert!((ahead.x - 100.0).abs() < 1e-3 && cut.x > 1000.0);
        assert_eq!(projector.line(Vec3::Z, Vec3::ONE), None);
    }
}
