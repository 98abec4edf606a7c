//! Plain serde and ron write `Some((arc: 90.0))` and `Player((radius: 0.4))`, with a second pair
//! of brackets that the parser does not take.

use super::syntax::{Token, span, tokens};

/// The parser refuses a text that is nested deeper.
const DEEPEST: usize = 256;

/// The text with spaces for those brackets, so that nothing else moves. None if it has none.
pub(super) fn undoubled(text: &str) -> Option<String> {
    let (mut open, mut blanks) = (Vec::new(), Vec::new());
    // A second pair that has just closed, and any comma after it.
    let mut closed = Vec::new();
    let mut before = [(Token::Space, ""); 2];
    for (token, piece) in tokens(text).filter(|(token, _)| !token.is_trivia()) {
        let at = span(text, piece).start;
        match token {
            Token::Open if open.len() == DEEPEST => return None,
            Token::Open => {
                let is_second = piece == "(" && matches!(before, [(Token::Word, _), (_, "(")]);
                open.push(is_second.then_some(at));
                closed.clear();
            }
            Token::Close => {
                blanks.append(&mut closed);
                if let (Some(Some(start)), ")") = (open.pop(), piece) {
                    closed.extend([start, at]);
                }
            }
            Token::Comma if closed.len() == 2 => closed.push(at),
            _ => closed.clear(),
        }
        before = [before[1], (token, piece)];
    }
    (!blanks.is_empty()).then(|| {
        let mut plain = text.to_owned();
        blanks.into_iter().for_each(|at| plain.replace_range(at..=at, " "));
        plain
    })
}
