//! Longer runs of the seeded tests.

/// How many cases a test runs: `usual`, or a multiple of it from `VIEWCONE_SOAK`.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("VIEWCONE_SOAK").ok().and_then(|times| times.parse().ok()).unwrap_or(1)
}
