//! `viewcone import`, and the levels that it writes.

use viewcone::{Level, Simulation};

use crate::support::Folder;

/// A walled room of 3 by 1 cells of 24 pixels, with a turret at that x.
fn room(turret_x: f32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="5" height="3" tilewidth="24" tileheight="24">
 <layer name="Walls" width="5" height="3"><data encoding="csv">1,1,1,1,1, 1,0,0,0,1, 1,1,1,1,1</data></layer>
 <objectgroup name="Things">
  <object id="1" name="gate" type="Turret" x="{turret_x}" y="37.25" rotation="30"><point/></object>
 </objectgroup>
</map>"#
    )
}

fn import(folder: &Folder, flags: &[&str]) -> crate::support::Run {
    folder.viewcone(["import", "maps/room.tmx", "-o", "room.ron"].iter().chain(flags))
}

#[test]
fn an_object_comes_back_to_its_pixel_in_the_runtime_at_any_scale() {
    for scale in ["1", "0.3", "2.5"] {
        let folder = Folder::new();
        folder.write("maps/room.tmx", room(41.5));
        import(&folder, &["--scale", scale]).succeeds();
        let game = Simulation::load(folder.path("room.ron")).unwrap();
        let gate = game.world().find("gate").unwrap();
        let ([x, y], angle) = (game.position_2d(gate).unwrap(), game.angle_2d(gate).unwrap());
        assert!(
            [x - 41.5, y - 37.25, angle - 30.0].iter().all(|error| error.abs() < 1e-3),
            "{x} {y} {angle}"
        );
    }
}

#[test]
fn imported_walls_bound_what_is_seen() {
    let folder = Folder::new();
    folder.write("maps/room.tmx", room(200.0));
    let report = import(&folder, &["--json", "--scale", "2"]).succeeds().json();
    assert_eq!(report["entities"], serde_json::json!({"turret": 1, "wall": 2}));
    let probe = folder.viewcone(["probe", "room.ron", "--at", "3,1,3", "--range", "50", "--json"]);
    assert!((probe.json()["cone_area"].as_f64().unwrap() - 12.0).abs() < 1e-3);
}

#[test]
fn importing_again_changes_one_line_and_keeps_comments_additions_and_choices() {
    let folder = Folder::new();
    folder.write("maps/room.tmx", room(36.0));
    import(&folder, &["--scale", "2", "--height", "Walls=1.5"]).succeeds();
    let added =
        "    entities: [\n        // The way out.\n        (name: \"exit\",   kind: Marker),\n";
    let edited = folder.read("room.ron").replace("    entities: [\n", added).replace('\n', "\r\n");
    folder.write("room.ron", &edited);
    folder.write("maps/room.tmx", room(60.0));
    for flags in [&[][..], &["--force"]] {
        import(&folder, flags).succeeds();
        assert_eq!(folder.read("room.ron"), edited.replace("at: (3.0, 0.0,", "at: (5.0, 0.0,"));
    }
    assert_eq!(Level::load(folder.path("room.ron")).unwrap().entity("gate").unwrap().at.x, 5.0);
}

#[test]
fn any_other_file_is_overwritten_only_by_force_and_the_source_never() {
    let folder = Folder::new();
    folder.write("maps/room.tmx", room(36.0));
    for other in ["Level(version: 1)", "not a level"] {
        folder.write("room.ron", other);
        import(&folder, &[]).is_refused(&["room.ron", "--force"]);
        assert_eq!(folder.read("room.ron"), other);
        import(&folder, &["--force"]).succeeds();
    }
    folder.write("other.tmx", room(36.0));
    folder.viewcone(["import", "other.tmx", "-o", "room.ron"]).is_refused(&["--force"]);
    folder
        .viewcone(["import", "other.tmx", "-o", "./other.tmx", "--force"])
        .is_refused(&["being imported"]);
}

#[test]
fn a_refusal_writes_nothing() {
    let folder = Folder::new();
    import(&folder, &[]).is_refused(&["room.tmx"]);
    folder.write("maps/room.tmx", room(36.0));
    import(&folder, &["--block", "Wals"]).is_refused(&["Wals", "`Walls`"]);
    import(&folder, &["--scale", "-1"]).is_refused(&["positive"]);
    import(&folder, &["--scale", "50000"]).is_refused(&["would not be valid"]);
    folder.write("maps/room.tmx", &room(36.0)[..150]);
    import(&folder, &[]).is_refused(&["room.tmx", "line 2"]);
    assert!(!folder.path("room.ron").exists());
}
