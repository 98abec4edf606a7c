//! A level or a recording with extreme numbers is refused, or else gives finite answers.

use std::ops::Range;
use std::path::Path;

use viewcone::perception::World;
use viewcone::{Level, Simulation};

const EVERYTHING: &str = include_str!("../data/version_1.ron");
const EXTREMES: [&str; 12] = [
    "0",
    "-1",
    "1",
    "1e-37",
    "1e-7",
    "179.99999",
    "360",
    "86400",
    "99990",
    "-99990",
    "200000",
    "3e38",
];

fn numbers(text: &str) -> Vec<Range<usize>> {
    let starts = text.match_indices([' ', '(', '[']).map(|(at, _)| at + 1);
    let words =
        starts.filter_map(|start| Some(start..start + text[start..].find([',', ')', ']'])?));
    words.filter(|word| text[word.clone()].parse::<f32>().is_ok()).collect()
}

fn assert_finite_answers(world: &World) {
    for eye in world.viewers().filter_map(|viewer| world.eye(viewer)) {
        let cone = eye.cone();
        assert!(cone.area().is_finite() && cone.outline().iter().all(|point| point.is_finite()));
        for verdict in eye.targets().filter_map(|target| eye.verdict(target)) {
            let figures = [verdict.exposure, verdict.distance, verdict.angle];
            assert!(figures.iter().all(|figure| figure.is_finite()), "{verdict:?}");
        }
    }
    for view in world.cameras().filter_map(|camera| world.view(camera)) {
        assert_eq!(view.pose().validate().err().filter(|invalid| invalid.found() == "NaN"), None);
        assert!(view.cull().len() <= world.entity_count());
        assert!(view.occluders().iter().all(|occluder| view.is_occluded_by(occluder.entity)));
    }
}

#[test]
fn extreme_numbers_cause_no_panic_and_no_nan() {
    let places = numbers(EVERYTHING);
    let mut evaluated = 0;
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text =
            EVERYTHING.replace("ThreeD", if rng.u8(..4) == 0 { "TwoD  " } else { "ThreeD" });
        let mut chosen = rng.choose_multiple(&places, 3);
        chosen.sort_by_key(|place| place.start);
        for place in chosen.into_iter().rev() {
            let extreme = EXTREMES[rng.usize(..EXTREMES.len())];
            println!(
                "seed {seed}: {} {extreme}",
                &text[text.floor_char_boundary(place.start - 30)..place.start]
            );
            text.replace_range(place.clone(), extreme);
        }
        let Ok(mut level) = Level::from_ron(&text) else { continue };
        level.load_assets(Path::new("tests/data"));
        let mut simulation = Simulation::new(&level).unwrap();
        (0..3).for_each(|_| simulation.step());
        assert_finite_answers(simulation.world());
        evaluated += 1;
    }
    assert!(evaluated > 50, "{evaluated}");
}
