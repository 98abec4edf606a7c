//! The manual says what the program does.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use viewcone::level::{Error, Level, Perception};

use crate::support::subcommands;

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|page| page.extension().is_some_and(|ending| ending == "md"))
        .chain(["README.md".into()])
}

/// A block is a level, a config, some fields of a level, entities or expectations.
fn load(block: &str) -> Result<(), Vec<Error>> {
    let within = |before: &str, after: &str| {
        Level::from_ron(&format!("Level(version: 1, {before}{block}\n{after})")).map(drop)
    };
    let readings = [
        Level::from_ron(block).map(drop),
        Perception::from_ron(block).map(drop),
        within("", ""),
        within("perception: (", ")"),
        within("entities: [", "]"),
        within("expect: [", "]"),
    ];
    if readings.iter().any(Result::is_ok) {
        Ok(())
    } else {
        Err(readings.into_iter().filter_map(Result::err).collect())
    }
}

#[test]
fn every_ron_block_loads() {
    let mut count = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            count += 1;
            if let Err(errors) = load(block) {
                let errors: Vec<String> = errors.iter().map(ToString::to_string).collect();
                panic!("{}:{block}{}", page.display(), errors.join("\n"));
            }
            if let Ok(level) = Level::from_ron(block) {
                let names =
                    level.problems().into_iter().filter(|problem| !problem.referent.is_path());
                assert!(level.config.is_some() || names.count() == 0, "{}:{block}", page.display());
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn the_format_page_names_every_field_and_kind() {
    fn collect(value: &Value, is_map: bool, words: &mut Vec<String>) {
        const MAPS: [&str; 7] =
            ["sights", "lenses", "species", "meshes", "heights", "properties", "blocks"];
        value.as_array().into_iter().flatten().for_each(|item| collect(item, false, words));
        for (key, inner) in value.as_object().into_iter().flatten() {
            words.extend((!is_map).then(|| key.clone()));
            collect(inner, MAPS.contains(&key.as_str()), words);
        }
    }
    let mut words = Vec::new();
    collect(
        &serde_json::to_value(Level::load("tests/data/version_1.ron").unwrap()).unwrap(),
        false,
        &mut words,
    );
    let page = fs::read_to_string("docs/file-format.md").unwrap();
    let code: Vec<&str> = page
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .collect();
    words.retain(|word| !code.contains(&word.as_str()));
    assert_eq!(words, [""; 0]);
}

#[test]
fn the_command_line_page_names_every_subcommand() {
    let page = fs::read_to_string("docs/command-line.md").unwrap();
    for command in subcommands() {
        assert!(page.contains(&format!("`viewcone {command} ")), "{command}");
    }
}
