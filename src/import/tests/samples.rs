//! Holds the importers to the counts and bounds that `samples/FACTS.md` gives for public files.

use super::*;
use crate::level::{Role, Shape};

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("VIEWCONE_SHARED").expect("VIEWCONE_SHARED is not set"))
        .join("samples")
}

fn facts() -> String {
    std::fs::read_to_string(folder().join("FACTS.md")).unwrap()
}

/// Each file that has a heading of its own, with the text below that.
fn sections<'a>(facts: &'a str, prefix: &str) -> Vec<(&'a str, &'a str)> {
    let sections = facts.split("\n##").filter_map(|it| it.strip_prefix("# ")?.split_once('\n'));
    sections.filter(|(file, _)| file.starts_with(prefix)).collect()
}

fn rows<'a>(text: &'a str, containing: &str) -> Vec<Vec<&'a str>> {
    let rows = text
        .lines()
        .filter(|line| line.contains(containing))
        .filter_map(|it| it.strip_prefix("| "));
    rows.map(|row| row.split('|').map(str::trim).collect()).collect()
}

fn numbers(text: &str) -> Vec<f32> {
    text.split([' ', ',', '(', ')', '/', ':']).filter_map(|word| word.parse().ok()).collect()
}

/// Imports a sample with nothing blocking but the layers that `blocks` picks.
fn import_with(file: &str, blocks: impl Fn(&str) -> bool) -> (Level, Report) {
    println!("{file}");
    let path = folder().join(file);
    let (plain, report) = import(&path, &Import::default()).unwrap();
    assert!(plain.problems().is_empty());
    let choices = report
        .layers
        .iter()
        .map(|it| (it.name.clone(), blocks(it.name.split('/').next().unwrap())));
    import(&path, &Import { blocks: choices.collect(), ..Import::default() }).unwrap()
}

fn held(report: &Report, group: &str, what: &str) -> f32 {
    let parts = report
        .layers
        .iter()
        .filter(|it| group.is_empty() || it.name.split('/').next() == Some(group));
    parts.map(|part| part.contents.get(what) as f32).sum()
}

#[test]
#[ignore = "needs the public samples in VIEWCONE_SHARED"]
fn tiled_samples_match_their_facts() {
    let facts = facts();
    let sections = sections(&facts, "tiled/");
    assert_eq!(sections.len(), 12);
    for (file, line) in
        sections.iter().flat_map(|(file, text)| text.lines().map(move |line| (file, line)))
    {
        let [kind, name, rest] = line.split('`').collect::<Vec<_>>()[..] else { continue };
        let (level, report) = import_with(file, |layer| layer == name);
        if kind == "- tiles " {
            let [filled, _, _, left, top, right, bottom, edges, shapes] = numbers(rest)[..] else {
                panic!("{line}")
            };
            let pointless = if shapes > 0.0 {
                report.skipped.get("collision shape, a point or a trigger")
            } else {
                0
            };
            assert_eq!(held(&report, name, "cell"), filled);
            assert_eq!(held(&report, name, "collision shape") + pointless as f32, shapes);
            if shapes == 0.0 {
                let walls = || level.entities.iter().filter(|it| it.layer.as_deref() == Some(name));
                // A layer's offset moves its outline, so extents are compared where it has one.
                let [x, z, far_x, far_z] = bounds(walls());
                assert_near(
                    &[length(walls()), far_x - x, far_z - z],
                    &[edges, right - left + 1.0, bottom - top + 1.0],
                    1e-3,
                );
                assert_near(&[x, z], &[left, top], 1e-3);
            }
        } else {
            assert_eq!(
                held(&report, name, "object") + report.skipped.get("text object") as f32,
                numbers(rest)[0]
            );
            let is_measured = |it: &&Entity| {
                ["rect", "poly"].iter().any(|noun| it.name.to_lowercase().starts_with(noun))
            };
            let expected = numbers(rest.split_once("bounds").unwrap().1);
            if !expected.is_empty() {
                let per_metre = level.pixels.unwrap().per_metre;
                assert_near(
                    &bounds(level.entities.iter().filter(is_measured)).map(|it| it * per_metre),
                    &expected,
                    0.01,
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the public samples in VIEWCONE_SHARED"]
fn ldtk_samples_match_their_facts() {
    let facts = facts();
    let sections = sections(&facts, "ldtk/");
    assert_eq!(sections.len(), 10);
    for (file, text) in sections {
        let (level, report) = import_with(file, |_| true);
        let (mut cells, mut objects) = (0.0, 0.0);
        for row in rows(text, "@") {
            objects += numbers(row[4])[0];
            for grid in row[3].split("; ") {
                let (layer, rest) = grid.split_once(' ').unwrap();
                let [size, filled, edges] = numbers(rest.split_once('@').unwrap().1)[..] else {
                    panic!("{grid}")
                };
                let is_here = |it: &&Entity| {
                    let corner =
                        it.name.strip_prefix(row[0]).and_then(|rest| rest.strip_prefix('_'));
                    it.layer.as_deref() == Some(layer)
                        && corner.is_some_and(|it| !it.contains(char::is_alphabetic))
                };
                let pixels =
                    length(level.entities.iter().filter(is_here)) * level.pixels.unwrap().per_metre;
                assert_eq!(pixels / size, edges, "{}", row[0]);
                cells += filled;
            }
        }
        assert_eq!((held(&report, "", "cell"), held(&report, "", "object")), (cells, objects));
    }
}

#[test]
#[ignore = "needs the public samples in VIEWCONE_SHARED"]
fn universal_vtt_samples_match_their_facts() {
    let facts = facts();
    let rows = rows(&facts, "| uvtt/");
    assert_eq!(rows.len(), 7);
    for row in rows {
        let (level, report) = import_with(row[0], |_| true);
        let walls = || level.entities.iter().filter(|it| it.layer.as_deref() == Some("walls"));
        let segments = |column: usize| numbers(row[column]).get(1).copied().unwrap_or(0.0);
        assert_eq!(held(&report, "", "segment"), segments(5) + segments(7) - numbers(row[8])[0]);
        assert_near(&[length(walls())], &numbers(row[6]), 0.002);
        assert_eq!(
            [report.entities.get("door") as f32, held(&report, "", "closed door")],
            numbers(row[9])[..]
        );
        if row[11] != "none" {
            let origin = numbers(row[2]).repeat(2);
            let expected: Vec<_> =
                numbers(row[11]).iter().zip(origin).map(|(it, origin)| it - origin).collect();
            assert_near(&bounds(walls()), &expected, 0.001);
        }
    }
}

#[test]
#[ignore = "needs the public samples in VIEWCONE_SHARED"]
fn gltf_samples_match_their_facts() {
    let facts = facts();
    let rows = rows(&facts, "| gltf/");
    assert_eq!(rows.len(), 11);
    for row in rows {
        if row[6] == "7656770" {
            let refusal = Source::read(&folder().join(row[0])).unwrap_err().to_string();
            assert!(refusal.contains("7656770 placed triangles"), "{refusal}");
            continue;
        }
        let (level, report) = import_with(row[0], |_| true);
        let is_mirrored = |it: &&Entity| matches!(&it.kind, Kind::Prop(Shape::Mesh(mesh)) if mesh.distortion().determinant() < 0.0);
        let mirrored = level.entities.iter().filter(is_mirrored).count();
        assert_eq!([report.entities.get("prop") as f32, mirrored as f32], numbers(row[4])[..]);
        assert_eq!(held(&report, "", "triangle"), numbers(row[6])[0]);
        let vertices = gltf::placed_vertices(&level).into_iter();
        let corners = [vertices.clone().reduce(glam::Vec3::min), vertices.reduce(glam::Vec3::max)];
        assert_near(&corners.map(|it| it.unwrap().to_array()).concat(), &numbers(row[7]), 0.001);
        let cameras = level.entities.iter().filter(|it| it.kind.role() == Role::Camera);
        assert_eq!(cameras.flat_map(|it| it.at.to_array()).collect::<Vec<_>>(), numbers(row[8]));
    }
}
