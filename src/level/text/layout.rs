//! The standard layout: lists and maps of the outer structs have one item a line.

use super::syntax::{Document, Group, Token, comments, tokens};

/// A file's line ends and indentation.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub newline: &'static str,
    pub unit: &'a str,
}

impl Default for Style<'_> {
    fn default() -> Self {
        Self { newline: "\n", unit: "    " }
    }
}

/// Where a value lies, which decides whether it may spread over several lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Root,
    /// Reached from the root through struct fields alone.
    Section,
    /// In a list or a map.
    Item,
}

impl Depth {
    pub fn within(self, group: &Group) -> Self {
        if self != Self::Item && group.bracket() == "(" { Self::Section } else { Self::Item }
    }
}

impl<'a> Style<'a> {
    /// The style of the text's first line end and first indented line.
    pub fn of(text: &'a str) -> Self {
        let standard = Self::default();
        let crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        let code = text.lines().filter(|line| line.contains(':'));
        let unit = code.map(indentation).find(|indent| !indent.is_empty());
        Self {
            newline: if crlf { "\r\n" } else { standard.newline },
            unit: unit.unwrap_or(standard.unit),
        }
    }

    pub fn document(self, text: &str) -> String {
        let Document { before, root, after } = Document::split(text);
        let mut out = String::with_capacity(text.len() + text.len() / 8);
        if !before.trim().is_empty() {
            out.push_str(before.trim());
            let space = &before[before.trim_end().len()..];
            out.push_str(&self.newline.repeat(1 + usize::from(has_blank_line(space))));
        }
        self.value(&mut out, root, "", Depth::Root);
        out.push_str(after.trim_end());
        out.push_str(self.newline);
        out
    }

    /// Appends a value that starts on a line with that indentation.
    pub fn value(self, out: &mut String, value: &str, indent: &str, depth: Depth) {
        let spreads = depth == Depth::Root
            || (depth == Depth::Section && holds_records(value))
            || comments(value)
                .any(|(token, piece)| token == Token::LineComment || piece.contains('\n'));
        match spreads.then(|| Group::of(value)).flatten() {
            Some(group) => self.spread(out, group, indent, depth),
            None => on_one_line(out, value),
        }
    }

    fn spread(self, out: &mut String, mut group: Group, indent: &str, depth: Depth) {
        let inner = format!("{indent}{}", self.unit);
        let depth = depth.within(&group);
        out.extend([group.head, group.bracket()]);
        self.remarks(out, [group.opener, group.remark], &inner);
        for item in group.by_ref() {
            if self.comment_lines(out, item.lead, &inner) {
                out.push_str(self.newline);
            }
            for (_, comment) in comments(item.label) {
                out.extend([self.newline, &inner, comment.trim_end()]);
            }
            out.extend([self.newline, &inner]);
            if !item.label.is_empty() {
                out.extend([item.key(), ": "]);
            }
            self.value(out, item.value, &inner, depth);
            out.push(',');
            self.remarks(out, [item.gap, item.remark], &inner);
        }
        self.comment_lines(out, group.rest, &inner);
        out.extend([self.newline, indent, group.closer]);
    }

    /// Appends each comment on a line of its own. Returns whether a blank line follows them.
    fn comment_lines(self, out: &mut String, trivia: &str, indent: &str) -> bool {
        let mut blank = false;
        for (token, piece) in tokens(trivia) {
            if token == Token::Space {
                blank = has_blank_line(piece);
            } else {
                let spacer = if std::mem::take(&mut blank) { self.newline } else { "" };
                out.extend([spacer, self.newline, indent, piece.trim_end()]);
            }
        }
        blank
    }

    /// Appends comments to the current line, as far as it can hold them.
    fn remarks(self, out: &mut String, texts: [&str; 2], indent: &str) {
        let mut line_is_full = false;
        for (token, comment) in texts.into_iter().flat_map(comments) {
            out.extend(if line_is_full { [self.newline, indent] } else { [" ", ""] });
            out.push_str(comment.trim_end());
            line_is_full |= token == Token::LineComment;
        }
    }
}

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn has_blank_line(space: &str) -> bool {
    space.matches('\n').nth(1).is_some()
}

/// Whether it is a map or a list of more than plain values, or a struct with such a field.
fn holds_records(value: &str) -> bool {
    let Some(mut group) = Group::of(value) else { return false };
    match group.bracket() {
        "{" => group.next().is_some(),
        "[" => group.next().is_some_and(|item| Group::of(item.value).is_some()),
        _ => group.any(|item| !item.label.is_empty() && holds_records(item.value)),
    }
}

fn on_one_line(out: &mut String, value: &str) {
    let mut previous = Token::Open;
    for (token, piece) in tokens(value).filter(|(token, _)| *token != Token::Space) {
        let spaced = match (previous, token) {
            (Token::Comma, Token::Close) => {
                out.pop();
                false
            }
            (Token::Open, _) | (_, Token::Close | Token::Comma | Token::Colon) => false,
            (Token::Comma | Token::Colon | Token::BlockComment, _) | (_, Token::BlockComment) => {
                true
            }
            _ => false,
        };
        out.extend([if spaced { " " } else { "" }, piece]);
        previous = token;
    }
}
