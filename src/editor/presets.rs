//! The ready sights, lenses and species.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::level::{Lens, Name, Perception, Sight, Species, text};

static PERCEPTION: LazyLock<Perception> = LazyLock::new(|| {
    text::parse(include_str!("../../assets/presets/perception.ron")).expect("a test reads it")
});

static SPECIES: LazyLock<BTreeMap<Name, Species>> = LazyLock::new(|| {
    text::parse(include_str!("../../assets/presets/species.ron")).expect("a test reads it")
});

/// The ready sights, by name.
pub fn sights() -> &'static BTreeMap<Name, Sight> {
    &PERCEPTION.sights
}

/// The ready lenses, by name.
pub fn lenses() -> &'static BTreeMap<Name, Lens> {
    &PERCEPTION.lenses
}

/// The ready species, by name.
pub fn species() -> &'static BTreeMap<Name, Species> {
    &SPECIES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_there_and_valid() {
        PERCEPTION.validate().unwrap();
        species().values().for_each(|species| species.validate().unwrap());
        assert!(sights().keys().eq(["guard", "security camera", "sniper", "turret"]));
        assert!(lenses().keys().eq(["isometric", "third-person", "top-down"]));
        assert!(species().keys().eq(["bush", "oak", "pine"]));
    }
}
