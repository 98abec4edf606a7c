use serde::{Deserialize, Serialize};

use super::Name;

/// Something that `viewcone check` holds a level to. Without a time it speaks of time 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expectation {
    /// The viewer sees the target at that instant, whatever its awareness.
    Sees(Name, Name),
    /// The camera draws the entity.
    Draws(Name, Name),
    /// The entity occludes the camera's focus.
    Occludes(Name, Name),
    /// The viewer's cone has that many square metres, within 0.1 %.
    ConeArea(Name, f32),
    /// The viewer has found the target and not lost it.
    Finds(Name, Name),
    /// The turret has shot at the target by then.
    ShootsAt(Name, Name),
    /// The entity has that opacity for the camera, within 0.01.
    Opacity(Name, Name, f32),
    /// The player can reach the goal unseen at that many metres a second.
    Passable(Name, Name, f32),
    /// The opposite holds.
    Not(Box<Expectation>),
    /// It holds after that many seconds.
    At(f32, Box<Expectation>),
    /// It holds at every step between those two times in seconds.
    During(f32, f32, Box<Expectation>),
}
