//! The plugin in an app with no window and no renderer.

use std::fs;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_viewcone::viewcone::level::{Entity as Described, Figure, Kind};
use bevy_viewcone::viewcone::{Recorder, Simulation};
use bevy_viewcone::*;
use tempfile::TempDir;

const CONFIG: &str =
    r#"(sights: {"eye": (fov: 90, range: 10, awareness: (fill: 0.1, drain: 0.2))})"#;
const YARD: &str = r#"Level(version: 1, config: "eyes.ron", entities: [
    (name: "hero", at: (0, 0, 5), kind: Player()),
    (name: "turret", sight: "eye", sweep: (arc: 20), kind: Turret()),
    (name: "guard", at: (20, 0, 0), patrol: (points: [(30, 0, 0)]), kind: Guard()),
    (name: "camera", at: (0, 2, 15), kind: Camera(focus: "hero", follow: Offset)),
    (name: "wall", at: (0, 0, 9), kind: Wall(points: [(-2, 0), (2, 0), (9, 0)])),
    (name: "door", at: (0, 0, -2), kind: Door(width: 3, open: true)),
])"#;

struct Game {
    app: App,
    folder: TempDir,
}

impl Game {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("yard.ron"), YARD).unwrap();
        fs::write(folder.path().join("eyes.ron"), CONFIG).unwrap();
        let assets = AssetPlugin { file_path: folder.path().to_str().unwrap().into(), ..default() };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, TransformPlugin, ViewconePlugin))
            .init_asset::<Mesh>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        let level = app.world().resource::<AssetServer>().load("yard.ron");
        app.insert_resource(ActiveLevel(level));
        let mut game = Self { app, folder };
        game.run_until(|game| game.app.world().contains_resource::<Viewcone>());
        game
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never came to that");
            std::thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    /// The messages of so many frames.
    fn run<M: Message>(&mut self, frames: u32) -> Vec<M> {
        let frame = |_| {
            self.app.update();
            self.app.world_mut().resource_mut::<Messages<M>>().drain().collect::<Vec<_>>()
        };
        (0..frames).flat_map(frame).collect()
    }

    fn viewcone(&self) -> &Viewcone {
        self.app.world().resource()
    }

    fn entity(&self, name: &str) -> Entity {
        self.viewcone().named(name).unwrap()
    }

    fn get<C: Component>(&self, name: &str) -> Option<&C> {
        self.app.world().get(self.entity(name))
    }

    fn at(&self, name: &str) -> Vec3 {
        self.get::<Transform>(name).unwrap().translation
    }

    fn insert(&mut self, name: &str, bundle: impl Bundle) {
        let entity = self.entity(name);
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    /// As the editor saves: by a rename.
    fn save(&self, file: &str, text: &str) {
        let temporary = self.folder.path().join(".saving");
        fs::write(&temporary, text).unwrap();
        fs::rename(temporary, self.folder.path().join(file)).unwrap();
    }
}

#[test]
fn transforms_follow_the_runtime_as_it_runs_without_bevy() {
    let mut game = Game::new();
    game.run::<Found>(20);
    let mut plain = Simulation::load(game.folder.path().join("yard.ron")).unwrap();
    (0..game.viewcone().steps()).for_each(|_| plain.step());
    assert!(plain.time() >= 1.0);
    for name in ["guard", "turret", "wall"] {
        let pose = plain.world().pose(plain.world().find(name).unwrap()).unwrap();
        assert_eq!(game.at(name).to_array(), pose.at.to_array());
        assert!(
            game.get::<Transform>(name)
                .unwrap()
                .forward()
                .abs_diff_eq(pose.forward().to_array().into(), 1e-5)
        );
    }
}

#[test]
fn a_driven_hero_is_found_shot_at_and_lost_behind_a_door() {
    let mut game = Game::new();
    let (viewer, target) = (game.entity("turret"), game.entity("hero"));
    game.insert("hero", (Driven, Transform::from_xyz(0.0, 0.0, -5.0)));
    assert_eq!(game.run::<Found>(10), [Found { viewer, target }]);
    assert_eq!((**game.get::<Awareness>("turret").unwrap(), game.at("camera").z), (1.0, 5.0));
    assert!(game.run::<Shot>(11).iter().any(|shot| shot.target == target));
    game.insert("door", Open(false));
    assert_eq!(
        game.run::<Lost>(10),
        [Lost { viewer, target: Some(target), last_known: Vec3::new(0.0, 0.0, -5.0) }]
    );
}

#[test]
fn the_game_s_own_entities_join_and_leave() {
    let mut game = Game::new();
    let thief = JoinLevel(Described::new("thief", Kind::Player(Figure::default())));
    let thief = game.app.world_mut().spawn((thief, Transform::from_xyz(0.0, 0.0, -4.0))).id();
    assert_eq!(game.run::<Found>(10)[0].target, thief);
    game.app.world_mut().despawn(thief);
    assert_eq!(game.run::<Lost>(2)[0].target, None);
    assert_eq!(game.viewcone().world().find("thief"), None);
}

#[test]
fn only_the_segment_in_the_way_fades_and_then_comes_back() {
    let mut game = Game::new();
    game.app.update();
    let faded = game.get::<Faded>("wall").unwrap();
    assert_eq!(
        [Some(Segment(0)), Some(Segment(1)), None].map(|segment| faded.opacity(segment)),
        [0.25, 1.0, 0.25]
    );
    game.insert("hero", (Driven, Transform::from_xyz(-9.0, 0.0, 5.0)));
    game.run::<Found>(2);
    assert_eq!(game.get::<Faded>("wall"), None);
}

#[test]
fn culling_is_left_to_bevy_unless_asked_and_then_uses_the_live_projection() {
    let mut game = Game::new();
    let lens = |aspect_ratio| Projection::from(PerspectiveProjection { aspect_ratio, ..default() });
    game.insert("camera", lens(1.0));
    game.run::<Found>(2);
    assert_eq!(game.get("guard"), Some(&Visibility::Inherited));
    game.insert("camera", CullWithViewcone::default());
    game.run::<Found>(2);
    assert_eq!(
        (game.get("guard"), game.get("hero")),
        (Some(&Visibility::Hidden), Some(&LevelOfDetail(0)))
    );
    game.insert("camera", lens(6.0));
    game.run::<Found>(2);
    assert_eq!(game.get("guard"), Some(&Visibility::Inherited));
}

#[test]
fn a_cone_s_mesh_follows_what_is_in_the_way() {
    let mut game = Game::new();
    let cone = ConeOf::new(game.entity("turret"));
    let cone = game.app.world_mut().spawn(cone).id();
    let area = |game: &mut Game| {
        game.run::<Found>(2);
        let world = game.app.world();
        let mesh =
            world.resource::<Assets<Mesh>>().get(world.get::<Mesh3d>(cone).unwrap()).unwrap();
        mesh.triangles().unwrap().map(|triangle| triangle.area()).sum::<f32>()
    };
    assert!((area(&mut game) - 78.5).abs() < 0.5);
    game.insert("door", Open(false));
    assert!(area(&mut game) < 30.0);
}

#[test]
fn a_save_reloads_in_place_and_a_broken_file_changes_nothing() {
    let mut game = Game::new();
    let [hero, wall, guard] = ["hero", "wall", "guard"].map(|name| game.entity(name));
    game.insert("hero", (Driven, Transform::from_xyz(1.0, 0.0, 1.0)));

    game.save("yard.ron", "Level(version: 1, entities: [");
    game.run_until(|game| {
        let world = game.app.world();
        world.resource::<AssetServer>().load_state(&world.resource::<ActiveLevel>().0).is_failed()
    });
    assert_eq!(game.at("wall").z, 9.0);

    game.save(
        "yard.ron",
        &YARD.replace("(0, 0, 9)", "(0, 0, 7)").replace("\"guard\"", "\"sentry\""),
    );
    game.run_until(|game| game.at("wall").z == 7.0);
    assert_eq!([game.entity("hero"), game.entity("wall")], [hero, wall]);
    assert_eq!((game.at("hero").x, game.at("camera").x), (1.0, 1.0));
    assert!(
        game.app.world().get_entity(guard).is_err() && game.viewcone().named("sentry").is_some()
    );

    game.save("eyes.ron", &CONFIG.replace("range: 10", "range: 3"));
    let turret = **game.get::<LevelEntity>("turret").unwrap();
    game.run_until(|game| game.viewcone().world().eye(turret).unwrap().reach() == 3.0);
}

#[test]
fn a_recording_holds_the_game_s_poses_and_verdicts() {
    let mut game = Game::new();
    let path = game.folder.path().join("run.recording");
    game.app.insert_resource(Recording(
        Recorder::new(game.folder.path().join("yard.ron")).writing_to(&path).unwrap(),
    ));
    game.insert("hero", (Driven, Transform::from_xyz(0.0, 0.0, -5.0)));
    game.run::<Found>(3);
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains("at: (0.0, 0.0, -5.0)") && text.contains("\nSees("), "{text}");
}
