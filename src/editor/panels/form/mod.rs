//! Editing one value, or the same value of many things at once.
//!
//! A form only reads. What the user does comes out as [`Change`]s, which the caller applies to
//! each subject as one undo step.

mod file;
mod lists;
mod rows;
mod vectors;

use std::cell::RefCell;
use std::rc::Rc;

use egui::{AsIdSalt, Id, IdMap};
pub use file::FileRequest;
pub use lists::removable_row;
pub use rows::{Variant, tick_box};

use crate::level::Pixels;

/// What the user did, ready to be done to each subject.
pub struct Change<T> {
    /// What the undo menu calls it.
    pub label: String,
    pub apply: Box<dyn Fn(&mut T)>,
    /// A file that the user must choose before it is applied.
    pub file: Option<FileRequest>,
}

/// The value that the subjects have, or the first of several.
pub struct Shared<V> {
    pub value: V,
    pub mixed: bool,
}

/// Which values differ among the subjects, kept so that a large selection is not read on every
/// frame. Clear it when they change.
#[derive(Default)]
pub struct Surveys(RefCell<IdMap<Survey>>);

#[derive(Clone, Copy)]
struct Survey {
    first: Option<usize>,
    mixed: bool,
}

/// The subjects, or a part that some of them have.
pub struct Form<'a, T> {
    key: Id,
    count: usize,
    surveys: &'a Surveys,
    /// With these, lengths are shown in pixels.
    pixels: Option<Pixels>,
    get: Rc<dyn Fn(usize) -> Option<&'a T> + 'a>,
    submit: Rc<dyn Fn(Change<T>)>,
}

/// Shows a form for `count` subjects, and returns what the user did to them.
pub fn many<'a, T: 'static>(
    count: usize,
    get: impl Fn(usize) -> Option<&'a T> + 'a,
    surveys: &'a Surveys,
    pixels: Option<Pixels>,
    show: impl FnOnce(&Form<'a, T>),
) -> Vec<Change<T>> {
    let changes = Rc::new(RefCell::new(Vec::new()));
    let collected = Rc::clone(&changes);
    let submit = Rc::new(move |change| collected.borrow_mut().push(change));
    show(&Form { key: Id::NULL, count, surveys, pixels, get: Rc::new(get), submit });
    changes.take()
}

/// The same for a single subject.
pub fn one<T: 'static>(
    subject: &T,
    pixels: Option<Pixels>,
    show: impl FnOnce(&Form<T>),
) -> Vec<Change<T>> {
    many(1, |_| Some(subject), &Surveys::default(), pixels, show)
}

impl<'a, T: 'static> Form<'a, T> {
    /// The form of a part of each subject, under a key that no other part of this form has.
    pub fn part<U: 'static>(
        &self,
        key: impl AsIdSalt,
        get: impl Fn(&T) -> Option<&U> + 'static,
        get_mut: impl Fn(&mut T) -> Option<&mut U> + Clone + 'static,
    ) -> Form<'a, U> {
        let (whole, submit) = (Rc::clone(&self.get), Rc::clone(&self.submit));
        Form {
            key: self.key.with(key),
            count: self.count,
            surveys: self.surveys,
            pixels: self.pixels,
            get: Rc::new(move |subject| whole(subject).and_then(&get)),
            submit: Rc::new(move |Change { label, apply, file }| {
                let get_mut = get_mut.clone();
                submit(Change {
                    label,
                    file,
                    apply: Box::new(move |whole| get_mut(whole).into_iter().for_each(&apply)),
                });
            }),
        }
    }

    /// Something that is read from each subject, under a key of its own; `None` with no subjects.
    pub fn survey<V: PartialEq>(
        &self,
        key: impl AsIdSalt,
        read: impl Fn(&'a T) -> V,
    ) -> Option<Shared<V>> {
        let read = |subject| (self.get)(subject).map(&read);
        let survey =
            *self.surveys.0.borrow_mut().entry(self.key.with(("survey", key))).or_insert_with(
                || {
                    let mut values =
                        (0..self.count).filter_map(|subject| Some((subject, read(subject)?)));
                    let first = values.next();
                    let mixed = first
                        .as_ref()
                        .is_some_and(|(_, first)| values.any(|(_, other)| other != *first));
                    Survey { first: first.map(|(subject, _)| subject), mixed }
                },
            );
        Some(Shared { value: read(survey.first?)?, mixed: survey.mixed })
    }

    /// The first subject that has this part.
    pub fn first(&self) -> Option<&'a T> {
        self.surveys
            .0
            .borrow_mut()
            .entry(self.key)
            .or_insert_with(|| Survey {
                first: (0..self.count).find(|&subject| (self.get)(subject).is_some()),
                mixed: false,
            })
            .first
            .and_then(|subject| (self.get)(subject))
    }

    /// The subject, when there is just one.
    pub fn only(&self) -> Option<&'a T> {
        (self.count == 1).then(|| (self.get)(0)).flatten()
    }

    /// This form, unless no subject has the part.
    pub fn present(self) -> Option<Self> {
        self.first().map(|_| self)
    }

    /// Has `apply` done to each subject that has this part.
    pub fn change(&self, label: impl Into<String>, apply: impl Fn(&mut T) + 'static) {
        (self.submit)(Change { label: label.into(), apply: Box::new(apply), file: None });
    }

    /// Gives each subject that value for the row of that name.
    pub fn set(&self, name: &str, value: T)
    where
        T: Clone,
    {
        self.change(change_of(name), move |old| old.clone_from(&value));
    }

    /// Everything that is done through this form, followed by `mend`.
    pub fn mended(&self, mend: fn(&mut T)) -> Self {
        let submit = Rc::clone(&self.submit);
        let submit = Rc::new(move |Change { label, apply, file }: Change<T>| {
            let apply = Box::new(move |subject: &mut T| {
                apply(subject);
                mend(subject);
            });
            submit(Change { label, apply, file });
        });
        Self { get: Rc::clone(&self.get), submit, ..*self }
    }
}

impl<'a, T: PartialEq + 'static> Form<'a, T> {
    /// The value that the subjects have.
    pub fn shared(&self) -> Option<Shared<&'a T>> {
        self.survey((), |value| value)
    }
}

impl<'a, T: 'static> Form<'a, Option<T>> {
    /// The form of the values that are there.
    pub fn some(&self) -> Form<'a, T> {
        self.part("some", Option::as_ref, Option::as_mut)
    }
}

impl<'a, T: 'static> Form<'a, Vec<T>> {
    /// The form of one item.
    pub fn item(&self, place: usize) -> Form<'a, T> {
        self.part(place, move |list| list.get(place), move |list| list.get_mut(place))
    }
}

/// What the undo menu calls an edit in the row of that name.
pub fn change_of(name: &str) -> String {
    format!("Change {}", name.to_lowercase())
}

/// The form of a field: `field!(wall.height)`.
macro_rules! field {
    ($form:ident $(.$field:ident)+) => {
        $form.part(stringify!($($field).+), |whole| Some(&whole$(.$field)+), |whole| Some(&mut whole$(.$field)+))
    };
}

/// The form of what a variant holds: `variant!(kind, Kind::Wall(wall) => wall)`.
macro_rules! variant {
    ($form:expr, $pattern:pat => $part:ident) => {
        $form.part(
            stringify!($pattern),
            |whole| if let $pattern = whole { Some($part) } else { None },
            |whole| if let $pattern = whole { Some($part) } else { None },
        )
    };
}

pub(super) use {field, variant};
