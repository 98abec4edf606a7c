//! A slow evaluator that works from the level's own numbers, with distance functions and searches.

use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot, Vec3Swizzles};

use crate::level::*;

/// Metres within which the reference does not say whether things touch.
pub const DOUBT: f64 = 2e-3;
/// In 2D every body is stretched this far up and down.
const TALL: f64 = 1e3;

#[derive(Clone, Copy)]
enum Form {
    Cuboid {
        half: DVec3,
    },
    /// A radius that changes evenly from the bottom to the top.
    Taper {
        radii: [f64; 2],
        height: f64,
    },
    Capsule {
        radius: f64,
        length: f64,
    },
    Triangle([DVec3; 3]),
    /// The outside of a thick wall's corner, whose exact shape the reference leaves open.
    Joint {
        radius: f64,
        height: f64,
    },
}

pub struct Piece {
    pub entity: usize,
    form: Form,
    to_world: DAffine3,
    to_local: DAffine3,
    scale: f64,
}

pub fn rotation(pose: &Pose, space: Space) -> DQuat {
    let tilt = f64::from(space == Space::ThreeD);
    let [yaw, pitch, roll] =
        [pose.yaw, pose.pitch, pose.roll].map(|degrees| f64::from(degrees).to_radians());
    DQuat::from_euler(EulerRot::YXZ, yaw, pitch * tilt, roll * tilt)
}

fn distance_to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    point.distance(
        a.lerp(b, ((point - a).dot(b - a) / (b - a).length_squared().max(1e-30)).clamp(0.0, 1.0)),
    )
}

pub fn distance_to_ring(point: DVec3, ring: &[DVec3]) -> f64 {
    (0..ring.len())
        .map(|at| distance_to_segment(point, ring[at], ring[(at + 1) % ring.len()]))
        .fold(f64::MAX, f64::min)
}

fn is_over(point: DVec3, [a, b, c]: [DVec3; 3]) -> bool {
    [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot((b - a).cross(c - a)) > 0.0)
}

/// The least value of a convex function between 0 and 1.
fn least(value: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..36 {
        let (left, right) = (low + (high - low) * 0.45, low + (high - low) * 0.55);
        if value(left) < value(right) { high = right } else { low = left }
    }
    value(low).min(value(0.0)).min(value(1.0))
}

impl Form {
    /// Negative inside. Convex, and never more than the true distance.
    fn distance(self, point: DVec3) -> f64 {
        match self {
            Self::Cuboid { half } => (point.abs() - half).max_element(),
            Self::Taper { radii: [bottom, top], height } => {
                let outward = DVec2::new(height, bottom - top).normalize();
                outward
                    .dot(DVec2::new(point.xz().length() - bottom, point.y))
                    .max(-point.y)
                    .max(point.y - height)
            }
            Self::Joint { radius, height } => {
                Self::Taper { radii: [radius; 2], height }.distance(point)
            }
            Self::Capsule { radius, length } => {
                distance_to_segment(point, DVec3::ZERO, DVec3::Y * length) - radius
            }
            Self::Triangle(corners @ [a, b, c]) if is_over(point, corners) => {
                (b - a).cross(c - a).normalize().dot(point - a).abs()
            }
            Self::Triangle(corners) => distance_to_ring(point, &corners),
        }
    }

    /// Points whose hull is the form, to within a millimetre.
    fn points(self) -> Vec<DVec3> {
        let ring = |radius: f64, y: f64| {
            (0..256).map(move |step| {
                (DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 256.0) * radius)
                    .extend(y)
                    .xzy()
            })
        };
        match self {
            Self::Cuboid { half } => {
                crate::geometry::Bounds { min: -half, max: half }.corners().into()
            }
            Self::Taper { radii, height } => {
                ring(radii[0], 0.0).chain(ring(radii[1], height)).collect()
            }
            Self::Joint { radius, height } => Self::Taper { radii: [radius; 2], height }.points(),
            Self::Capsule { length, .. } => vec![DVec3::ZERO, DVec3::Y * length],
            Self::Triangle(corners) => corners.into(),
        }
    }
}

impl Piece {
    pub fn is_joint(&self) -> bool {
        matches!(self.form, Form::Joint { .. })
    }

    /// The gap between it and a segment; negative, by how deep, where the segment goes through.
    pub fn clearance(&self, from: DVec3, to: DVec3) -> f64 {
        let (from, to) = (self.to_local.transform_point3(from), self.to_local.transform_point3(to));
        let far = (self.form.distance(from) + self.form.distance(to) - from.distance(to)) / 2.0;
        if far > 0.2 {
            return far * self.scale;
        }
        if let Form::Triangle(corners @ [a, b, c]) = self.form {
            let [before, after] =
                [from, to].map(|end| (b - a).cross(c - a).normalize().dot(end - a));
            let crossing = from.lerp(to, before / (before - after));
            if before * after < 0.0 && is_over(crossing, corners) {
                return -distance_to_ring(crossing, &corners).min(before.abs()).min(after.abs())
                    * self.scale;
            }
        }
        let gap = least(|t| self.form.distance(from.lerp(to, t))) * self.scale;
        if self.is_joint() { gap.max(0.0) } else { gap }
    }

    /// The corners of the box round it.
    pub fn bounds(&self) -> [DVec3; 2] {
        let radius =
            if let Form::Capsule { radius, .. } = self.form { radius * self.scale } else { 0.0 };
        let points =
            self.form.points().into_iter().map(|point| self.to_world.transform_point3(point));
        points.fold([DVec3::MAX, DVec3::MIN], |[min, max], point| {
            [min.min(point - radius), max.max(point + radius)]
        })
    }
}

/// Gathers the pieces of one entity.
struct Builder<'a> {
    level: &'a Level,
    flat: bool,
    entity: usize,
    to_world: DAffine3,
    pieces: &'a mut Vec<Piece>,
}

impl Builder<'_> {
    fn add(&mut self, form: Form, place: DAffine3) {
        let (to_world, scale) =
            (self.to_world * place, self.level.entities[self.entity].scale.into());
        self.pieces.push(Piece {
            entity: self.entity,
            form,
            to_world,
            to_local: to_world.inverse(),
            scale,
        });
    }

    fn add_above(&mut self, form: Form, y: f64) {
        self.add(form, DAffine3::from_translation(DVec3::Y * y));
    }

    fn add_round(&mut self, radius: f32, form: Form, y: f64) {
        let column = Form::Taper { radii: [radius.into(); 2], height: 2.0 * TALL };
        if self.flat { self.add_above(column, -TALL) } else { self.add_above(form, y) }
    }

    fn add_panel(&mut self, [from, to]: [DVec2; 2], thickness: f64, [bottom, top]: [f64; 2]) {
        let [bottom, top] = if self.flat { [-TALL, TALL * 0.7] } else { [bottom, top] };
        if thickness == 0.0 {
            let [a, b, c, d] = [(from, bottom), (to, bottom), (to, top), (from, top)]
                .map(|(at, y)| at.extend(y).xzy());
            return [[a, b, c], [a, c, d]]
                .into_iter()
                .for_each(|corners| self.add_above(Form::Triangle(corners), 0.0));
        }
        let middle = from.midpoint(to).extend(bottom.midpoint(top)).xzy();
        let place = DAffine3::from_rotation_translation(
            DQuat::from_rotation_y(-(to - from).to_angle()),
            middle,
        );
        self.add(
            Form::Cuboid { half: DVec3::new(from.distance(to), top - bottom, thickness) / 2.0 },
            place,
        );
    }

    fn add_box(&mut self, size: DVec3, base: f64) {
        self.add_panel(
            [-0.5, 0.5].map(|side| DVec2::X * size.x * side),
            size.z,
            [base, base + size.y],
        );
    }

    fn add_shape(&mut self, shape: &Shape, base: f64) {
        let taper = |radii: [f32; 2], height: f32| Form::Taper {
            radii: radii.map(f64::from),
            height: height.into(),
        };
        match *shape {
            Shape::Box { size } => self.add_box(size.as_dvec3(), base),
            Shape::Cylinder { radius, height } => {
                self.add_round(radius, taper([radius; 2], height), base)
            }
            Shape::Cone { radius, height } => {
                self.add_round(radius, taper([radius, 0.0], height), base)
            }
            Shape::Sphere { radius } => {
                self.add_round(
                    radius,
                    Form::Capsule { radius: radius.into(), length: 0.0 },
                    base + f64::from(radius),
                );
            }
            Shape::Mesh(ref mesh) => {
                let source = &self.level.meshes[&mesh.file];
                for indices in &source.indices {
                    self.add_triangle(
                        indices.map(|index| {
                            (source.vertices[index as usize] * mesh.stretch).as_dvec3()
                        }),
                    );
                }
            }
        }
    }

    fn add_triangle(&mut self, corners: [DVec3; 3]) {
        if !self.flat {
            return self.add_above(Form::Triangle(corners), 0.0);
        }
        let [a, b, c] = corners.map(|corner| corner.xz());
        [[a, b], [b, c], [c, a]].into_iter().for_each(|side| self.add_panel(side, 0.0, [0.0; 2]));
        // A segment wholly inside the footprint crosses no side, so the reference leaves that place open.
        let middle = (a + b + c) / 3.0;
        let radius =
            [a, b, c].map(|corner| corner.distance(middle)).into_iter().fold(0.0, f64::max);
        self.add(
            Form::Joint { radius, height: 2.0 * TALL },
            DAffine3::from_translation(middle.extend(-TALL).xzy()),
        );
    }

    fn add_wall(&mut self, wall: &Wall) {
        let (thickness, height) = (f64::from(wall.thickness), f64::from(wall.height));
        for ends in wall
            .segments()
            .map(|ends| ends.map(|end| end.as_dvec2()))
            .filter(|[from, to]| from != to)
        {
            self.add_panel(ends, thickness, [0.0, height]);
            if thickness > 0.0 {
                let (base, height) = if self.flat { (-TALL, 2.0 * TALL) } else { (0.0, height) };
                self.add(
                    Form::Joint { radius: 2.0 * thickness, height },
                    DAffine3::from_translation(ends[0].extend(base).xzy()),
                );
            }
        }
    }

    fn add_terrain(&mut self, terrain: &Terrain) {
        let Heights { columns, rows, samples } = &*self.level.heights[&terrain.file];
        let vertex = |column: u32, row: u32| {
            let height = f64::from(samples[(row * columns + column) as usize]) / 65535.0;
            let share = DVec2::new(column.into(), row.into())
                / DVec2::new((columns - 1).into(), (rows - 1).into());
            (share - 0.5).extend(height).xzy() * terrain.size.as_dvec3()
        };
        for (column, row) in
            (0..columns - 1).flat_map(|column| (0..rows - 1).map(move |row| (column, row)))
        {
            for corner in [vertex(column + 1, row), vertex(column, row + 1)] {
                self.add_triangle([vertex(column, row), corner, vertex(column + 1, row + 1)]);
            }
        }
    }

    fn add_kind(&mut self, kind: &Kind) {
        match kind {
            Kind::Player(figure) => {
                let (radius, height) = (f64::from(figure.radius), f64::from(figure.height));
                self.add_round(
                    figure.radius,
                    Form::Capsule { radius, length: height - 2.0 * radius },
                    radius,
                );
            }
            Kind::Tree(species) => {
                let species = &self.level.species[species];
                species.trunk.iter().for_each(|trunk| self.add_shape(trunk, 0.0));
                if let Some(crown) = species.crown.as_ref().filter(|_| !self.flat) {
                    self.add_shape(crown, species.crown_base.into());
                }
            }
            Kind::Prop(shape) => self.add_shape(shape, 0.0),
            Kind::Wall(wall) => self.add_wall(wall),
            Kind::Door(door) if !door.open => self.add_box(
                DVec3::new(door.width.into(), door.height.into(), door.thickness.into()),
                0.0,
            ),
            Kind::Terrain(terrain) if !self.flat => self.add_terrain(terrain),
            _ => {}
        }
    }
}

/// The level's bodies as sight takes them in that space.
pub fn pieces(level: &Level, space: Space) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, entity) in level.entities.iter().enumerate() {
        let turn = if matches!(entity.kind, Kind::Player(_)) {
            DQuat::IDENTITY
        } else {
            rotation(&entity.pose(), space)
        };
        let to_world = DAffine3::from_scale_rotation_translation(
            DVec3::splat(entity.scale.into()),
            turn,
            entity.at.as_dvec3(),
        );
        Builder { level, flat: space == Space::TwoD, entity: index, to_world, pieces: &mut pieces }
            .add_kind(&entity.kind);
    }
    pieces
}

/// Whether a gap is surely open, or surely closed.
pub fn decided(gap: f64) -> Option<bool> {
    (gap.abs() > DOUBT).then_some(gap > 0.0)
}

pub struct Viewer<'a> {
    level: &'a Level,
    sight: &'a Sight,
    pub pieces: &'a [Piece],
    pub eye: DVec3,
    pub turn: DQuat,
}

impl<'a> Viewer<'a> {
    pub fn new(level: &'a Level, pieces: &'a [Piece], pose: &Pose, sight: &'a Sight) -> Self {
        Self {
            level,
            sight,
            pieces,
            eye: pose.at.as_dvec3() + DVec3::Y * f64::from(sight.eye),
            turn: rotation(pose, level.space),
        }
    }

    /// Whether the point is in view with nothing but `target` in the way; `None` if it is too near to tell.
    pub fn sees(&self, point: DVec3, target: Option<usize>) -> Option<bool> {
        let point = if self.level.space == Space::TwoD { point.with_y(self.eye.y) } else { point };
        let in_view = self.depth_in_view(point);
        if in_view < -DOUBT {
            return Some(false);
        }
        let blocks = |piece: &&Piece| {
            Some(piece.entity) != target
                && !self
                    .sight
                    .ignore
                    .iter()
                    .any(|layer| layer == self.level.entities[piece.entity].layer_name())
        };
        let ground =
            if self.level.space == Space::ThreeD { point.y.min(self.eye.y) } else { f64::MAX };
        let gaps = self.pieces.iter().filter(blocks).map(|piece| piece.clearance(self.eye, point));
        decided(gaps.fold(in_view.min(ground), f64::min))
    }

    /// Metres or radians by which the point is inside the zone that holds it best.
    fn depth_in_view(&self, point: DVec3) -> f64 {
        let local = self.turn.inverse() * (point - self.eye);
        if local.length() < DOUBT {
            return 0.0;
        }
        let spare = |full: f32, angle: f64| {
            if full >= 360.0 { f64::MAX } else { f64::from(full).to_radians() / 2.0 - angle.abs() }
        };
        let depth = |fov: f32, range: f32, vertical: Option<f32>| {
            let angular = match vertical {
                Some(vertical) => spare(fov, local.x.atan2(-local.z))
                    .min(spare(vertical, local.y.atan2(local.xz().length()))),
                None => spare(fov, local.xy().length().atan2(-local.z)),
            };
            angular.min(f64::from(range) - local.length())
        };
        let sight = self.sight;
        let close = sight.close.map(|range| depth(360.0, range, None));
        let peripheral =
            sight.peripheral.map(|zone| depth(zone.fov, zone.range, sight.fov_vertical));
        close
            .into_iter()
            .chain(peripheral)
            .fold(depth(sight.fov, sight.range, sight.fov_vertical), f64::max)
    }
}

/// Counts the cases that the reference could decide, so that a test cannot pass by deciding none.
#[derive(Default)]
pub struct Tally([usize; 2]);

impl Tally {
    #[track_caller]
    pub fn check(&mut self, expected: Option<bool>, actual: bool, case: impl FnOnce() -> String) {
        if let Some(expected) = expected {
            assert_eq!(actual, expected, "{}", case());
            self.0[usize::from(expected)] += 1;
        }
    }

    #[track_caller]
    pub fn expect_at_least(&self, each: usize) {
        assert!(
            self.0.iter().all(|&count| count >= each),
            "too few cases were decided: {:?}",
            self.0
        );
    }
}

pub use crate::soak::seeds;
