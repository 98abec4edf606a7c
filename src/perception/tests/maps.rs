use std::path::PathBuf;

use glam::Vec2;

use crate::level::*;
use crate::perception::World;

const MAPS: [&str; 7] = ["pol01", "2p02", "2p01", "4p01", "sax04", "pol06", "aurora"];

fn read(map: &str, ending: &str) -> String {
    let shared = PathBuf::from(
        std::env::var_os("VIEWCONE_SHARED").expect("VIEWCONE_SHARED names the public data"),
    );
    std::fs::read_to_string(shared.join(format!("maps/{map}.{ending}"))).unwrap()
}

fn level(map: &str) -> Level {
    let text = read(map, "rings.txt");
    let mut numbers = text.split_whitespace().map(|word| word.parse::<f32>().unwrap());
    let mut next = || numbers.next().unwrap();
    let entities = (0..next() as usize).map(|ring| {
        let points = (0..next() as usize).map(|_| Vec2::new(next(), -next())).collect();
        Entity::new(
            format!("ring{ring}"),
            Kind::Wall(Wall { points, thickness: 0.0, closed: true, ..Wall::default() }),
        )
    });
    Level { space: Space::TwoD, entities: entities.collect(), ..Level::default() }
}

fn rows(map: &str, ending: &str) -> Vec<Vec<f32>> {
    read(map, ending)
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect()
}

#[test]
#[ignore = "needs the public maps"]
fn areas_on_real_maps_are_exact() {
    for map in MAPS {
        let level = level(map);
        // Walls that are spawned one by one are not triangulated, so the two worlds use different kernels.
        let mut piecemeal = World::new(&Level { entities: Vec::new(), ..level.clone() }).unwrap();
        for ring in &level.entities {
            piecemeal.spawn(ring).unwrap();
        }
        let unlimited = rows(map, "full.csv")
            .into_iter()
            .map(|row| vec![row[0], row[1], 0.0, 360.0, 1e5, row[2]]);
        let cases: Vec<Vec<f32>> = unlimited.chain(rows(map, "cones.csv")).collect();
        let mut worst = 0.0_f32;
        for world in [World::new(&level).unwrap(), piecemeal] {
            for case in &cases {
                let [x, y, facing, fov, range, exact] = case[..] else {
                    panic!("a row has six columns")
                };
                let pose = Pose::new([x, 0.0, -y], facing.to_degrees() - 90.0);
                let area = world
                    .probe(pose, &Sight { fov, range, ..Sight::default() })
                    .unwrap()
                    .cone()
                    .area();
                assert!((area / exact - 1.0).abs() < 1e-3, "{map}, {case:?}: {area}");
                worst = worst.max((area / exact - 1.0).abs());
            }
        }
        assert_eq!(cases.len(), 800);
        println!("{map}: the worst error is {worst:e}");
    }
}
