//! A listing as one web page.
//!
//! The user's text is only ever in the page's data, which is JSON with no `<` in it, and the script sets it as text.
//! The data lies in columns, which take a quarter of the room of objects and load faster; `assets/graph.js` reads them.

use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{iter, vec};

use solver_core::grid::{Argument, Grid, Layer};

use super::export::summary;
use super::listing::{Entry, Listing, StateId, TextId};
use crate::Fault;
use crate::puzzle::Prospect;
use crate::tools::json::Json;
use crate::tools::view::Run;

const MARKUP: &str = include_str!("assets/page.html");
const STYLE: &str = concat!(
    include_str!("assets/frame.css"),
    include_str!("assets/state.css"),
    include_str!("assets/moves.css"),
    include_str!("assets/map.css"),
    include_str!("assets/phone.css"),
);
/// These share one scope.
const SCRIPT: &str = concat!(
    include_str!("assets/elements.js"),
    include_str!("assets/graph.js"),
    include_str!("assets/game.js"),
    include_str!("assets/saves.js"),
    include_str!("assets/layers.js"),
    include_str!("assets/places.js"),
    include_str!("assets/board.js"),
    include_str!("assets/clicks.js"),
    include_str!("assets/values.js"),
    include_str!("assets/fields.js"),
    include_str!("assets/layout.js"),
    include_str!("assets/map.js"),
    include_str!("assets/panels.js"),
    include_str!("assets/headings.js"),
    include_str!("assets/main.js"),
);

/// What `check` found.
pub struct Verdict<'a> {
    /// The whole report.
    pub text: &'a str,
    /// None if every claim holds.
    pub failures: &'a [Run],
    /// The claims that were neither proved nor refuted.
    pub unchecked: &'a [String],
}

pub fn write_html(listing: &Listing, verdict: Option<&Verdict<'_>>, out: &mut dyn Write) -> io::Result<()> {
    let markup = MARKUP.replace("/* style */", STYLE).replace("/* script */", SCRIPT);
    let (before, after) = markup.split_once("/* data */").expect("the page has a place for its data");
    write!(out, "{before}{}{after}", data(listing, verdict).to_string().replace('<', "\\u003c"))
}

fn data(listing: &Listing, verdict: Option<&Verdict<'_>>) -> Json {
    let states = || listing.entries.iter();
    let edges = || states().flat_map(|entry| &entry.edges);
    let text_ids = |ids: fn(&Entry) -> &[TextId]| states().flat_map(ids).map(|id| id.0).collect();
    let distance = |entry: &Entry| match entry.prospect {
        Prospect::Unknown => Json::Null,
        Prospect::DeadEnd => Json::Bool(false),
        Prospect::Winnable { distance, .. } => Json::count(distance),
    };
    // The page numbers only the moves that are listed.
    let moves: Vec<_> = listing.move_names.keys().copied().collect();
    let number = |mv| moves.partition_point(|&other| other < mv);
    let hint =
        |entry: &Entry| if let Prospect::Winnable { hint, .. } = entry.prospect { hint.map(number) } else { None };
    let fault = |(id, fault): &(StateId, Fault)| Json::List(vec![(*id).into(), Json::Text(fault.to_string())]);
    let failure = |(run, states): (&Run, &Vec<StateId>)| {
        Json::Object(vec![
            ("text", Json::text(&run.text)),
            ("claim", run.claim.as_deref().map(Json::text).into()),
            ("level", run.level.as_deref().map(Json::text).into()),
            ("states", states.iter().copied().collect()),
            ("moves", run.moves.iter().copied().map(number).collect()),
            ("loop_start", run.loop_start.into()),
        ])
    };
    let verdict = verdict.map(|&Verdict { text, failures, unchecked }| {
        Json::Object(vec![
            ("holds", Json::Bool(failures.is_empty())),
            ("text", Json::text(text)),
            ("failures", iter::zip(failures, &listing.runs).map(failure).collect()),
            ("unchecked", unchecked.iter().map(|claim| Json::text(claim)).collect()),
        ])
    });
    let mut members = summary(listing);
    members.extend([
        ("docs", Json::text(listing.facts.docs)),
        ("goals", listing.facts.goals.iter().map(|goal| Json::from_iter(goal.map(Json::text))).collect()),
        ("grid", listing.facts.grid.map(|it| grid(it, &listing.declared_moves)).into()),
        ("unproved", states().enumerate().filter(|(_, entry)| entry.is_unproved).map(|(id, _)| id).collect()),
        ("share", listing.share().map(Json::Text).into()),
        ("verdict", verdict.into()),
        ("faults", listing.faults.iter().map(fault).collect()),
        ("field_names", listing.facts.fields.iter().map(|field| Json::text(field.owner.name())).collect()),
        ("move_names", listing.move_names.values().map(|name| Json::text(name)).collect()),
        ("first_event", number(listing.facts.first_event).into()),
        ("texts", listing.texts.iter().map(|text| Json::text(text)).collect()),
        ("fields", text_ids(|entry| &entry.fields)),
        ("row_counts", states().map(|entry| entry.rows.len()).collect()),
        ("rows", text_ids(|entry| &entry.rows)),
        ("distances", states().map(distance).collect()),
        ("hints", states().map(hint).collect()),
        ("edge_counts", states().map(|entry| entry.edges.len()).collect()),
        ("edge_moves", edges().map(|edge| number(edge.mv)).collect()),
        ("edge_targets", edges().map(|edge| edge.to).collect()),
        ("edge_costs", edges().filter(|_| listing.facts.has_cost).map(|edge| Json::count(edge.cost)).collect()),
    ]);
    Json::Object(members)
}

fn grid(&Grid { columns, rows, size, layers, legend, arguments }: &Grid<'_>, move_names: &[String]) -> Json {
    let layer = |&Layer { field, max, .. }: &Layer| {
        Json::Object(vec![("field", field.into()), ("is_single", Json::Bool(max == 1))])
    };
    let entry = |&(symbol, field): &(char, Option<usize>)| Json::List(vec![Json::Text(symbol.into()), field.into()]);
    let argument = |&Argument { name, place, is_cell }: &Argument| {
        let name = Json::text(&move_names[name]);
        Json::Object(vec![("name", name), ("place", place.into()), ("is_cell", Json::Bool(is_cell))])
    };
    Json::Object(vec![
        ("columns", columns.into()),
        ("rows", rows.into()),
        ("size", size.into()),
        ("layers", layers.iter().map(layer).collect()),
        ("legend", legend.iter().map(entry).collect()),
        ("arguments", arguments.iter().map(argument).collect()),
    ])
}
