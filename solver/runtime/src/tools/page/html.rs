//! A listing as one web page.
//!
//! The user's text is only ever in the page's data, which is JSON with no `<` in it, and the script sets it as text.
//! The data lies in columns, which take a quarter of the room of objects and load faster; `assets/graph.js` reads them.

use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::vec;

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
    include_str!("assets/board.js"),
    include_str!("assets/values.js"),
    include_str!("assets/fields.js"),
    include_str!("assets/layout.js"),
    include_str!("assets/map.js"),
    include_str!("assets/panels.js"),
    include_str!("assets/main.js"),
);

/// What `check` found.
pub struct Verdict<'a> {
    pub holds: bool,
    /// A headline, and then any details.
    pub text: &'a str,
    pub run: &'a Run,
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
    let verdict = verdict.map(|&Verdict { holds, text, run }| {
        Json::Object(vec![
            ("holds", Json::Bool(holds)),
            ("text", Json::text(text)),
            ("states", listing.run.iter().copied().collect()),
            ("moves", run.moves.iter().copied().map(number).collect()),
            ("loop_start", run.loop_start.into()),
        ])
    });
    let mut members = summary(listing);
    members.extend([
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
