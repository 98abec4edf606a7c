use super::Invalid;
use super::rules::{Checked, Rule, Within, each, fields, require};
use crate::level::{Key, Scene, Track};

impl Scene {
    pub(super) fn validate(&self) -> Checked {
        fields!(self => start: SECONDS, time: SECONDS)?;
        if let Some(view) = &self.view {
            fields!(view => centre: COORDINATE, span: POSITIVE).field("view")?;
            let angles = view.orbit.unwrap_or_default();
            each(&angles, |&angle| Rule::FINITE.check(angle)).field("orbit").field("view")?;
        }
        each(&self.pins, |pin| fields!(pin => at: COORDINATE)).field("pins")?;
        let mut tracked = std::collections::BTreeSet::new();
        each(&self.tracks, |track| {
            let found = format_args!("a duplicate, \"{}\"", track.entity);
            require(tracked.insert(&track.entity), found, "one track for each entity")
                .field("entity")?;
            track.validate()
        })
        .field("tracks")
    }
}

impl Track {
    fn validate(&self) -> Checked {
        let mut last = 0.0;
        each(&self.keys, |key| {
            key.validate()?;
            let before = std::mem::replace(&mut last, key.t);
            require(key.t >= before, key.t, "a time that is not before that of the key above")
                .field("t")
        })
        .field("keys")
    }
}

impl Key {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        fields!(self => t: SECONDS)?;
        self.pose.map_or(Ok(()), |pose| pose.validate()).field("pose")
    }
}
