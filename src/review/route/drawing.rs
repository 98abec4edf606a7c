use glam::Vec3;

use super::Outcome;
use crate::overlay::{Drawing, Ink, Stroke, Swatch, Symbol};
use crate::perception::Stance;
use crate::review::words;

/// A wait of fewer seconds gets no label.
const NOTABLE_WAIT: f64 = 0.25;

impl Outcome {
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        let (ink, name) = if self.found {
            (Ink::Good, "Unseen route")
        } else {
            (Ink::Warning, "Least exposed route")
        };
        let upright = Stroke::new(ink, 3.0);
        for (stance, stroke, name) in
            [(Stance::Standing, upright, name), (Stance::Crouching, upright.dotted(), "Crouching")]
        {
            let legs: Vec<[Vec3; 2]> = self
                .legs()
                .filter(|[from, _]| from.stance == stance)
                .map(|leg| leg.map(|point| point.at))
                .collect();
            if !legs.is_empty() {
                drawing.segments(legs, stroke);
                drawing.explain(name, Swatch::Stroke(stroke));
            }
        }
        self.replay.draw(&mut drawing);
        let waits: Vec<_> = self
            .legs()
            .filter(|[from, to]| from.at == to.at && to.time - from.time >= NOTABLE_WAIT)
            .collect();
        for [from, to] in &waits {
            drawing.symbol(from.at, Symbol::Ring, ink);
            drawing.label(from.at, format!("wait {}", words::seconds(to.time - from.time)), ink);
        }
        if !waits.is_empty() {
            drawing.explain("Wait", Swatch::Symbol(Symbol::Ring, ink));
        }
        if self.path.is_empty() {
            let barred = Stroke::new(Ink::Seen, 2.0).dashed();
            drawing.line([self.start, self.goal], barred);
            drawing.explain("No way through", Swatch::Stroke(barred));
        }
        drawing
    }
}
