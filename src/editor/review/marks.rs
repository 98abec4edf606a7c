//! What the review draws in the views: pins, problems, and the expectation that is looked into.

use std::sync::Arc;

use super::{plain, problems, shown_scene};
use crate::editor::Editor;
use crate::level::Pin;
use crate::overlay::{Drawing, Ink, Stroke, Swatch, Symbol};
use crate::review::expect::Outcome;

const MOST_PROBLEMS: usize = 200;

#[derive(Default)]
pub struct Marks(Arc<Drawing>);

pub fn update(editor: &mut Editor) {
    let (state, mut drawing) = (&editor.review, Drawing::default());
    for Pin { at, note } in
        shown_scene(editor).iter().flat_map(|scene| &scene.pins).chain(&state.pins)
    {
        drawing.symbol(*at, Symbol::Pin, Ink::Accent);
        drawing.label(*at, note, Ink::Accent);
    }
    let problems = state.findings().iter().take(MOST_PROBLEMS).filter_map(|finding| finding.at);
    if editor.layout.shows_tab(problems::TITLE) && problems.clone().next().is_some() {
        problems.for_each(|at| drawing.symbol(at, Symbol::Alert, Ink::Warning));
        drawing.explain("Problem", Swatch::Symbol(Symbol::Alert, Ink::Warning));
    }
    if let Some((_, outcome)) = state.chosen.and_then(|place| state.checks().get(place))
        && outcome.step == editor.play.step()
    {
        add_evidence(&mut drawing, outcome);
    }
    // The views know a drawing by its address.
    if *editor.review.marks.0 != drawing {
        editor.review.marks.0 = Arc::new(drawing);
    }
    if !editor.review.marks.0.marks.is_empty() {
        editor.views.show(editor.review.marks.0.clone());
    }
}

fn add_evidence(drawing: &mut Drawing, Outcome { evidence, .. }: &Outcome) {
    let Some(line) = evidence.line else { return };
    // The views draw a viewer's sight line themselves.
    if evidence.reason.is_none() {
        drawing.line([line.from, line.to], Stroke::new(Ink::Accent, 2.0).dashed());
        drawing.label(line.from.midpoint(line.to), plain(&evidence.why), Ink::Accent);
    }
}
