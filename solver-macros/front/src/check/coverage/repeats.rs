//! Finds the sentences that their text shows to be shadowed, whether or not the earlier ones count.

use std::collections::{HashMap, HashSet};

use solver_model::rules::Sentence;
use solver_model::tokens::{Token, TokenKind};

/// For each sentence, whether it begins with all that an earlier one has before its `=`, but for variables' names.
pub fn repeats(sentences: &[&Sentence], tokens: &[Token]) -> Vec<bool> {
    let mut earlier = HashSet::new();
    let repeats = |sentence: &&Sentence| {
        let left = tokens.get(sentence.span.first as usize..sentence.result.span.first as usize);
        let Some((_, left)) = left.and_then(<[_]>::split_last).filter(|(last, _)| last.text == "=") else {
            return false;
        };
        let (mut text, mut names, mut depth, mut is_repeat) = (String::new(), HashMap::new(), 0, false);
        for (at, token) in left.iter().enumerate() {
            let is_name =
                matches!(&left[..at], [.., sort, dot] if matches!(&*sort.text, "s" | "t" | "e") && dot.text == ".");
            match token.kind {
                TokenKind::Open(..) => depth += 1,
                TokenKind::Close => depth -= 1,
                TokenKind::Punctuation(',') if depth == 0 => is_repeat |= earlier.contains(&text),
                TokenKind::Word | TokenKind::Number(_) if is_name => {
                    text +=
                        &format!("{} ", if token.text == "_" { at } else { *names.entry(&token.text).or_insert(at) });
                    continue;
                }
                _ => {}
            }
            text.extend([&token.text, " "]);
        }
        !earlier.insert(text) || is_repeat
    };
    sentences.iter().map(repeats).collect()
}
