//! The largest level that is accepted.

/// Bytes in any one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Entities in a level.
pub const ENTITIES: usize = 2_000_000;
/// Triangles of meshes and terrain in a level, counted once for each instance.
pub const TRIANGLES: usize = 5_000_000;
/// Metres from the origin along each axis.
pub const COORDINATE: f32 = 100_000.0;
/// `Not`, `At` and `During` around one expectation.
pub const NESTING: usize = 32;
/// Seconds in any time or duration: a day.
pub const SECONDS: f32 = 86_400.0;
