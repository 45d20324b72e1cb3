//! A picture as a Mermaid flowchart.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter, Write};

use super::{Picture, SOLUTION_COLOUR, Style, TEXT_COLOUR};

const CLASSES: [(Style, &str); 5] = [
    (Style::Plain, "plain"),
    (Style::Solution, "solution"),
    (Style::Root, "origin"),
    (Style::Goal, "goal"),
    (Style::DeadEnd, "dead"),
];

/// Mermaid's `maxTextSize`, in UTF-16 units. A diagram cannot raise it.
const MAX_TEXT: usize = 50_000;
/// The characters that each label may keep, in the order tried.
const LABEL_LENGTHS: [usize; 10] = [usize::MAX, 240, 160, 120, 80, 60, 40, 24, 12, 6];

/// The text with the longest labels that Mermaid takes, or with whole ones if none are short enough.
pub fn render(picture: &Picture) -> String {
    let text = |label_length| Mermaid { picture, label_length }.to_string();
    let fits = |text: &String| text.encode_utf16().count() <= MAX_TEXT;
    LABEL_LENGTHS.into_iter().map(text).find(fits).unwrap_or_else(|| text(usize::MAX))
}

struct Mermaid<'a> {
    picture: &'a Picture,
    label_length: usize,
}

impl Mermaid<'_> {
    fn label(&self, lines: &[String]) -> Quoted {
        let mut text: Vec<char> = lines.join("\n").chars().collect();
        if text.len() > self.label_length {
            text.splice(self.label_length / 2..text.len() - self.label_length / 2, ['…']);
        }
        Quoted(String::from_iter(text))
    }
}

impl Display for Mermaid<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Picture { title, boxes, arrows, .. } = self.picture;
        // A title is an identifier and words of ours, so it has nothing to escape.
        writeln!(f, "---\ntitle: \"{title}\"\nconfig:\n  flowchart:\n    wrappingWidth: 600\n---\nflowchart TB")?;
        for (number, state) in boxes.iter().enumerate() {
            let (open, close) = if state.is_goal { ("[[", "]]") } else { ("(", ")") };
            writeln!(f, "  s{number}{open}{}{close}", self.label(&state.lines))?;
        }
        for arrow in arrows {
            let tail = if arrow.two_way { "<" } else { "" };
            let line = match () {
                () if arrow.is_event => "-.-",
                () if arrow.in_solution => "==",
                () => "--",
            };
            writeln!(f, "  s{} {tail}{line}>|{}| s{}", arrow.from, self.label(&arrow.lines), arrow.to)?;
        }
        for (style, class) in CLASSES {
            let (fill, outline) = style.colours();
            if let Some(members) = list("s", boxes.iter().map(|state| state.style == style)) {
                writeln!(f, "  classDef {class} fill:{fill},stroke:{outline},color:{TEXT_COLOUR}")?;
                writeln!(f, "  class {members} {class}")?;
            }
        }
        if let Some(members) = list("s", boxes.iter().map(|state| state.is_cut)) {
            writeln!(f, "  classDef cut stroke-dasharray:4\n  class {members} cut")?;
        }
        if let Some(members) = list("s", boxes.iter().map(|state| state.is_board)) {
            writeln!(f, "  classDef board font-family:monospace,text-align:left\n  class {members} board")?;
        }
        if let Some(members) = list("", arrows.iter().map(|arrow| arrow.in_solution)) {
            writeln!(f, "  linkStyle {members} stroke:{SOLUTION_COLOUR}")?;
        }
        Ok(())
    }
}

/// The places of the chosen, each after `prefix`, unless there are none.
fn list(prefix: &str, chosen: impl Iterator<Item = bool>) -> Option<String> {
    let places = chosen.enumerate().filter(|&(_, chosen)| chosen);
    let names: Vec<_> = places.map(|(place, _)| [prefix, &place.to_string()].concat()).collect();
    (!names.is_empty()).then(|| names.join(","))
}

/// A label. Mermaid reads HTML, Markdown, formulas and icons in one, and joins spaces, so all punctuation but the
/// plainest is written by its code.
struct Quoted(String);

impl Display for Quoted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (at, character) in self.0.char_indices() {
            let (before, after) = (&self.0[..at], &self.0[at + character.len_utf8()..]);
            match character {
                '\n' => f.write_str("<br>")?,
                ' ' if before.is_empty() || before.ends_with([' ', '\n']) => f.write_str("#nbsp;")?,
                // Any line with `direction LR` in it is taken for that statement.
                _ if character.is_whitespace() && before.ends_with("direction") => write!(f, "#{};", character as u32)?,
                // These begin Mermaid's own placeholders, which it replaces even in the finished drawing.
                '¶' | 'ﬂ' => write!(f, "{character}#8288;")?,
                // It finds a formula between `$$` and `$$` even if they are written by their codes.
                '$' if after.starts_with('$') => f.write_str("#36;#8288;")?,
                '"' => f.write_str("#quot;")?,
                '(' | ')' | '{' | '}' | ',' | '\'' => f.write_char(character)?,
                // Boards are full of these, and in a run they mean nothing.
                '#' | '.' if after.starts_with(['#', '.']) => f.write_char(character)?,
                _ if character.is_ascii_punctuation() => write!(f, "#{};", character as u32)?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}
