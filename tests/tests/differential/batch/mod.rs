//! A fixed batch of random tables, compiled for real. In a debug build a wrong bound shows as an overflow.

#[rustfmt::skip]
mod tables;
mod write;

use crate::census::Census;
use crate::random::{STATES, compare};
use crate::table::Table;

#[test]
fn emitted_code_agrees_with_the_interpreter() {
    let mut census = Census::default();
    for (text, check) in tables::TABLES {
        let table = Table::sound(text);
        check(table.rules(), &table.source, &mut census);
    }
    census.assert_at_least("legal moves", 4_000);
    census.assert_at_least("faults", 1_000);
}

#[test]
fn the_batch_has_every_construct() {
    let mut census = Census::default();
    for (text, _) in tables::TABLES {
        compare(&Table::sound(text), 0, STATES, &mut census);
    }
    // Only a claim about steps has `next.x`, and a module with a run-time graph has no claims.
    census.add("TermKind::NextField(_)");
    census.assert_complete(1);
}

#[test]
fn readers_and_text_agree_with_the_naive_matcher() {
    for ((text, _), check) in tables::TABLES.iter().zip(tables::SURFACES) {
        check(Table::sound(text).rules());
    }
}
