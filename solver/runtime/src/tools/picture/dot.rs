//! A picture in Graphviz's DOT language.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter, Write};
use core::slice;

use super::{ARROW_COLOUR, Picture, SOLUTION_COLOUR, Style, TEXT_COLOUR};

pub struct Dot<'a>(pub &'a Picture);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Picture { title, boxes, arrows, .. } = self.0;
        let (fill, outline) = Style::Plain.colours();
        writeln!(f, "digraph {{")?;
        writeln!(
            f,
            r#"  graph [label={}, labelloc=t, fontname="sans-serif"]"#,
            Quoted::centred(slice::from_ref(title))
        )?;
        write!(f, r#"  node [shape=box, style="rounded,filled", fillcolor="{fill}", color="{outline}", "#)?;
        writeln!(f, r#"fontname="monospace", fontsize=12, fontcolor="{TEXT_COLOUR}"]"#)?;
        writeln!(f, r#"  edge [color="{ARROW_COLOUR}", fontname="monospace", fontsize=11]"#)?;
        for (number, state) in boxes.iter().enumerate() {
            write!(f, "  s{number} [label={}", Quoted { lines: &state.lines, is_flush_left: state.is_board })?;
            if state.style != Style::Plain {
                let (fill, outline) = state.style.colours();
                write!(f, r#", fillcolor="{fill}", color="{outline}""#)?;
            }
            let border = if state.is_goal { ", peripheries=2" } else { "" };
            let dashes = if state.is_cut { r#", style="rounded,filled,dashed""# } else { "" };
            writeln!(f, "{border}{dashes}]")?;
        }
        for arrow in arrows {
            // An arrow to an earlier state is written backwards, so that rows are distances from the start.
            let backwards = arrow.to < arrow.from && !arrow.in_solution;
            let (tail, head) = if backwards { (arrow.to, arrow.from) } else { (arrow.from, arrow.to) };
            let padded: Vec<_> = arrow.lines.iter().map(|line| format!(" {line} ")).collect();
            write!(f, "  s{tail} -> s{head} [label={}", Quoted::centred(&padded))?;
            if arrow.two_way || backwards {
                write!(f, ", dir={}", if arrow.two_way { "both" } else { "back" })?;
            }
            if arrow.is_event {
                f.write_str(", style=dashed")?;
            }
            if arrow.in_solution {
                write!(f, r#", color="{SOLUTION_COLOUR}", fontcolor="{SOLUTION_COLOUR}", penwidth=2.5, weight=8"#)?;
            }
            writeln!(f, "]")?;
        }
        writeln!(f, "}}")
    }
}

/// Lines as one string, in which Graphviz finds no escape or entity of the user's.
struct Quoted<'a> {
    lines: &'a [String],
    is_flush_left: bool,
}

impl<'a> Quoted<'a> {
    const fn centred(lines: &'a [String]) -> Self {
        Self { lines, is_flush_left: false }
    }
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (place, line) in (1..).zip(self.lines) {
            let line = line.replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;");
            // Graphviz would copy these into its SVG, and XML has no such characters.
            let is_outside_xml = |character: char| character < ' ' || matches!(character, '\u{fffe}' | '\u{ffff}');
            let line = line.replace(is_outside_xml, "\u{fffd}");
            let end = match () {
                () if self.is_flush_left => r"\l",
                () if place < self.lines.len() => r"\n",
                () => "",
            };
            write!(f, "{line}{end}")?;
        }
        f.write_char('"')
    }
}
