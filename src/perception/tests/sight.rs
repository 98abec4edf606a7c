use glam::{DVec3, Vec3Swizzles};

use super::reference::{DOUBT, Piece, Tally, Viewer, pieces, seeds};
use super::scenes::scene;
use crate::level::{Detect, Kind, Sight, Space};
use crate::perception::{Blocker, World};

#[test]
fn points_are_seen_as_the_reference_says() {
    let mut tally = Tally::default();
    for seed in seeds(120) {
        let (level, mut dice) = scene(seed);
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, level.space));
        for _ in 0..6 {
            let (pose, sight) = (dice.eye_pose(&level), dice.sight());
            let (eye, viewer) =
                (world.probe(pose, &sight).unwrap(), Viewer::new(&level, &pieces, &pose, &sight));
            for _ in 0..25 {
                let point = dice.point(-0.3, 4.0);
                tally.check(viewer.sees(point.as_dvec3(), None), eye.sees_point(point), || {
                    format!("seed {seed}, {pose:?}, {point}")
                });
            }
        }
    }
    tally.expect_at_least(1500);
}

#[test]
fn a_centre_verdict_names_the_first_blocker() {
    let (mut tally, mut named) = (Tally::default(), 0);
    for seed in seeds(200) {
        let (level, mut dice) = scene(seed);
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, level.space));
        let (pose, sight) =
            (dice.eye_pose(&level), Sight { detect: Detect::Centre, ..dice.sight() });
        let (eye, viewer) =
            (world.probe(pose, &sight).unwrap(), Viewer::new(&level, &pieces, &pose, &sight));
        for (target, entity) in world.entities().zip(&level.entities) {
            let Kind::Player(figure) = entity.kind else { continue };
            let centre =
                entity.at.as_dvec3() + DVec3::Y * f64::from(figure.height * entity.scale / 2.0);
            let verdict = eye.verdict(target).unwrap();
            tally.check(viewer.sees(centre, Some(target.index())), verdict.is_seen(), || {
                format!("seed {seed}, {}", entity.name)
            });
            assert_eq!(eye.sees(target), verdict.is_seen());
            if let Some(Blocker::Entity(blocker)) = verdict.blocker() {
                let end = verdict.line_end.as_dvec3();
                let on_it = |piece: &Piece| {
                    piece.entity == blocker.index() && piece.clearance(end, end) < DOUBT
                };
                assert!(pieces.iter().any(on_it), "seed {seed}: the line ends off its blocker");
                let just_before = viewer.eye.lerp(end, 0.999);
                assert!(
                    viewer.eye.distance(end) < 0.01
                        || viewer.sees(just_before, Some(target.index())) != Some(false),
                    "seed {seed}"
                );
                named += 1;
            }
        }
    }
    tally.expect_at_least(60);
    assert!(named > 60);
}

/// The points of a body that a square lattice of rays from the eye meets first.
fn silhouette(viewer: &Viewer, body: &Piece, space: Space) -> Vec<DVec3> {
    let [min, max] = body.bounds();
    let (centre, radius) = match space {
        Space::TwoD => (min.midpoint(max).with_y(viewer.eye.y), (max - min).x / 2.0),
        Space::ThreeD => (min.midpoint(max), (max - min).y / 2.0),
    };
    let towards = (centre - viewer.eye).normalize();
    let across =
        towards.xz().perp().try_normalize().map_or(DVec3::X, |across| across.extend(0.0).xzy());
    let (columns, rows) = if space == Space::TwoD { (90, 0) } else { (13, 13) };
    let widest = (radius / centre.distance(viewer.eye)).asin().tan();
    let ray = |(column, row): (i32, i32)| {
        let aside = (across * (f64::from(column) + 0.3) + across.cross(towards) * f64::from(row))
            * widest
            / f64::from(columns);
        let (direction, mut point) = ((towards + aside).normalize(), viewer.eye);
        (0..60).find_map(|_| {
            let gap = body.clearance(point, point);
            point += direction * gap;
            (gap < 1e-4).then_some(point)
        })
    };
    (-columns..columns)
        .flat_map(|column| (-rows..=rows).map(move |row| (column, row)))
        .filter_map(ray)
        .collect()
}

#[test]
fn a_body_is_seen_when_part_of_it_shows() {
    let (mut tally, mut partly_hidden) = (Tally::default(), 0);
    for seed in seeds(260) {
        let (level, mut dice) = scene(seed);
        let (world, pieces) = (World::new(&level).unwrap(), pieces(&level, level.space));
        let (pose, sight) = (dice.eye_pose(&level), dice.sight());
        let (eye, viewer) =
            (world.probe(pose, &sight).unwrap(), Viewer::new(&level, &pieces, &pose, &sight));
        for (target, entity) in world.entities().zip(&level.entities) {
            let verdict = eye.verdict(target).unwrap();
            let case = || format!("seed {seed}, {}: {verdict:?}", entity.name);
            assert_eq!(eye.sees(target), verdict.is_seen(), "{}", case());
            if verdict.is_seen() {
                assert_ne!(
                    viewer.sees(verdict.point.as_dvec3(), Some(target.index())),
                    Some(false),
                    "{}",
                    case()
                );
            }
            if !matches!(entity.kind, Kind::Player(_)) || verdict.distance < 4.0 {
                continue;
            }
            let points = silhouette(
                &viewer,
                pieces.iter().find(|piece| piece.entity == target.index()).unwrap(),
                level.space,
            );
            let looks: Vec<_> =
                points.iter().map(|&point| viewer.sees(point, Some(target.index()))).collect();
            let share = |look| {
                looks.iter().filter(|&&each| each == look).count() as f32 / looks.len() as f32
            };
            let (least, most) = (share(Some(true)), 1.0 - share(Some(false)));
            let (enough, error) =
                if level.space == Space::TwoD { (f32::MIN_POSITIVE, 0.03) } else { (0.1, 0.1) };
            let expected = if least >= enough {
                Some(true)
            } else {
                (most == 0.0 && verdict.exposure == 0.0).then_some(false)
            };
            tally.check(expected, verdict.is_seen(), case);
            assert!(
                (least - error..=most + error).contains(&verdict.exposure),
                "{least} to {most}; {}",
                case()
            );
            partly_hidden += usize::from(least > 0.1 && most < 0.9);
        }
    }
    tally.expect_at_least(25);
    assert!(partly_hidden >= 8, "{partly_hidden}");
}
