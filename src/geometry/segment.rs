use glam::DVec3;

/// The points `start + along × t` for t from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub start: DVec3,
    pub along: DVec3,
}

impl Segment {
    #[inline]
    pub fn new(start: DVec3, end: DVec3) -> Self {
        Self { start, along: end - start }
    }

    #[inline]
    pub fn at(&self, t: f64) -> DVec3 {
        self.start + self.along * t
    }

    #[inline]
    pub fn end(&self) -> DVec3 {
        self.start + self.along
    }
}

/// The values of t at which a segment is inside something convex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub enter: f64,
    pub leave: f64,
}

impl Stretch {
    pub const WHOLE: Self = Self { enter: 0.0, leave: 1.0 };

    /// The part where `value + rate × t ≤ 0`.
    #[inline]
    pub fn below(mut self, value: f64, rate: f64) -> Option<Self> {
        if rate > 0.0 {
            self.leave = self.leave.min(-value / rate);
        } else if rate < 0.0 {
            self.enter = self.enter.max(-value / rate);
        } else if value > 0.0 {
            return None;
        }
        (self.enter <= self.leave).then_some(self)
    }

    /// The part where `low ≤ value + rate × t ≤ high`.
    #[inline]
    pub fn between(self, value: f64, rate: f64, low: f64, high: f64) -> Option<Self> {
        self.below(value - high, rate)?.below(low - value, -rate)
    }

    /// The part where `a t² + 2 b t + c ≤ 0`, which must be all in one piece.
    #[inline]
    pub fn within(self, a: f64, b: f64, c: f64) -> Option<Self> {
        if a == 0.0 {
            return self.below(c, 2.0 * b);
        }
        let discriminant = b * b - a * c;
        if discriminant < 0.0 {
            return (a < 0.0).then_some(self);
        }
        // This form of the roots keeps its precision when `a` is tiny.
        let q = -(b + discriminant.sqrt().copysign(b));
        let (one, other) = if q == 0.0 { (0.0, 0.0) } else { (q / a, c / q) };
        let (first, second) = (one.min(other), one.max(other));
        let clipped = |enter: f64, leave: f64| {
            let part = Self { enter: self.enter.max(enter), leave: self.leave.min(leave) };
            (part.enter <= part.leave).then_some(part)
        };
        if a > 0.0 {
            clipped(first, second)
        } else {
            Self::hull(clipped(0.0, first), clipped(second, 1.0))
        }
    }

    /// The shortest stretch that holds both.
    #[inline]
    pub fn hull(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        match (one, other) {
            (Some(one), Some(other)) => {
                Some(Self { enter: one.enter.min(other.enter), leave: one.leave.max(other.leave) })
            }
            _ => one.or(other),
        }
    }
}
