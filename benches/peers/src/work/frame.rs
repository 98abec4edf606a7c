//! A game's frame: everyone moves, then every cone and verdict, and one camera.

use std::hint::black_box;

use fastrand::Rng;
use viewcone::glam::Vec3;
use viewcone::level::{Detect, Entity, Figure, Kind, Lens, Level, Pose, Sight};
use viewcone::perception::{Cone, DrawList, Handle, Occluder, World};

use super::{EYE, TREES, add_camera, camera_behind, clearing, cones};
use crate::forest::forest;
use crate::native::{self, Capsule, Fan, Motion, Scene, upright_capsule};
use crate::parry::{Trees, planes};
use crate::race::{Outcome, expect_agreement, race};

const CROWD: usize = 200;
const FRAMES: usize = 60;
const RANGE: f32 = 20.0;
const CENTRE: Vec3 = Vec3::new(0.0, 0.9, 0.0);

struct Poses {
    viewers: Vec<Pose>,
    players: Vec<Pose>,
}

/// For each viewer, the places of the players that it sees.
type Seen = Vec<(usize, usize)>;

struct Ours {
    world: World,
    viewers: Vec<Handle>,
    players: Vec<Handle>,
    camera: Handle,
    cones: Vec<Cone>,
    targets: Vec<Handle>,
    seen: Seen,
    drawn: DrawList,
    occluders: Vec<Occluder>,
}

impl Ours {
    fn new(level: &Level) -> Self {
        let world = World::new(level).expect("it is sound");
        let camera = world.cameras().next().expect("it was added");
        Self {
            viewers: world.viewers().collect(),
            players: world.on_layer("player").collect(),
            camera,
            cones: vec![Cone::default(); CROWD],
            targets: Vec::new(),
            seen: Vec::new(),
            drawn: DrawList::default(),
            occluders: Vec::new(),
            world,
        }
    }

    fn frame(&mut self, poses: &Poses) {
        let moves =
            self.viewers.iter().zip(&poses.viewers).chain(self.players.iter().zip(&poses.players));
        for (&entity, &pose) in moves.chain([(&self.camera, &camera_behind(poses.players[0]))]) {
            self.world.set_pose(entity, pose).expect("the pose is sound");
        }
        self.seen.clear();
        for (index, (&viewer, cone)) in self.viewers.iter().zip(&mut self.cones).enumerate() {
            let eye = self.world.eye(viewer).expect("it has a sight");
            assert!(cone.update(&eye), "every query is fresh");
            eye.seen_targets(&mut self.targets);
            self.seen.extend(
                self.targets
                    .iter()
                    .map(|target| (index, self.players.partition_point(|player| player < target))),
            );
        }
        let view = self.world.view(self.camera).expect("it is a camera");
        view.cull_into(&mut self.drawn);
        view.occluders_into(&mut self.occluders);
    }
}

/// The same frame on Embree, with parry for the camera.
struct Theirs<'a, Move> {
    scenes: Vec<Scene>,
    move_players: Move,
    trees: &'a Trees,
    fans: Vec<Fan>,
    seen: Seen,
}

fn capsules(players: &[Pose]) -> Vec<Capsule> {
    players.iter().map(|pose| upright_capsule(pose.at, [0.4, 1.4], 0.4)).collect()
}

/// The players move in the last of the scenes.
fn theirs<'a>(
    scenes: Vec<Scene>,
    trees: &'a Trees,
    start: &Poses,
) -> Theirs<'a, impl Fn(&[Capsule]) + use<>> {
    let move_players =
        scenes[scenes.len() - 1].add_capsules(&capsules(&start.players), Motion::Moving);
    Theirs { scenes, move_players, trees, fans: vec![[[0.0; 3]; 80]; CROWD], seen: Vec::new() }
}

impl<Move: Fn(&[Capsule])> Theirs<'_, Move> {
    fn frame(&mut self, poses: &Poses) {
        (self.move_players)(&capsules(&poses.players));
        let eyes: Vec<[f32; 4]> = poses
            .viewers
            .iter()
            .map(|pose| [pose.at.x, EYE, pose.at.z, pose.yaw.to_radians()])
            .collect();
        native::fans(&self.scenes, &eyes, RANGE, &mut self.fans, &mut [0.0; CROWD]);

        let (mut lines, mut clear) = (Vec::new(), Vec::new());
        self.seen.clear();
        for (viewer, pose) in poses.viewers.iter().enumerate() {
            let (eye, forward) = (pose.at.with_y(EYE), pose.forward());
            for (player, offset) in
                poses.players.iter().map(|pose| pose.at + CENTRE - eye).enumerate()
            {
                if offset.length_squared() <= RANGE * RANGE
                    && offset.dot(forward) >= offset.length() * std::f32::consts::FRAC_1_SQRT_2
                {
                    // The line stops at the player's own surface.
                    lines.push([eye, eye + offset * (1.0 - 0.401 / offset.with_y(0.0).length())]);
                    self.seen.push((viewer, player));
                }
            }
        }
        native::lines_are_clear(&self.scenes, &lines, &mut clear);
        let mut clear = clear.into_iter();
        self.seen.retain(|_| clear.next() == Some(true));

        let (camera, mut found) = (camera_behind(poses.players[0]), Vec::with_capacity(TREES));
        self.trees.cull_by_scan(&planes(&camera, &Lens::default()), black_box(&mut found));
        self.trees.all_hits(camera.at, poses.players[0].at + CENTRE, black_box(&mut found));
    }
}

/// Everyone walks and turns a little each frame.
fn walks(level: &Level, rng: &mut Rng) -> Vec<Poses> {
    let world = World::new(level).expect("it is sound");
    let mut crowd = || (0..CROWD).map(|_| clearing(&world, rng)).collect();
    let step = |pose: &Pose| {
        let at = pose.at + pose.forward() * 0.2;
        let is_free = world.obstacle_between(at, at, &Figure::default(), None).is_none();
        Pose::new(if is_free { at } else { pose.at }, pose.yaw + 3.0)
    };
    let next = |poses: &Poses| {
        Some(Poses {
            viewers: poses.viewers.iter().map(step).collect(),
            players: poses.players.iter().map(step).collect(),
        })
    };
    std::iter::successors(Some(Poses { viewers: crowd(), players: crowd() }), next)
        .take(FRAMES)
        .collect()
}

pub fn run(rng: &mut Rng) -> Outcome {
    let mut level = forest(TREES, rng);
    let frames = walks(&level, rng);
    add_camera(&mut level, Lens::default(), 0);
    level.perception.sights.insert(
        "sight".into(),
        Sight { fov: 90.0, range: RANGE, eye: EYE, detect: Detect::Centre, ..Sight::default() },
    );
    level.entities.extend(
        (1..CROWD)
            .map(|index| Entity::new(format!("player_{index}"), Kind::Player(Figure::default()))),
    );
    level.entities.extend(
        (0..CROWD)
            .map(|index| Entity::new(format!("viewer_{index}"), Kind::Marker).with_sight("sight")),
    );

    let (mut ours, trees) = (Ours::new(&level), Trees::new(&level));
    let mut apart = theirs(
        vec![Scene::new(Motion::Still).with_forest(&level), Scene::new(Motion::Moving)],
        &trees,
        &frames[0],
    );
    let mut together =
        theirs(vec![Scene::new(Motion::Moving).with_forest(&level)], &trees, &frames[0]);
    let outcome = race(
        "200 viewers, 200 players",
        FRAMES,
        &mut || frames.iter().for_each(|poses| ours.frame(poses)),
        &mut [
            ("Embree, two scenes", &mut || frames.iter().for_each(|poses| apart.frame(poses))),
            ("Embree, one scene", &mut || frames.iter().for_each(|poses| together.frame(poses))),
        ],
    );

    let fans = ours
        .cones
        .iter()
        .zip(&apart.fans)
        .flat_map(|(cone, fan)| cones::ends_on_outline(cone.clone(), fan));
    expect_agreement("frame cones", fans);
    let mut verdicts = Vec::new();
    for poses in &frames {
        ours.frame(poses);
        apart.frame(poses);
        // Viewcone follows the line on to the centre, so a trunk that overlaps the player is left out of the comparison.
        let stands_free = |&&(_, player): &&(usize, usize)| {
            let at = poses.players[player].at;
            ours.world
                .obstacle_between(at, at, &Figure::default(), Some(ours.players[player]))
                .is_none()
        };
        verdicts.extend(
            ours.seen
                .iter()
                .chain(&apart.seen)
                .filter(stands_free)
                .map(|pair| ours.seen.contains(pair) == apart.seen.contains(pair)),
        );
    }
    expect_agreement("frame verdicts", verdicts.into_iter());
    outcome
}
