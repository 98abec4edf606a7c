//! Writes a group again with other items, keeping the text around those that stay.

use std::borrow::Cow;

use super::layout::{Style, indentation};
use super::syntax::{Group, Item, Token, comments, tokens};

/// One item of the edited group.
pub(super) struct Slot<'a> {
    /// The item whose comments and spacing it inherits.
    pub origin: Option<usize>,
    pub label: Cow<'a, str>,
    pub value: Cow<'a, str>,
}

/// A group of the original text, split into its items.
pub(super) struct Written<'a> {
    pub group: Group<'a>,
    pub items: Vec<Item<'a>>,
    /// The indentation of its items' lines.
    pub indent: String,
    /// The indentation of its closing bracket.
    outer: &'a str,
    /// Whether a new item gets a line of its own.
    spread: bool,
}

impl<'a> Written<'a> {
    pub fn new(mut group: Group<'a>, outer: &'a str, style: Style) -> Self {
        let items: Vec<Item> = group.by_ref().collect();
        let own_line = items.iter().rev().find_map(|item| item.lead.rsplit_once('\n'));
        let spread = own_line.is_some() || (items.is_empty() && group.rest.contains('\n'));
        let indent = match own_line {
            Some((_, line)) => indentation(line).into(),
            None if spread => format!("{outer}{}", style.unit),
            None => outer.into(),
        };
        Self { group, items, indent, outer, spread }
    }

    /// The inner group of `Some((arc: 90.0))` and the like.
    pub fn in_second_brackets(&self) -> Option<&'a str> {
        let [only] = self.items[..] else { return None };
        let is_second =
            !self.group.head.is_empty() && only.label.is_empty() && only.value.starts_with('(');
        is_second.then_some(only.value)
    }

    pub fn rewrite(&self, slots: &[Slot], style: Style) -> String {
        let mut stays = vec![false; self.items.len()];
        slots.iter().filter_map(|slot| slot.origin).for_each(|origin| stays[origin] = true);
        let mut out = Output { text: String::new(), newline: style.newline, in_comment: false };
        // Comments above a deleted item may head a whole section, so they stay.
        let keep_comments_from = |out: &mut Output, first: usize| {
            for place in (first..stays.len()).take_while(|&place| !stays[place]) {
                out.trivia(up_to_last_comment(self.items[place].lead), &self.indent);
            }
        };
        let ends_with_comma = self.items.last().map_or(self.spread, |item| item.has_comma);

        out.text.push_str(self.group.opener);
        out.trivia(self.group.remark, &self.indent);
        keep_comments_from(&mut out, 0);
        for (index, slot) in slots.iter().enumerate() {
            let old = slot.origin.map(|origin| self.items[origin]);
            out.trivia(&self.lead(slot.origin, index, style), &self.indent);
            out.code(&slot.label, &self.indent);
            out.code(&slot.value, &self.indent);
            out.trivia(old.map_or("", |item| item.gap), &self.indent);
            if index + 1 < slots.len() || ends_with_comma {
                out.code(",", &self.indent);
            }
            out.trivia(old.map_or("", |item| item.remark), &self.indent);
            if let Some(origin) = slot.origin {
                keep_comments_from(&mut out, origin + 1);
            }
        }
        out.trivia(self.group.rest, self.outer);
        out.code(self.group.closer, self.outer);
        out.text
    }

    /// What goes before the item that is now at `index`.
    fn lead(&self, origin: Option<usize>, index: usize, style: Style) -> Cow<'a, str> {
        let is_plain = |lead: &str| lead.bytes().all(|byte| byte == b' ');
        let first = self.items.first().map(|item| item.lead).filter(|lead| is_plain(lead));
        match origin.map(|origin| (origin, self.items[origin].lead)) {
            Some((origin, lead)) if !is_plain(lead) || (origin == 0) == (index == 0) => lead.into(),
            _ if index == 0 && (first.is_some() || !self.spread) => first.unwrap_or("").into(),
            _ if self.spread => format!("{}{}", style.newline, self.indent).into(),
            _ => " ".into(),
        }
    }
}

fn up_to_last_comment(trivia: &str) -> &str {
    &trivia[..comments(trivia).last().map_or(0, |(_, last)| super::syntax::span(trivia, last).end)]
}

/// Text in which no line comment swallows what is put after it.
struct Output {
    text: String,
    newline: &'static str,
    in_comment: bool,
}

impl Output {
    fn code(&mut self, code: &str, indent: &str) {
        if !code.is_empty() && std::mem::take(&mut self.in_comment) {
            self.text.extend([self.newline, indent]);
        }
        self.text.push_str(code);
    }

    fn trivia(&mut self, trivia: &str, indent: &str) {
        for (token, piece) in tokens(trivia) {
            if token != Token::Space {
                self.code(piece, indent);
                self.in_comment = token == Token::LineComment;
            } else if !self.in_comment || piece.contains('\n') {
                self.text.push_str(piece);
                self.in_comment = false;
            }
        }
    }
}
