use serde_json::{Value, json};

use super::*;
use crate::level::Property;

/// A level of 3 by 2 cells: a wall, water and a wall above an empty row.
fn room(name: &str) -> Value {
    json!({"identifier": name, "worldX": -1, "worldY": -1, "pxWid": 48, "pxHei": 32, "layerInstances": [
        {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 16,
         "layerDefUid": 1, "intGridCsv": [1, 2, 1, 0, 0, 0]}]})
}

pub fn project(layout: &str) -> Value {
    json!({"defaultGridSize": 16, "worldLayout": layout, "levels": [room("A"), room("B")], "defs": {
        "layers": [{"uid": 1, "type": "IntGrid", "gridSize": 16, "intGridValues": [
            {"value": 2, "identifier": "water"}, {"value": 1, "identifier": "stone"}]}]}})
}

fn corners(project: &Value) -> Vec<[f32; 2]> {
    let (level, _) = Files::new().import("a.ldtk", project.to_string());
    outlines(&level).iter().map(|outline| outline[0]).collect()
}

#[test]
fn water_is_no_wall_and_linear_levels_lie_side_by_side() {
    assert_eq!(
        corners(&project("LinearHorizontal")),
        [[0.0, 0.0], [2.0, 0.0], [5.0, 0.0], [7.0, 0.0]]
    );
    assert_eq!(
        corners(&project("LinearVertical")),
        [[0.0, 0.0], [2.0, 0.0], [0.0, 4.0], [2.0, 4.0]]
    );
}

#[test]
fn free_levels_keep_their_places_and_other_depths_and_worlds_move_aside() {
    let mut free = project("Free");
    for level in free["levels"].as_array_mut().unwrap() {
        (level["worldX"], level["worldY"]) = (json!(-32), json!(16));
    }
    free["levels"][0]["worldDepth"] = json!(-1);
    assert_eq!(corners(&free), [[3.0, 1.0], [5.0, 1.0], [-2.0, 1.0], [0.0, 1.0]]);
    let mut worlds = project("Free");
    worlds["levels"] = json!([]);
    worlds["worlds"] = json!(["A", "B"].map(
        |name| json!({"identifier": name, "worldLayout": "LinearVertical", "levels": [room(name)]})
    ));
    assert_eq!(corners(&worlds), corners(&project("LinearHorizontal")));
}

#[test]
fn external_levels_and_old_sparse_cells_are_read() {
    let files = Files::new();
    let mut old = room("B");
    old["layerInstances"][0]["intGridCsv"] = Value::Null;
    old["layerInstances"][0]["intGrid"] =
        json!([{"coordId": 2, "v": 0}, {"coordId": 3, "v": 0}, {"coordId": 4, "v": 1}]);
    let mut project = project("LinearHorizontal");
    project["levels"] = json!([{"identifier": "B", "pxWid": 48, "pxHei": 32, "layerInstances": null, "externalRelPath": "a/B.ldtkl"}]);
    assert!(files.refusal("a.ldtk", project.to_string()).contains("in `a/B.ldtkl`"));
    files.write("a/B.ldtkl", old.to_string());
    let (level, _) = files.import("a.ldtk", project.to_string());
    assert_eq!((bounds(&level.entities), length(&level.entities)), ([0.0, 0.0, 3.0, 2.0], 8.0));
}

#[test]
fn an_entity_is_centred_by_its_pivot_and_its_layers_offset() {
    let mut project = project("LinearHorizontal");
    project["levels"][1]["layerInstances"] = json!([{"__identifier": "Things", "__type": "Entities",
        "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__pxTotalOffsetX": 4, "entityInstances": [
        {"__identifier": "Guard", "px": [8, 32], "__pivot": [0.5, 1], "width": 16, "height": 16, "fieldInstances": [
            {"__identifier": "angle", "__type": "Int", "__value": 180},
            {"__identifier": "key", "__type": "String", "__value": null}]}]}]);
    let (level, _) = Files::new().import("a.ldtk", project.to_string());
    let guard = level.entity("Guard").unwrap();
    assert_eq!((guard.at.to_array(), guard.yaw), ([5.75, 0.0, 1.5], 90.0));
    assert_eq!(guard.properties, [("angle".into(), Property::Integer(180))].into());
}
