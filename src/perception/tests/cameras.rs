use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use super::reference::{Piece, Tally, decided, pieces, rotation, seeds};
use super::scenes::{Dice, scene};
use crate::level::*;
use crate::perception::{View, World};

/// Adds a camera named `cam`, whose focus is a player named `hero`.
fn add_camera(level: &mut Level, dice: &mut Dice, lens: Lens) {
    let camera = Camera { lens: Some("lens".into()), focus: Some("hero".into()), follow: None };
    let hero = Pose::new(dice.point(0.0, 0.0), 0.0);
    level.perception.lenses.insert("lens".into(), lens);
    level.entities.push(Entity::new("hero", Kind::Player(Figure::default())).with_pose(hero));
    level.entities.push(
        Entity::new("cam", Kind::Camera(camera))
            .with_pose(Pose { at: dice.point(0.5, 9.0), ..dice.pose() }),
    );
}

fn view(world: &World) -> View<'_> {
    world.view(world.find("cam").unwrap()).unwrap()
}

fn frustum(pose: &Pose, lens: &Lens) -> Vec<DVec3> {
    let corner = |depth: f64, x: f64, y: f64| {
        let half =
            lens.ortho.map_or(depth * (f64::from(lens.fov_y) / 2.0).to_radians().tan(), |height| {
                f64::from(height) / 2.0
            });
        pose.at.as_dvec3()
            + rotation(pose, Space::ThreeD)
                * DVec3::new(x * half * f64::from(lens.aspect), y * half, -depth)
    };
    let sides = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    [lens.near, lens.far]
        .into_iter()
        .flat_map(|depth| sides.map(|(x, y)| corner(depth.into(), x, y)))
        .collect()
}

/// The widest gap along any axis that could part the frustum from the box.
fn separation(corners: &[DVec3], [min, max]: [DVec3; 2]) -> f64 {
    let edges = (0..4)
        .map(|side| corners[side + 4] - corners[side])
        .chain([corners[5] - corners[4], corners[6] - corners[5]]);
    let edges: Vec<DVec3> = edges.chain(DVec3::AXES).map(DVec3::normalize).collect();
    let gap = |axis: DVec3| {
        let nearest = corners.iter().map(|corner| corner.dot(axis)).fold(f64::MAX, f64::min);
        nearest - (min * axis).max(max * axis).element_sum()
    };
    edges
        .iter()
        .flat_map(|a| edges.iter().filter_map(|&b| a.cross(b).try_normalize()))
        .map(gap)
        .fold(f64::MIN, f64::max)
}

#[test]
fn culling_draws_just_the_boxes_that_meet_the_frustum() {
    let mut tally = Tally::default();
    for seed in seeds(150) {
        let (mut level, mut dice) = scene(seed);
        level.entities.extend((0..40).map(|index| dice.entity(format!("more{index}"))));
        let lens = Lens {
            fov_y: dice.between(20.0, 130.0),
            ortho: dice.one_in(4).then(|| dice.between(4.0, 20.0)),
            far: dice.between(5.0, 30.0),
            margin: if dice.one_in(4) { 1.5 } else { 0.0 },
            lod: vec![6.0, 12.0],
            ..Lens::default()
        };
        add_camera(&mut level, &mut dice, lens.clone());
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, Space::ThreeD));
        let pose = level.entity("cam").unwrap().pose();
        let lists = [Cull::Boxes, Cull::Spheres, Cull::Angle].map(|method| {
            let view = view(&world).with_cull(method);
            let list: BTreeMap<_, _> = view.cull().iter().collect();
            assert_eq!(list.len(), view.cull().len(), "seed {seed}: something is drawn twice");
            assert!(
                world.entities().all(|entity| view.draws(entity) == list.contains_key(&entity)),
                "seed {seed}, {method:?}"
            );
            list
        });
        for (handle, entity) in world.entities().zip(&level.entities) {
            let own: Vec<&Piece> =
                pieces.iter().filter(|piece| piece.entity == handle.index()).collect();
            let union =
                |[min, max]: [DVec3; 2], [low, high]: [DVec3; 2]| [min.min(low), max.max(high)];
            let Some([min, max]) = own
                .iter()
                .filter(|piece| !piece.is_joint())
                .map(|piece| piece.bounds())
                .reduce(union)
            else {
                assert!(lists.iter().all(|list| !list.contains_key(&handle)));
                continue;
            };
            let (margin, case) =
                (f64::from(lens.margin), || format!("seed {seed}, {}", entity.name));
            let meets = decided(-separation(&frustum(&pose, &lens), [min - margin, max + margin]));
            // The reference's box is the smaller for a mitred wall and a turned mesh.
            let is_tight = !own.iter().any(|piece| piece.is_joint())
                && !matches!(entity.kind, Kind::Prop(Shape::Mesh(_)));
            tally.check(
                meets.filter(|&meets| meets || is_tight),
                lists[0].contains_key(&handle),
                case,
            );
            let centre = world.centre(handle).unwrap().as_dvec3();
            assert!(
                separation(&frustum(&pose, &lens), [centre; 2]) > 0.0
                    || lists[1].contains_key(&handle),
                "{}",
                case()
            );
            let half_angle = ((lens.fov_y / 2.0).to_radians().tan() * lens.aspect).atan();
            let spare = half_angle - pose.forward().angle_between(entity.at - pose.at);
            tally.check(decided(spare.into()), lists[2].contains_key(&handle), case);
            let distance = min.midpoint(max).distance(pose.at.as_dvec3());
            if let Some(&detail) = lists[0]
                .get(&handle)
                .filter(|_| is_tight && (distance - 6.0).abs().min((distance - 12.0).abs()) > 0.01)
            {
                assert_eq!(
                    detail,
                    u32::from(distance > 6.0) + u32::from(distance > 12.0),
                    "{}",
                    case()
                );
            }
        }
    }
    tally.expect_at_least(1500);
}

/// Points on the default player's capsule, none more than 12 cm from the next.
fn skin(feet: Vec3) -> Vec<DVec3> {
    let ring = |step: i32| {
        let y = 0.9 - 0.9 * (f64::from(step) * std::f64::consts::PI / 24.0).cos();
        let radius = (0.16 - (y - y.clamp(0.4, 1.4)).powi(2)).max(0.0).sqrt();
        (0..22).map(move |turn| {
            DVec3::new(radius, y, 0.0).rotate_y(f64::from(turn) * std::f64::consts::TAU / 22.0)
        })
    };
    (0..=24).flat_map(ring).map(|point| feet.as_dvec3() + point).collect()
}

#[test]
fn occluders_are_what_each_method_says() {
    let mut tallies = [(); 3].map(|()| Tally::default());
    for seed in seeds(150) {
        let (mut level, mut dice) = scene(seed);
        add_camera(&mut level, &mut dice, Lens::default());
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, Space::ThreeD));
        let (camera, feet) =
            (level.entity("cam").unwrap().at.as_dvec3(), level.entity("hero").unwrap().at);
        let (centre, skin) = (feet.as_dvec3() + DVec3::Y * 0.9, skin(feet));
        for (handle, entity) in world.entities().zip(&level.entities) {
            let own = || pieces.iter().filter(|piece| piece.entity == handle.index());
            let gap_to = |point: DVec3| {
                own().map(|piece| piece.clearance(camera, point)).fold(f64::MAX, f64::min)
            };
            let exempt =
                own().next().is_none() || matches!(entity.kind, Kind::Player(_) | Kind::Terrain(_));
            let ray = if exempt { f64::MAX } else { gap_to(centre) };
            let hull = if ray > 1.0 {
                ray - 0.9
            } else {
                skin.iter().map(|&point| gap_to(point)).fold(ray, f64::min)
            };
            let venn =
                entity.at.as_dvec3().distance(camera).max(entity.at.as_dvec3().distance(centre))
                    - 0.8 * camera.distance(centre);
            let expected = [
                (Occluders::Ray, decided(-ray)),
                (Occluders::Silhouette, decided(-hull).filter(|&meets| meets || hull > 0.09)),
                (Occluders::Venn { scale: 0.8 }, if exempt { Some(false) } else { decided(-venn) }),
            ];
            for (tally, (method, expected)) in tallies.iter_mut().zip(expected) {
                let occludes = view(&world).with_occluders(method).is_occluded_by(handle);
                tally.check(expected, occludes, || {
                    format!("seed {seed}, {}, {method:?}", entity.name)
                });
            }
        }
    }
    tallies.iter().for_each(|tally| tally.expect_at_least(40));
}

#[test]
fn a_pulled_in_camera_has_a_clear_line_and_room_for_its_near_plane() {
    let mut pulled = 0;
    for seed in seeds(200) {
        let (mut level, mut dice) = scene(seed);
        let lens =
            Lens { response: Response::PullIn, near: 0.2, exempt: Vec::new(), ..Lens::default() };
        add_camera(&mut level, &mut dice, lens.clone());
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, Space::ThreeD));
        let (hero, view) = (world.find("hero").unwrap(), view(&world));
        let centre = world.centre(hero).unwrap().as_dvec3();
        let gap = |from, to| {
            pieces
                .iter()
                .filter(|piece| piece.entity != hero.index())
                .map(|piece| piece.clearance(from, to))
                .fold(f64::MAX, f64::min)
        };
        if gap(centre, centre) < 0.95 {
            continue;
        }
        let pose = view.pose();
        assert!(view.clone().posed(pose).unwrap().occluders().is_empty(), "seed {seed}");
        assert!(gap(pose.at.as_dvec3(), centre) > -1e-4, "seed {seed}");
        let near = frustum(&pose, &lens);
        assert!((0..4).all(|side| gap(near[side], near[(side + 1) % 4]) > -1e-4), "seed {seed}");
        assert!(view.occluders().is_empty() || pose != view.rest_pose(), "seed {seed}");
        pulled += usize::from(pose != view.rest_pose());
    }
    assert!(pulled > 30, "{pulled}");
}
