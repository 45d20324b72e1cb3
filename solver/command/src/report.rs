//! Shows errors and warnings as rustc does: beside their source, or as JSON.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::ArgMatches;
use serde_json::{Value, json};
use solver_compiler::Compilation;
use solver_compiler::diagnostic::{Diagnostic, Severity};
use solver_compiler::span::Span;
use solver_compiler::tokens::Token;
use solver_model::attribute::Meta;

use crate::arguments::wants_page;
use crate::file::normalized;
use crate::{FAILED, REFUSED, Stopped};

pub struct Reporter {
    name: String,
    /// The file as it was saved, and as it was lexed.
    texts: OnceLock<(String, String)>,
    /// Whether mistakes are what the command is to find.
    pub judges: bool,
    /// Whether diagnostics are JSON, for an editor.
    is_for_editor: bool,
    /// Whether the output is that, or a page, so that lines for people go to standard error.
    says_aside: bool,
    /// Whether the command was to print one JSON object.
    wants_json: bool,
}

impl Reporter {
    pub fn new(path: &Path, command: &str, options: &ArgMatches) -> Self {
        let is_for_editor = matches!(options.try_get_one::<String>("message-format"), Ok(Some(it)) if it == "json");
        Self {
            name: path.display().to_string(),
            texts: OnceLock::new(),
            judges: matches!(command, "check" | "expand"),
            is_for_editor,
            says_aside: is_for_editor || command == "check" && wants_page(options),
            wants_json: matches!(options.try_get_one("json"), Ok(Some(true))),
        }
    }

    /// Takes the text that diagnostics point into, and gives it as it is to be lexed.
    pub fn show(&self, text: String) -> &str {
        &self.texts.get_or_init(|| (text.clone(), normalized(&text))).1
    }

    /// The exit code after a mistake in the rules.
    pub fn refusal(&self) -> Stopped {
        if self.judges { REFUSED } else { FAILED }
    }

    /// Reports bad usage.
    pub fn fail(&self, message: &str, help: Option<String>) -> Stopped {
        self.report(&help.into_iter().fold(Diagnostic::error(Span::default(), message), Diagnostic::help), None);
        FAILED
    }

    /// Prints a line for people.
    pub fn say(&self, line: &str) {
        _ = if self.says_aside { writeln!(io::stderr(), "{line}") } else { writeln!(io::stdout(), "{line}") };
    }

    /// Reports `diagnostic` at these bytes of the lexed text.
    pub fn report(&self, diagnostic: &Diagnostic, range: Option<Range<usize>>) {
        let is_error = diagnostic.severity == Severity::Error;
        let place = range.zip(self.texts.get());
        let (level, level_name) = if is_error { (Level::ERROR, "error") } else { (Level::WARNING, "warning") };
        let snippet = place.iter().map(|(range, (_, text))| {
            Snippet::source(text).path(&self.name).annotation(AnnotationKind::Primary.span(range.clone()))
        });
        let mut details: Vec<_> =
            diagnostic.details.iter().map(|it| it.split_once(": ").unwrap_or(("note", it))).collect();
        details.sort_by_key(|&(kind, _)| kind == "help");
        let footer = details.iter().map(|&(kind, text)| {
            (if kind == "help" { Level::HELP } else { Level::NOTE }).message(text.replace(is_obeyed, "\u{fffd}"))
        });
        let group = [Group::with_title(level.primary_title(&diagnostic.message)).elements(snippet).elements(footer)];
        if self.is_for_editor {
            let message = |message: &str,
                           level: &str,
                           spans: Vec<Value>,
                           children: Vec<Value>,
                           rendered: Option<String>| {
                json!({ "message": message, "code": null, "level": level, "spans": spans, "children": children, "rendered": rendered })
            };
            let spans = place.iter().map(|(range, (saved, text))| self.json_span(range, saved, text)).collect();
            let children = details.iter().map(|(kind, text)| message(text, kind, vec![], vec![], None)).collect();
            let rendered = Renderer::plain().render(&group) + "\n\n";
            let mut object = message(&diagnostic.message, level_name, spans, children, Some(rendered));
            object["$message_type"] = "diagnostic".into();
            _ = writeln!(io::stdout(), "{object}");
        } else {
            _ = writeln!(anstream::stderr(), "{}\n", Renderer::styled().render(&group));
        }
        // Only the first error is the command's one object.
        static ANSWERED: OnceLock<()> = OnceLock::new();
        if self.wants_json && is_error && ANSWERED.set(()).is_ok() {
            _ = writeln!(io::stdout(), "{}", json!({ "status": "error", "message": diagnostic.message }));
        }
    }

    fn json_span(&self, range: &Range<usize>, saved: &str, text: &str) -> Value {
        let [(byte_start, line_start, column_start), (byte_end, line_end, column_end)] =
            [range.start, range.end].map(|at| {
                let (lines, before) =
                    (text[..at].matches('\n').count(), text[..at].rsplit('\n').next().unwrap_or_default());
                let line_at = match lines {
                    0 => saved.len() - saved.strip_prefix('\u{feff}').unwrap_or(saved).len(),
                    _ => saved.split_inclusive('\n').take(lines).map(str::len).sum(),
                };
                (line_at + before.len(), lines + 1, before.chars().count() + 1)
            });
        let lines =
            text.split('\n').zip(1..).skip(line_start - 1).take(line_end + 1 - line_start).map(|(line, number)| {
                let start = if number == line_start { column_start } else { 1 };
                let end = if number == line_end { column_end } else { line.chars().count() + 1 };
                json!({ "text": line, "highlight_start": start, "highlight_end": end })
            });
        json!({
            "file_name": self.name, "byte_start": byte_start, "byte_end": byte_end,
            "line_start": line_start, "line_end": line_end, "column_start": column_start, "column_end": column_end,
            "is_primary": true, "text": lines.collect::<Vec<_>>(), "label": null,
            "suggested_replacement": null, "suggestion_applicability": null, "expansion": null,
        })
    }
}

/// Reports a failure that has nothing to do with the rules.
pub fn fail(message: &str) -> Stopped {
    _ = writeln!(
        anstream::stderr(),
        "{}",
        Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))])
    );
    FAILED
}

/// Whether a terminal would take it for an order.
fn is_obeyed(character: char) -> bool {
    character.is_control() && character != '\n'
}

/// The diagnostics of one call, and where each of its tokens lies.
pub struct Places<'a> {
    reporter: &'a Reporter,
    ranges: Vec<Range<usize>>,
    /// The code that sets a level for warnings, the outer first, and the levels there.
    scopes: Vec<(Span, LintLevels)>,
}

impl<'a> Places<'a> {
    pub fn new(reporter: &'a Reporter, compilation: &Compilation, around: LintLevels) -> Self {
        let tokens = compilation.source.tokens();
        let ranges = (0..tokens.len()).map(|at| compilation.origins.span(Span::token(at)).byte_range()).collect();
        let mut places = Self { reporter, ranges, scopes: vec![(Span { first: 0, last: u32::MAX }, around)] };
        for scope in &compilation.lint_scopes {
            let mut levels = places.levels(scope.span);
            levels.set(&scope.attributes, tokens);
            places.scopes.push((scope.span, levels));
        }
        places
    }

    /// The line on which `span` begins.
    pub fn line(&self, span: Span) -> u32 {
        let (text, at) =
            (self.reporter.texts.get().map_or("", |texts| &texts.1), self.ranges[span.first as usize].start);
        1 + text[..at].matches('\n').count() as u32
    }

    fn levels(&self, span: Span) -> LintLevels {
        self.scopes.iter().rfind(|(scope, _)| scope.contains(span)).map(|scope| scope.1).unwrap_or_default()
    }

    /// Reports `diagnostics`, but for the warnings that are allowed. Gives whether any is an error, or is denied.
    pub fn report<'d>(&self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>) -> bool {
        let mut diagnostics = Vec::from_iter(diagnostics);
        // A warning may only follow from an error, so rustc shows none until those are mended.
        let mut has_error = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        diagnostics.retain(|diagnostic| !has_error || diagnostic.severity == Severity::Error);
        for diagnostic in diagnostics {
            let severity = match diagnostic.severity {
                Severity::Error => Severity::Error,
                Severity::Warning => match self.levels(diagnostic.span) {
                    LintLevels { own: LintLevel::Warn, warnings: level } | LintLevels { own: level, .. } => match level
                    {
                        LintLevel::Allow => continue,
                        LintLevel::Warn => Severity::Warning,
                        LintLevel::Deny => Severity::Error,
                    },
                },
            };
            has_error |= severity == Severity::Error;
            let range = |token: u32| self.ranges.get(token as usize).or(self.ranges.last());
            let range =
                range(diagnostic.span.first).zip(range(diagnostic.span.last)).map(|(from, to)| from.start..to.end);
            self.reporter.report(&Diagnostic { severity, ..diagnostic.clone() }, range);
        }
        has_error
    }
}

#[derive(Clone, Copy, Default)]
enum LintLevel {
    Allow,
    #[default]
    Warn,
    Deny,
}

/// The level of the macro's warnings, and that of all warnings.
#[derive(Clone, Copy, Default)]
pub struct LintLevels {
    own: LintLevel,
    warnings: LintLevel,
}

impl LintLevels {
    /// Follows `attributes`. There is no configuration to judge a `cfg_attr` by, so those are passed over.
    pub fn set(&mut self, attributes: &[Meta], tokens: &[Token]) {
        for meta in attributes.iter().filter(|meta| meta.conditions.is_empty()) {
            for (lint, _) in meta.own_lints(tokens) {
                *(if lint == "warnings" { &mut self.warnings } else { &mut self.own }) = match meta.name(tokens) {
                    "allow" | "expect" => LintLevel::Allow,
                    "warn" => LintLevel::Warn,
                    _ => LintLevel::Deny,
                };
            }
        }
    }
}
