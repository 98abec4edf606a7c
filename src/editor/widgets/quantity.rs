//! What a number measures, and the values that it may take.

use crate::level::limits;

/// The unit that a number is stored in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Unit {
    Plain,
    Count,
    Metres,
    MetresASecond,
    Degrees,
    DegreesASecond,
    Seconds,
    Milliseconds,
    PerSecond,
    /// Stored from 0 to 1 and shown in per cent.
    Share,
}

/// A unit and a closed range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    unit: Unit,
    min: f64,
    max: f64,
    /// Pixels to the metre, when lengths are shown in pixels.
    pixels: Option<f64>,
}

const REACH: f64 = limits::COORDINATE as f64;
const SMALLEST: f64 = 0.001;

impl Quantity {
    /// A position along an axis.
    pub const COORDINATE: Self = Self::new(Unit::Metres, -REACH, REACH);
    /// A length above 0.
    pub const SIZE: Self = Self::new(Unit::Metres, SMALLEST, 2.0 * REACH);
    /// A length that may be 0.
    pub const LENGTH: Self = Self::new(Unit::Metres, 0.0, 2.0 * REACH);
    /// A factor above 0.
    pub const SCALE: Self = Self::new(Unit::Plain, SMALLEST, 2.0 * REACH);
    /// A factor of either sign.
    pub const FACTOR: Self = Self::new(Unit::Plain, -2.0 * REACH, 2.0 * REACH);
    /// A heading, which wraps.
    pub const ANGLE: Self = Self::new(Unit::Degrees, -1e6, 1e6);
    /// Up to a whole turn.
    pub const FULL_TURN: Self = Self::new(Unit::Degrees, 0.0, 360.0);
    /// Up to half a turn.
    pub const HALF_TURN: Self = Self::new(Unit::Degrees, 0.0, 180.0);
    /// A speed above 0.
    pub const SPEED: Self = Self::new(Unit::MetresASecond, SMALLEST, REACH);
    /// A rate of turning above 0.
    pub const TURN_RATE: Self = Self::new(Unit::DegreesASecond, SMALLEST, 1e6);
    /// A duration.
    pub const SECONDS: Self = Self::new(Unit::Seconds, 0.0, limits::SECONDS as f64);
    /// From none to all.
    pub const SHARE: Self = Self::new(Unit::Share, 0.0, 1.0);

    /// A quantity from `min` to `max`, in the unit that it is stored in.
    pub const fn new(unit: Unit, min: f64, max: f64) -> Self {
        Self { unit, min, max, pixels: None }
    }

    /// The same, with lengths shown in pixels if there is a number of them to the metre.
    #[must_use]
    pub fn in_pixels(self, per_metre: Option<f32>) -> Self {
        let is_length = matches!(self.unit, Unit::Metres | Unit::MetresASecond);
        Self { pixels: per_metre.filter(|_| is_length).map(f64::from), ..self }
    }

    /// The nearest value in range.
    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }

    /// A stored value as people read it, with its unit.
    pub fn text(self, value: f64) -> String {
        format!("{}{}", self.digits(value * self.factor()), self.suffix())
    }

    /// The range in words, leaving out an end that is only the format's limit.
    pub fn range_text(self) -> Option<String> {
        match (self.min > -REACH, self.max < f64::from(limits::SECONDS)) {
            (true, true) => Some(format!("{} to {}", self.text(self.min), self.text(self.max))),
            (true, false) => Some(format!("At least {}", self.text(self.min))),
            (false, _) => None,
        }
    }

    /// What a stored value is multiplied by to be shown.
    pub(super) fn factor(self) -> f64 {
        self.pixels.unwrap_or(if self.unit == Unit::Share { 100.0 } else { 1.0 })
    }

    pub(super) fn shown_range(self) -> std::ops::RangeInclusive<f64> {
        self.min * self.factor()..=self.max * self.factor()
    }

    pub(super) fn decimals(self) -> usize {
        match self.unit {
            Unit::Count => 0,
            Unit::Degrees | Unit::Share => 2,
            _ if self.pixels.is_some() => 2,
            _ => 3,
        }
    }

    /// A shown value without needless zeros.
    pub(super) fn digits(self, shown: f64) -> String {
        // Adding 0 turns a negative zero into a plain one.
        (egui::emath::round_to_decimals(shown, self.decimals()) + 0.0).to_string()
    }

    /// Shown units for each point that the pointer moves.
    pub(super) fn drag_speed(self) -> f64 {
        match self.unit {
            Unit::Metres | Unit::MetresASecond if self.pixels.is_some() => 1.0,
            Unit::Metres | Unit::MetresASecond | Unit::PerSecond | Unit::Milliseconds => 0.02,
            Unit::Plain | Unit::Seconds => 0.01,
            Unit::Count => 1.0,
            Unit::Degrees | Unit::DegreesASecond | Unit::Share => 0.5,
        }
    }

    pub(super) fn suffix(self) -> &'static str {
        match self.unit {
            Unit::Plain | Unit::Count => "",
            Unit::Metres if self.pixels.is_some() => " px",
            Unit::Metres => " m",
            Unit::MetresASecond if self.pixels.is_some() => " px/s",
            Unit::MetresASecond => " m/s",
            Unit::Degrees => "°",
            Unit::DegreesASecond => "°/s",
            Unit::Seconds => " s",
            Unit::Milliseconds => " ms",
            Unit::PerSecond => " /s",
            Unit::Share => " %",
        }
    }

    /// A typed value, with or without its unit, and with a point or a comma.
    pub(super) fn parse(self, typed: &str) -> Option<f64> {
        let bare = typed.trim().trim_end_matches(self.suffix().trim()).trim();
        bare.replace(',', ".")
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
    }
}
