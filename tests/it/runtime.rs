//! The runtime, as a game uses it.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use viewcone::perception::World;
use viewcone::{Pose, Simulation};

use crate::support::{Folder, viewcone};

fn sample_levels() -> Vec<PathBuf> {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let files = [levels.join("bugs"), levels]
        .into_iter()
        .filter_map(|folder| folder.read_dir().ok())
        .flatten();
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "ron"))
        .collect()
}

/// What `inspect --json` says, less what follows from the rest.
fn answers(world: &World) -> Value {
    let names = |mut entities: Vec<viewcone::Handle>| {
        entities.sort();
        entities.dedup();
        entities.into_iter().map(|entity| world.name(entity)).collect::<Vec<_>>()
    };
    let viewers = world.viewers().map(|viewer| {
        let eye = world.eye(viewer).unwrap();
        let reasons: Vec<_> =
            eye.targets().map(|target| eye.verdict(target).unwrap().explain(world)).collect();
        json!([world.name(viewer), eye.forward(), eye.cone().area(), reasons])
    });
    let cameras = world.cameras().map(|camera| {
        let view = world.view(camera).unwrap();
        let occluders = view.occluders().iter().map(|occluder| occluder.entity).collect();
        json!([
            view.pose().at,
            names(view.cull().iter().map(|drawn| drawn.0).collect()),
            names(occluders)
        ])
    });
    single_precision(viewers.chain(cameras).collect())
}

fn answers_of_the_command_line(level: &Path, seconds: u64) -> Value {
    let report =
        viewcone(["inspect", level.to_str().unwrap(), "--json", "--time", &seconds.to_string()])
            .succeeds()
            .json();
    let each = |list: &Value| list.as_array().unwrap().clone().into_iter();
    let viewers = each(&report["viewers"]).map(|viewer| {
        let reasons: Vec<_> =
            each(&viewer["targets"]).map(|target| target["explanation"].clone()).collect();
        json!([viewer["name"], viewer["forward"], viewer["cone_area"], reasons])
    });
    let cameras = each(&report["cameras"])
        .map(|camera| json!([camera["at"], camera["drawn"], camera["occluders"]]));
    single_precision(viewers.chain(cameras).collect())
}

fn single_precision(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(single_precision).collect(),
        Value::Number(number) => json!(number.as_f64().unwrap() as f32),
        other => other,
    }
}

#[test]
fn editor_command_line_and_runtime_agree_on_every_sample_level() {
    let levels = sample_levels();
    assert!(levels.len() >= 5);
    for level in levels {
        let mut game = Simulation::load(&level).unwrap();
        #[cfg(feature = "editor")]
        let mut editor = {
            let mut editor = viewcone::editor::Editor::default();
            editor.open(viewcone::editor::Document::open(&level).unwrap());
            if editor.document.level().scene.is_none() {
                assert_eq!(
                    answers(editor.shown_world()),
                    answers(game.world()),
                    "{level:?} as it is edited"
                );
            }
            editor
        };
        for seconds in [0, 2, 7] {
            while game.steps() < seconds * 60 {
                game.advance(1.0 / 144.0);
            }
            let expected = answers(game.world());
            assert_eq!(
                answers_of_the_command_line(&level, seconds),
                expected,
                "{level:?} at {seconds} s"
            );
            #[cfg(feature = "editor")]
            {
                viewcone::editor::play::show(&mut editor, seconds * 60);
                while !editor.play.is_exact() {
                    viewcone::editor::play::show(&mut editor, seconds * 60);
                }
                assert_eq!(
                    answers(editor.shown_world()),
                    expected,
                    "{level:?} at {seconds} s in the editor"
                );
            }
        }
    }
}

#[test]
fn a_tiled_object_comes_back_at_its_pixel() {
    let folder = Folder::new();
    folder.write(
        "map.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="40" height="30" tilewidth="16" tileheight="16">
            <objectgroup name="People"><object id="1" name="warden" type="guard" x="437" y="123.5"><point/></object></objectgroup>
        </map>"#,
    );
    for scale in ["1", "0.7"] {
        folder
            .viewcone(["import", "map.tmx", "-o", &format!("{scale}.ron"), "--scale", scale])
            .succeeds();
        let game = Simulation::load(folder.path(format!("{scale}.ron"))).unwrap();
        let [x, y] = game.position_2d(game.world().find("warden").unwrap()).unwrap();
        assert!(
            (x - 437.0).abs() < 0.01 && (y - 123.5).abs() < 0.01,
            "({x}, {y}) at a scale of {scale}"
        );
    }
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut game =
        Simulation::load(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/courtyard.ron")).unwrap();
    let hero = game.world().find("hero").unwrap();
    let mut lap = || {
        let mut events = 0;
        for step in 0..2400_u16 {
            let (sin, cos) = (f32::from(step) / 600.0 * std::f32::consts::TAU).sin_cos();
            game.set_pose(hero, Pose::new([9.0 * cos, 0.0, 6.0 * sin], 0.0)).unwrap();
            game.step();
            events += game.events().len();
        }
        assert!(events > 10);
    };
    lap();
    lap();
    assert_eq!(allocation_counter::measure(lap).count_total, 0);
}
