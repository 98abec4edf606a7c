//! Parsers for the values of options.

use glam::Vec3;

use crate::level::limits;

pub fn point(text: &str) -> Result<Vec3, String> {
    let inside = text.trim().trim_start_matches('(').trim_end_matches(')');
    let numbers: Result<Vec<f32>, _> =
        inside.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(all @ &[x, y, z]) if all.iter().all(|number| number.abs() <= limits::COORDINATE) => {
            Ok(Vec3::new(x, y, z))
        }
        Ok([_, _, _]) => Err("expected metres within the limit of ±100 km".into()),
        _ => Err("expected three numbers, such as 4,1.7,-2".into()),
    }
}

pub fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=limits::SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected seconds from 0 to {}", limits::SECONDS))
}

pub fn distance(text: &str) -> Result<f32, String> {
    let metres = text.parse().ok().filter(|metres| (0.0..=f32::MAX).contains(metres));
    metres.ok_or_else(|| "expected a finite number of metres, 0 or more".into())
}

pub fn positive(text: &str) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (1e-3..=limits::COORDINATE).contains(number));
    number.ok_or_else(|| format!("expected a number from 0.001 to {}", limits::COORDINATE))
}

pub fn duration(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.ok_or_else(|| "expected seconds from 0.01 to 3600".into())
}
