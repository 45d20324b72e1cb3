//! Makes a failing table small enough to read.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proc_macro2::TokenStream;
use refal_solver_tests::random::drop_lines;

/// The message with which `test` panics.
pub fn failure(test: impl FnOnce()) -> Option<String> {
    let panic = catch_unwind(AssertUnwindSafe(test)).err()?;
    let text = panic.downcast_ref::<&str>().map(ToString::to_string);
    Some(text.or(panic.downcast_ref().cloned()).unwrap_or_default())
}

/// Drops each sentence, and then each stretch of text, without which `test` still fails in the same way.
/// Gives what is left, and how that fails.
pub fn shrink(mut text: String, mut message: String, test: impl Fn(&str)) -> (String, String) {
    let opening = |message: &str| message.split(|c: char| c == ':' || c.is_numeric()).next().map(str::to_owned);
    let mut attempt = |text: &mut String, shorter: String| {
        let is_new = shorter != *text && shorter.parse::<TokenStream>().is_ok();
        let still = is_new.then(|| failure(|| test(&shorter))).flatten();
        proc_macro2::extra::invalidate_current_thread_spans();
        let Some(still) = still.filter(|still| opening(still) == opening(&message)) else { return false };
        (*text, message) = (shorter, still);
        true
    };
    for line in (2..text.lines().count()).rev() {
        let shorter = drop_lines(&text, &[line]);
        attempt(&mut text, shorter);
    }
    let mut at = text.find('\n').unwrap_or_default();
    while at < text.len() {
        let cuts: Vec<String> =
            stretches(&text, at).iter().rev().map(|&end| [&text[..at], &text[end..]].concat()).collect();
        if !cuts.into_iter().any(|shorter| attempt(&mut text, shorter)) {
            at += text[at..].chars().next().map_or(1, char::len_utf8);
        }
    }
    (text, message)
}

/// Where the stretches end that begin at `at`, between two tokens, and hold a few whole brackets or words.
fn stretches(text: &str, at: usize) -> Vec<usize> {
    let line = text[..at].rsplit('\n').next().unwrap_or_default();
    let begins = text[at..].starts_with(',') || text[..at].ends_with([' ', '(', '{', '[']);
    let (mut ends, mut depth) = (Vec::new(), 0);
    if !begins || text[at..].starts_with(' ') || line.contains("//") {
        return ends;
    }
    for (len, character) in text[at..].char_indices().skip_while(|&(_, first)| first == ',') {
        let is_closing = ")}]".contains(character);
        if depth == 0 && len > 0 && (is_closing || " ,;>\n".contains(character)) {
            ends.push(at + len);
        }
        if depth == 0 && (is_closing || character == '\n') || ends.len() == 16 {
            break;
        }
        depth += i32::from("({[".contains(character)) - i32::from(is_closing);
    }
    ends
}
