use std::collections::HashSet;

use egui::ModifierNames;

use crate::editor::{Action, Menu};

const HEADER: &str = "| Menu | Command | Keys |\n|---|---|---|\n";

/// With `VIEWCONE_BLESS` set, it writes the table instead.
#[test]
fn the_key_table_is_the_action_list() {
    let mut table = String::from(HEADER);
    for menu in Menu::ALL {
        for action in Action::all().filter(|action| action.menu == menu && !action.keys.is_empty())
        {
            let keys: Vec<_> = action
                .keys
                .iter()
                .map(|key| format!("`{}`", key.format(&ModifierNames::NAMES, false)))
                .collect();
            table += &format!("| {} | {} | {} |\n", menu.title(), action.label, keys.join(", "));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/editor.md");
    let manual = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (before, rows) = manual.split_once(HEADER).expect("the manual has a key table");
    if std::env::var_os("VIEWCONE_BLESS").is_some() {
        return std::fs::write(path, format!("{before}{table}")).unwrap();
    }
    assert_eq!(
        format!("{HEADER}{rows}"),
        table,
        "run this test with VIEWCONE_BLESS=1 to update docs/editor.md"
    );
}

#[test]
fn no_two_actions_share_a_label_or_a_key() {
    let (mut labels, mut keys) = (HashSet::new(), HashSet::new());
    for action in Action::all() {
        assert!(labels.insert(action.label), "{}", action.label);
        // It is enabled only while Delete, which has the same key, is not.
        if action.label != "Take back last point" {
            action.keys.iter().for_each(|key| {
                assert!(keys.insert(key), "{} takes a key that is in use", action.label)
            });
        }
    }
}
