//! Random layouts, edits and damage, against the reader and both writers.

use fastrand::Rng;
use serde_json::Value;

use super::{EVERYTHING, YARD, read};
use crate::level::Level;
use crate::level::text::syntax::{Document, Token, comments, tokens};
use crate::level::text::{reformat, splice_level};
use crate::soak::seeds;

/// The same level with other spacing, numbered comments, and commas dropped or added.
fn restyled(text: &str, rng: &mut Rng) -> String {
    let Document { before, root, .. } = Document::split(text);
    let code: Vec<_> = tokens(root).filter(|(token, _)| !token.is_trivia()).collect();
    let (mut out, rarity) = (String::from(before), rng.u32(8..200));
    for (index, &(token, piece)) in code.iter().enumerate() {
        let closes = code.get(index + 1).is_some_and(|(next, _)| *next == Token::Close);
        if !(closes && token == Token::Comma && rng.bool()) {
            out.push_str(piece);
        }
        if closes && !matches!(token, Token::Comma | Token::Open) && rng.u8(..8) == 0 {
            out.push(',');
        }
        for _ in 0..2 {
            out += &match rng.u32(..rarity) {
                0 => format!(" // {index} \"), [\n"),
                1 => format!("/* {index} /* ' */ ) */"),
                2 => format!("/* {index}\r\n*/"),
                3 => "\n\n\t".into(),
                4 => "\r\n  ".into(),
                5 => " \u{2028}".into(),
                _ => String::new(),
            };
        }
    }
    out
}

/// Changes one thing somewhere inside the value, whatever fields the format has.
fn change(value: &mut Value, rng: &mut Rng) {
    let here = rng.u8(..4) == 0;
    match value {
        Value::Null => {
            *value =
                [1.into(), "a".into(), serde_json::json!({}), "Look".into()][rng.usize(..4)].clone()
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) => *value = rng.u8(..3).into(),
        Value::String(text) => text.push_str(["x", "\"", "é\n"][rng.usize(..3)]),
        Value::Array(items) if !items.is_empty() => {
            let (one, other) = (rng.usize(..items.len()), rng.usize(..items.len()));
            match rng.u8(..if here { 4 } else { 16 }) {
                0 => drop(items.remove(one)),
                1 => items.insert(other, items[one].clone()),
                2 => items.swap(one, other),
                3 if items[one].get("kind").is_some() => {
                    items[one]["kind"] = items[other]["kind"].clone()
                }
                _ => change(&mut items[one], rng),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(rng.usize(..fields.len())).unwrap().clone();
            match rng.u8(..if here { 3 } else { 24 }) {
                0 => drop(fields.remove(&key)),
                1 => drop(fields.insert(format!("{key}2"), fields[&key].clone())),
                2 => drop(fields.remove(&key).map(|moved| fields.insert(format!("a{key}"), moved))),
                _ => change(&mut fields[&key], rng),
            }
        }
        _ => {}
    }
}

fn edited(level: &Level, rng: &mut Rng) -> Level {
    let mut level = level.clone();
    for _ in 0..rng.u32(1..12) {
        let mut value = serde_json::to_value(&level).unwrap();
        change(if rng.bool() { &mut value } else { &mut value["entities"] }, rng);
        level = serde_json::from_value(value).unwrap_or(level);
    }
    level
}

fn sorted_comments(text: &str) -> Vec<&str> {
    let mut all: Vec<&str> = comments(text).map(|(_, comment)| comment.trim_end()).collect();
    all.sort_unstable();
    all
}

#[track_caller]
fn assert_writers_are_sound(text: &str, level: &Level, rng: &mut Rng) {
    let tidy = reformat(text);
    assert_eq!(read(&tidy), *level, "{text}");
    assert_eq!(sorted_comments(&tidy), sorted_comments(text), "{text}");
    assert_eq!(reformat(&tidy), tidy, "{text}");

    assert_eq!(splice_level(text, level, level), text);
    let new = edited(level, rng);
    let spliced = splice_level(text, level, &new);
    assert_eq!(read(&spliced).to_ron(), new.to_ron(), "{text}\n{spliced}");
}

#[test]
fn any_layout_takes_any_edit() {
    for seed in seeds(120) {
        let rng = &mut Rng::with_seed(seed);
        let original = [EVERYTHING, YARD, YARD][rng.usize(..3)];
        let level = read(original);
        let text = restyled(original, rng);
        assert_writers_are_sound(&text, &level, rng);

        // From little to everything, and back.
        let other = read([EVERYTHING, YARD, "(version: 1)"][rng.usize(..3)]);
        assert_eq!(read(&splice_level(&text, &level, &other)), other, "{text}");

        let mut moved = level.clone();
        moved.entities.reverse();
        moved.entities.iter_mut().for_each(|entity| entity.at += 1.0);
        assert_eq!(sorted_comments(&splice_level(&text, &level, &moved)), sorted_comments(&text));
    }
}

#[test]
fn damaged_text_is_refused_with_a_place_or_else_can_be_saved() {
    let scraps = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        ",",
        ":",
        "\"",
        "'",
        "\\",
        "/",
        "/*",
        "*/",
        "//",
        "\n",
        "\r",
        "#",
        "r#",
        "r\"",
        "-",
        "_",
        "0x",
        "e9",
        "NaN",
        "Some(",
        "None",
        "é",
        "\u{feff}",
        "\0",
        "b'('",
        "Entity",
        "Vec3",
        "f32",
        "#![enable(unwrap_newtypes)]",
    ];
    let mut accepted = 0;
    for seed in seeds(2000) {
        let rng = &mut Rng::with_seed(seed);
        let mut text = String::from(if seed % 8 == 0 { EVERYTHING } else { YARD });
        for _ in 0..rng.u8(1..3) {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.floor_char_boundary(start + [0, 0, 1, rng.usize(..30)][rng.usize(..4)]);
            text.replace_range(
                start..end,
                if rng.u8(..4) == 0 { "" } else { scraps[rng.usize(..scraps.len())] },
            );
        }
        match Level::from_ron(&text) {
            Ok(level) => {
                accepted += 1;
                assert_writers_are_sound(text.trim_start_matches('\u{feff}'), &level, rng);
            }
            Err(error) => {
                let location = error.location().unwrap();
                assert!(location.snippet.get(location.marked.clone()).is_some(), "{text}");
            }
        }
    }
    assert!(accepted > 100, "{accepted}");
}
