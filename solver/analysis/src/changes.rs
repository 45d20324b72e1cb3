//! Says what a move changed in a value, from the value's text: `msgs +(Ack 1)`, `promised[1]: 0 → 1`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A sequence or a record whose text is no longer than this is shown whole.
const SHORT: usize = 16;

/// Adds to `changes` how the part called `name` went from `old` to `new`.
pub(crate) fn describe(name: &str, old: &str, new: &str, changes: &mut Vec<String>) {
    if old == new {
        return;
    }
    let (before, after) = (members(old), members(new));
    let is_long = old.len().max(new.len()) > SHORT;
    if old.starts_with('{') && new.starts_with('{') {
        changes.push(format!("{name}{}{}", lacking(" -", &before, &after), lacking(" +", &after, &before)));
    } else if !is_long || !old.starts_with('(') || !new.starts_with('(') {
        changes.push(format!("{name}: {old} → {new}"));
    } else if before.len() == after.len() {
        for (place, (old, new)) in before.iter().zip(&after).enumerate() {
            describe(&format!("{name}[{place}]"), old, new, changes);
        }
    } else {
        let head = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
        let (before, after) = (&before[head..], &after[head..]);
        let tail = before.iter().rev().zip(after.iter().rev()).take_while(|(old, new)| old == new).count();
        let (lost, gained) = (&before[..before.len() - tail], &after[..after.len() - tail]);
        changes.push(format!("{name}[{head}]{}{}", lacking(" -", lost, &[]), lacking(" +", gained, &[])));
    }
}

/// Each copy of a member of `all` that `others` lack, after `sign`.
fn lacking(sign: &str, all: &[String], others: &[String]) -> String {
    let (mut others, mut text) = (others.to_vec(), String::new());
    for member in all {
        match others.iter().position(|other| other == member) {
            Some(place) => _ = others.remove(place),
            None => text = text + sign + member,
        }
    }
    text
}

/// The text of each term inside a bracket. A string gives its characters.
fn members(bracket: &str) -> Vec<String> {
    let Some(inside) = bracket.strip_prefix(['(', '{']).and_then(|rest| rest.strip_suffix([')', '}'])) else {
        return Vec::new();
    };
    let (mut members, mut member, mut depth, mut quote) = (Vec::new(), String::new(), 0, None);
    let mut rest = inside;
    while let Some(character) = rest.chars().next() {
        let length = match character {
            '\\' if rest.starts_with("\\u") => rest.find('}').map_or(rest.len(), |end| end + 1),
            '\\' => 2,
            _ => character.len_utf8(),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        let is_in_own_string = depth == 0 && (quote == Some('"') || quote.is_none() && character == '"');
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '{') => depth += 1,
            (None, ')' | '}') => depth -= 1,
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        if is_in_own_string {
            members.extend((character != '"').then(|| format!("'{piece}'")));
        } else if (character, depth, quote) == (' ', 0, None) {
            members.push(core::mem::take(&mut member));
        } else {
            member += piece;
        }
    }
    members.extend((!member.is_empty()).then_some(member));
    members
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_changed_is_named() {
        for (old, new, expected) in [
            ("{(A 1) (A 1) B}", "{(A 1) B (C {2 3})}", "x -(A 1) +(C {2 3})"),
            ("(0 0 0 0 0 0 0 0 0 0)", "(0 1 0 0 0 0 0 0 0 -2)", "x[1]: 0 → 1, x[9]: 0 → -2"),
            ("({0 1} {} (S 0) Idle)", "({0 1} {2} (E 0) Idle)", "x[1] +2, x[2]: (S 0) → (E 0)"),
            ("(Ping Pong Ping Pong)", "(Pong Ping Pong)", "x[0] -Ping"),
            ("(Ping Pong Ping Pong)", "(Ping Pong Ping Pong Ping)", "x[4] +Ping"),
            (
                r#"(("a) \"") ("\u{301}bcdefghijklmno"))"#,
                r#"(("a) \"") ("\u{301} cdefghijklmno"))"#,
                "x[1][1]: 'b' → ' '",
            ),
            ("{(' ' 1) (')' 2)}", "{(')' 2)}", "x -(' ' 1)"),
            ("Idle", "(Serving ReqS 1 2 3)", "x: Idle → (Serving ReqS 1 2 3)"),
        ] {
            let mut changes = Vec::new();
            describe("x", old, new, &mut changes);
            assert_eq!(changes.join(", "), expected);
        }
    }
}
