//! Figures and names as they read in a report.

use glam::Vec3;

use crate::level::Name;
use crate::perception::{Blocker, World};
use crate::play::seconds_at;

/// With up to that many decimals, and no zeros at the end.
pub fn number(value: f32, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

pub fn length(metres: f32) -> String {
    match metres {
        ..0.009_95 => format!("{} mm", number(metres * 1e3, 1)),
        ..0.995 => format!("{} cm", number(metres * 1e2, 1)),
        _ => format!("{} m", number(metres, 1)),
    }
}

/// A step's time.
pub fn time(step: u64) -> String {
    format!("{} s", number(seconds_at(step) as f32, 2))
}

/// With fewer decimals as it grows.
pub fn seconds(seconds: f64) -> String {
    format!("{} s", number(seconds as f32, if seconds < 1.0 { 2 } else { 1 }))
}

pub fn percent(share: f64) -> String {
    format!("{} %", number(share as f32 * 100.0, usize::from(!(0.01..=0.99).contains(&share))))
}

/// To about three figures, for an area that was sampled.
pub fn rough_area(square_metres: f64) -> String {
    let decimals = usize::from(square_metres < 100.0) + usize::from(square_metres < 10.0);
    format!("{} m²", number(square_metres as f32, decimals))
}

pub fn area(square_metres: f32) -> String {
    format!("{} m²", number(square_metres, if square_metres < 10.0 { 3 } else { 2 }))
}

pub fn place(at: Vec3) -> String {
    format!("({})", at.to_array().map(|axis| number(axis, 2)).join(", "))
}

/// Such as "1 scene" and "3 scenes".
pub fn count(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

pub fn blocker(blocker: Blocker, world: &World) -> String {
    if blocker == Blocker::Ground {
        "the ground".into()
    } else {
        format!("`{}`", blocker.name(world))
    }
}

/// Such as "`a`, `b` and `c`"; a long list is cut short.
pub fn list(names: &[Name]) -> String {
    const SHOWN: usize = 4;
    let mut parts: Vec<String> = names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
    parts.extend((names.len() > SHOWN).then(|| format!("{} more", names.len() - SHOWN)));
    match parts.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

/// A report's text for a window or a picture, where names need no backticks.
pub fn plain(text: &str) -> String {
    text.replace('`', "")
}
