//! The derives that a generated type cannot take.

use solver_model::attribute::Meta;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Attributes;

use super::Parser;

const SUPPLIED: [&str; 9] = ["Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Debug", "Display"];

/// The common derives that build or change a struct from its fields, here the packed words.
const UNCHECKED: [&str; 16] = [
    "Default",
    "SmartDefault",
    "Arbitrary",
    "Zeroable",
    "Pod",
    "AnyBitPattern",
    "FromBytes",
    "FromZeros",
    "Decode",
    "BorshDeserialize",
    "From",
    "Constructor",
    "new",
    "AsMut",
    "DerefMut",
    "IndexMut",
];

impl Parser<'_> {
    /// Reports each derive that the item with this `keyword` cannot take. One that rustc would refuse too is left out.
    pub(super) fn check_derives(&mut self, keyword: &str, attributes: &mut Attributes) {
        let tokens = self.tokens;
        let keyword = if keyword == "events" { "moves" } else { keyword };
        attributes.passed.retain(|&attribute| {
            let mut is_harmless = true;
            let derives = Meta::all(tokens, attribute).into_iter().filter(|meta| meta.name(tokens) == "derive");
            for path in derives.flat_map(|meta| meta.arguments(tokens)) {
                let name = tokens[path.last as usize].text.as_str();
                let Some((problem, help)) = objection(keyword, name) else { continue };
                self.diagnostics.push(Diagnostic::error(path, format!("`{name}` {problem}")).help(help));
                is_harmless &= (keyword, name) == ("state", "Default");
            }
            is_harmless
        });
    }
}

fn objection(keyword: &str, derive: &str) -> Option<(&'static str, &'static str)> {
    Some(match (keyword, derive) {
        ("state" | "moves" | "type", _) if SUPPLIED.contains(&derive) => ("is implemented already", "remove it"),
        ("state" | "moves", "FromStr") => ("is implemented already", "remove it"),
        ("state" | "moves", "Serialize" | "Deserialize") => (
            "comes with the feature `serde`, and cannot be derived",
            "remove it, and give `refal-solver` `features = [\"serde\"]` in Cargo.toml",
        ),
        ("state" | "type", "Default") => (
            "cannot be derived, since it would not know which value to give",
            "write `impl Default` outside the macro; for `State` it can give `START`",
        ),
        ("state", _) if UNCHECKED.contains(&derive) => (
            "cannot be derived, since it could make a state that is not of its type",
            "implement it outside the macro, with `State::new`",
        ),
        _ => return None,
    })
}
