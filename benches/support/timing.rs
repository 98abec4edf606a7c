use std::time::Instant;

/// The median of several rounds, in milliseconds.
pub fn milliseconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let mut round = || {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..rounds).map(|_| round()).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}

/// Prints a figure beside the range that it should be in.
pub fn report(what: &str, figure: f64, goal: std::ops::RangeInclusive<f64>, detail: &str) {
    let bound = if *goal.start() > 0.0 {
        format!("≥ {}", goal.start())
    } else {
        format!("≤ {}", goal.end())
    };
    let verdict = if goal.contains(&figure) { "met" } else { "MISSED" };
    println!("{what:<58} {figure:>9.3}  {bound:<6} {verdict:<7} {detail}");
}
