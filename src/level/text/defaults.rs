//! The fields that the standard layout leaves out, learnt from what the reader fills in.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Serialize, de::DeserializeOwned};

use super::compact::Compact;
use super::syntax::{Group, field};
use crate::level::*;

/// For each struct, its optional fields with their defaults as text.
pub(super) type Defaults = BTreeMap<&'static str, Vec<(String, String)>>;

/// A struct that is not listed here is written in full.
pub(super) static DEFAULTS: LazyLock<Defaults> = LazyLock::new(|| {
    let mut all = Defaults::new();
    macro_rules! learn {
        ($($name:ident),* => $required:literal) => {
            $(learn::<$name>(&mut all, stringify!($name), $required);)*
        };
    }
    // A struct comes after those that it holds.
    learn!(Peripheral, Awareness, ConeStyle, Sight, Lens, Perception, Species => "()");
    learn!(Pose, Sweep, Patrol, Figure, Turret, Camera, Opening, Wall, Door, Floor, Ramp => "()");
    learn!(Import, Key, Pin, Viewpoint, Scene => "()");
    learn!(MeshRef => r#"(file: "")"#);
    learn!(Entity => r#"(name: "", kind: Marker)"#);
    learn!(Pixels => "(per_metre: 1)");
    learn!(Underlay => r#"(file: "", size: (1, 1))"#);
    learn!(Level => "(version: 1)");
    all
});

fn learn<T: Serialize + DeserializeOwned>(all: &mut Defaults, name: &'static str, required: &str) {
    let value: T = super::parse(required).expect("the required fields are listed");
    let text = Compact::leaving_out(all).write(&value);
    let optional =
        Group::of(&text).into_iter().flatten().filter(|item| field(required, item.key()).is_none());
    all.insert(name, optional.map(|item| (item.key().into(), item.value.into())).collect());
}
