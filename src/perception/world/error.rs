use crate::level::{Invalid, Name, Role};

/// Why a change to a [`World`](super::World) was refused. A refused change leaves it as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The handle's entity has been removed.
    #[error("the entity has been removed")]
    Removed,
    /// Another entity has that name.
    #[error("there is already an entity named `{0}`")]
    DuplicateName(Name),
    /// The world has no species of that name.
    #[error("there is no species named `{0}`")]
    UnknownSpecies(Name),
    /// The world has no sight of that name.
    #[error("there is no sight named `{0}`")]
    UnknownSight(Name),
    /// The world has no lens of that name.
    #[error("there is no lens named `{0}`")]
    UnknownLens(Name),
    /// The world's level had no mesh or height field for that path.
    #[error("`{0}` has not been loaded")]
    MissingFile(Name),
    /// An entity of that kind cannot do it: only figures crouch, and only doors open.
    #[error("a {} cannot do that", .0.name())]
    WrongKind(Role),
    /// A value is out of range.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The world holds as many entities as it can.
    #[error("the world is full")]
    Full,
}
