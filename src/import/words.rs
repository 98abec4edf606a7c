//! What the names in a map say about the things that bear them.

use crate::level::Role;

const ROLES: [Role; 6] =
    [Role::Turret, Role::Guard, Role::Player, Role::Camera, Role::Tree, Role::Door];
/// After a role's word these name something else: a `guard_tower` is no guard.
const OTHER_THINGS: &str = "area bound boundary button frame house key limit path rail room route \
    switch tower trigger wall waypoint zone";
const SOLID: &str = "block blocker building collider collision obstacle occluder solid wall";
const GROUND: &str = "background bg dirt floor grass ground road sand terrain";
/// These outweigh a word for solid: `water_collision` blocks no sight.
const CLEAR: &str =
    "acid deco decor decoration glass ladder lava sensor shadow trigger water window";
/// These do not: an `exit_wall` and a `collision area` block.
const PLACES: &str = "above area bound checkpoint coin collectable collectible exit foreground goal \
    hole item light note overlay path patrol pickup pit portal region roof route sound spawn spike \
    start teleport teleporter warp waypoint zone";
/// The custom fields in which games usually mark what is solid.
const SOLID_FIELDS: [&str; 8] =
    ["blocks_sight", "opaque", "solid", "blocks", "collides", "collide", "collidable", "collision"];

/// What a name says about blocking sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// It blocks.
    Solid,
    /// It is walked on, though some of its tiles may have collision shapes.
    Ground,
    /// It does not block, even if the game collides with it.
    Clear,
}

/// What a custom field says outright, or else the first name that says anything.
pub(super) fn hint(fields: &super::object::Fields, names: &[&str]) -> Option<Hint> {
    let stated = SOLID_FIELDS.iter().find_map(|field| super::object::flag(fields, field));
    let stated = stated.map(|solid| if solid { Hint::Solid } else { Hint::Clear });
    stated.or_else(|| names.iter().find_map(|name| hint_of(name)))
}

pub(super) fn hint_of(name: &str) -> Option<Hint> {
    let words = words(name);
    [(CLEAR, Hint::Clear), (SOLID, Hint::Solid), (PLACES, Hint::Clear), (GROUND, Hint::Ground)]
        .into_iter()
        .find(|(list, _)| words.iter().any(|word| is_in(word, list)))
        .map(|(_, hint)| hint)
}

/// The role that a name says. Its last telling word counts: a `PlayerCamera` is a camera.
pub(super) fn role(name: &str) -> Option<Role> {
    let role_of = |word: &str| {
        let word = word.trim_end_matches("start").trim_end_matches("spawn");
        ROLES.into_iter().find(|role| is_in(word, role.name()))
    };
    let words = words(name);
    words.iter().rev().take_while(|word| !is_in(word, OTHER_THINGS)).find_map(|word| role_of(word))
}

fn is_in(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s');
    list.split(' ').any(|listed| listed == word || Some(listed) == singular)
}

/// The words of `snake_case`, `CamelCase` or plain text, in lower case.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (place, letter) in letters.iter().enumerate() {
        let beside = [place.wrapping_sub(1), place + 1].map(|place| letters.get(place));
        let starts_word =
            letter.is_uppercase() && beside.iter().flatten().any(|it| it.is_lowercase());
        if starts_word || !letter.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roles_are_whole_words_in_any_spelling() {
        for (name, expected) in [
            ("Turret", Some(Role::Turret)),
            ("NPCGuard2", Some(Role::Guard)),
            ("PLAYER_START", Some(Role::Player)),
            ("playerspawn", Some(Role::Player)),
            ("player camera", Some(Role::Camera)),
            ("Trees.001", Some(Role::Tree)),
            ("tower_guard", Some(Role::Guard)),
            ("guard_tower", None),
            ("CameraBounds", None),
            ("street", None),
            ("", None),
        ] {
            assert_eq!(role(name), expected, "{name}");
        }
    }

    #[test]
    fn what_is_clear_stays_clear_on_a_collision_layer() {
        assert_eq!(hint_of("MainCollisions"), Some(Hint::Solid));
        assert_eq!(hint_of("ground_collision"), Some(Hint::Solid));
        assert_eq!(hint_of("Water collision"), Some(Hint::Clear));
        assert_eq!(hint_of("exit_wall"), Some(Hint::Solid));
        assert_eq!(hint_of("exit_zone"), Some(Hint::Clear));
        assert_eq!(hint_of("Tile Layer 1"), None);
    }
}
