//! A listing as JSON for other programs: an object for each state, one a line. `docs/page.md` gives the format.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::prelude::rust_2024::*;
use std::{iter, vec};

use super::listing::{Edge, Entry, Listing, StateId, TextId};
use crate::puzzle::Prospect;
use crate::tools::json::{Json, Members};
use crate::tools::view::Level;

pub fn write_json(listing: &Listing, out: &mut dyn Write) -> io::Result<()> {
    let summary = Json::Object(summary(listing)).to_string();
    write!(out, "{},\"states\":[", summary.strip_suffix('}').expect("it is an object"))?;
    for (id, (entry, depth)) in iter::zip(&listing.entries, depths(listing)).enumerate() {
        write!(out, "{}\n{}", if id == 0 { "" } else { "," }, state(listing, StateId(id), entry, depth))?;
    }
    writeln!(out, "\n]}}")
}

/// All but the states. The page has these members too.
pub fn summary(listing: &Listing) -> Members {
    let level = |(level, id): &(Level, StateId)| {
        Json::Object([level.members(), vec![("id", (*id).into())]].into_iter().flatten().collect())
    };
    let mut members = vec![
        ("puzzle", Json::text(listing.facts.name)),
        ("has_goal", Json::Bool(listing.facts.has_goal)),
        ("has_cost", Json::Bool(listing.facts.has_cost)),
        ("whole", Json::Bool(listing.is_whole)),
        ("total_states", listing.total.into()),
        ("starts", listing.starts.iter().copied().collect()),
        ("levels", listing.levels.iter().map(level).collect()),
    ];
    members.extend(Json::flag("trusts_estimate", listing.trusts_estimate));
    members
}

fn state(listing: &Listing, id: StateId, entry: &Entry, depth: Option<usize>) -> Json {
    let texts = |ids: &[TextId]| ids.iter().map(|id| listing.texts[id.0].as_str()).collect::<Vec<_>>();
    let name = |mv| Json::text(&listing.move_names[&mv]);
    let edge = |&Edge { mv, cost, to }: &Edge| {
        let mut members = vec![("move", name(mv)), ("to", to.into()), ("cost", Json::count(cost))];
        members.extend((mv >= listing.facts.first_event).then_some(("event", Json::Bool(true))));
        Json::Object(members)
    };
    let (distance, hint, dead_end) = match entry.prospect {
        Prospect::Unknown => (Json::Null, None, Json::Null),
        Prospect::DeadEnd => (Json::Null, None, Json::Bool(true)),
        Prospect::Winnable { distance, hint } => (Json::count(distance), hint.map(name), Json::Bool(false)),
    };
    let values = texts(&entry.fields);
    let fields = iter::zip(listing.facts.fields, &values)
        .map(|(field, value)| (field.owner.name(), Json::text(value)))
        .collect();
    let mut members =
        vec![("id", id.into()), ("state", Json::Text(values.join(" "))), ("fields", Json::Object(fields))];
    members.extend((!entry.rows.is_empty()).then(|| ("board", Json::Text(texts(&entry.rows).join("\n")))));
    members.extend([
        ("depth", depth.into()),
        ("goal", Json::Bool(entry.is_goal)),
        ("dead_end", dead_end),
        ("distance", distance),
        ("hint", hint.into()),
        ("edges", entry.edges.iter().map(edge).collect()),
    ]);
    members.extend(Json::flag("unproved", entry.is_unproved));
    Json::Object(members)
}

/// The fewest moves from a start or a level to each state, by way of those that are listed.
fn depths(listing: &Listing) -> Vec<Option<usize>> {
    let mut depths = vec![None; listing.entries.len()];
    let roots = listing.starts.iter().chain(listing.levels.iter().map(|level| &level.1));
    let mut queue: VecDeque<_> = roots.map(|&root| (root, 0)).collect();
    while let Some((StateId(id), depth)) = queue.pop_front() {
        if depths[id].is_none() {
            depths[id] = Some(depth);
            queue.extend(listing.entries[id].edges.iter().filter_map(|edge| Some((edge.to?, depth + 1))));
        }
    }
    depths
}

impl From<StateId> for Json {
    fn from(StateId(id): StateId) -> Self {
        id.into()
    }
}
