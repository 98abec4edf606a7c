//! The ranges that values fall in, and the means of saying where one does not.

use std::collections::BTreeMap;
use std::fmt::Display;

use glam::{Vec2, Vec3};

use super::Invalid;
use crate::level::text::Step;
use crate::level::{Name, limits};

pub(super) type Checked = Result<(), Invalid>;

/// A closed range of numbers.
#[derive(Clone, Copy)]
pub(super) struct Rule(f32, f32, &'static str);

const TINY: f32 = f32::MIN_POSITIVE;
const SPAN: f32 = 2.0 * limits::COORDINATE;

impl Rule {
    pub const FINITE: Self = Self(f32::MIN, f32::MAX, "a finite number");
    pub const POSITIVE: Self = Self(TINY, f32::MAX, "a finite number above 0");
    pub const NOT_NEGATIVE: Self = Self(0.0, f32::MAX, "a finite number, 0 or more");
    pub const COORDINATE: Self =
        Self(-limits::COORDINATE, limits::COORDINATE, "metres within the limit of ±100 km");
    pub const SIZE: Self = Self(TINY, SPAN, "metres above 0, up to the limit of 200 km");
    pub const LENGTH: Self = Self(0.0, SPAN, "metres from 0 up to the limit of 200 km");
    pub const SCALE: Self = Self(TINY, SPAN, "a factor above 0, up to 200,000");
    pub const FACTOR: Self = Self(-SPAN, SPAN, "a factor within ±200,000");
    pub const SECONDS: Self = Self(0.0, limits::SECONDS, "seconds from 0 to 86,400");
    pub const SHARE: Self = Self(0.0, 1.0, "a share from 0 to 1");
    pub const SOME_SHARE: Self = Self(TINY, 1.0, "a share above 0, up to 1");
    pub const FULL_TURN: Self = Self(0.0, 360.0, "degrees from 0 to 360");
    pub const HALF_TURN: Self = Self(0.0, 180.0, "degrees from 0 to 180");
    pub const QUARTER_TURN: Self = Self(0.0, 90.0, "degrees from 0 to 90");
    pub const LENS_ANGLE: Self = Self(TINY, 180_f32.next_down(), "degrees above 0 and below 180");

    pub fn check(self, value: f32) -> Checked {
        require((self.0..=self.1).contains(&value), format_args!("{value:?}"), self.2)
    }
}

pub(super) fn require(holds: bool, found: impl Display, expected: &str) -> Checked {
    if holds { Ok(()) } else { Err(Invalid::new(found, expected)) }
}

/// Something made of numbers that all follow one rule.
pub(super) trait Numbers {
    fn follow(&self, rule: Rule) -> Checked;
}

impl Numbers for f32 {
    fn follow(&self, rule: Rule) -> Checked {
        rule.check(*self)
    }
}

impl Numbers for Vec2 {
    fn follow(&self, rule: Rule) -> Checked {
        each(&self.to_array(), |value| value.follow(rule))
    }
}

impl Numbers for Vec3 {
    fn follow(&self, rule: Rule) -> Checked {
        each(&self.to_array(), |value| value.follow(rule))
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn follow(&self, rule: Rule) -> Checked {
        self.as_ref().map_or(Ok(()), |value| value.follow(rule))
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn follow(&self, rule: Rule) -> Checked {
        each(self, |value| value.follow(rule))
    }
}

/// Checks the listed fields of a struct, or variables of the same names, each by its rule.
macro_rules! fields {
    ($owner:expr => $($field:ident: $rule:ident),+ $(,)?) => {
        Ok(())$(.and_then(|()| {
            $crate::level::validate::rules::Numbers::follow(&$owner.$field, Rule::$rule).field(stringify!($field))
        }))+
    };
    ($($field:ident: $rule:ident),+) => {
        Ok(())$(.and_then(|()| {
            $crate::level::validate::rules::Numbers::follow($field, Rule::$rule).field(stringify!($field))
        }))+
    };
}
pub(super) use fields;

pub(super) fn each<'a, T>(items: &'a [T], mut check: impl FnMut(&'a T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).index(index))
}

pub(super) fn each_entry<T>(map: &BTreeMap<Name, T>, check: impl Fn(&T) -> Checked) -> Checked {
    map.iter().try_for_each(|(key, value)| check(value).within(|| Step::Key(key.clone())))
}

/// Adds the way to a failure as it is handed up, so that success costs nothing.
pub(super) trait Within: Sized {
    fn within(self, step: impl FnOnce() -> Step) -> Self;

    fn field(self, name: &'static str) -> Self {
        self.within(|| Step::Field(name))
    }

    fn index(self, index: usize) -> Self {
        self.within(|| Step::Index(index))
    }
}

impl Within for Checked {
    fn within(self, step: impl FnOnce() -> Step) -> Self {
        self.map_err(|mut invalid| {
            invalid.0.steps.insert(0, step());
            invalid
        })
    }
}
