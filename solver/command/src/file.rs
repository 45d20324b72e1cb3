//! Finds the rules in a file, and reads them as rustc would hand them to the macro.

use std::fs;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use proc_macro2::TokenStream;
use solver_compiler::diagnostic::Diagnostic;
use solver_compiler::span::Span;
use solver_compiler::tokens::{self, Bracket, Origins, Source, Token, TokenKind};
use solver_model::attribute::Meta;
use unicode_normalization::UnicodeNormalization;

use crate::report::{LintLevels, Reporter};
use crate::{FAILED, Stopped};

const MAX_BYTES: u64 = 16 << 20;

/// The calls of `puzzle!` in a file.
pub struct File {
    pub calls: Vec<Call>,
    /// The first call that is left out, because it stands inside a `macro_rules!`.
    in_macro: Option<Range<usize>>,
}

pub struct Call {
    pub source: Source,
    pub origins: Origins,
    pub around: Surroundings,
}

#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    /// What the attributes around a call say of its warnings.
    pub levels: LintLevels,
    pub is_function: bool,
}

impl File {
    pub fn read(path: &Path, reporter: &Reporter) -> Result<Self, Stopped> {
        let text = read_text(path)
            .map_err(|error| reporter.fail(&format!("cannot read {}: {error}", path.display()), None))?;
        let file = Self::parse(reporter.show(text), path).map_err(|(range, error)| {
            reporter.report(&error, Some(range));
            reporter.refusal()
        })?;
        if file.calls.is_empty() {
            file.require_all(reporter)?;
            let help =
                "write them as `mod name { state { … } moves { … } start …; Try { … } }`, alone or in `puzzle! { … }`";
            reporter.report(
                &Diagnostic::error(Span::default(), format!("{} has no rules", path.display())).help(help),
                Some(0..0),
            );
            return Err(FAILED);
        }
        Ok(file)
    }

    /// Stops if the file has rules that cannot be read.
    pub fn require_all(&self, reporter: &Reporter) -> Result<(), Stopped> {
        let Some(range) = self.in_macro.clone() else { return Ok(()) };
        let error = Diagnostic::error(
            Span::default(),
            "these rules stand inside a `macro_rules!`, which only rustc can expand",
        );
        let help =
            "write them outside it, with a `variant` for each case, or give `--module` the name of another module";
        reporter.report(&error.help(help), Some(range));
        Err(FAILED)
    }

    /// `text` is as [`normalized`] gives it.
    pub fn parse(text: &str, path: &Path) -> Result<Self, (Range<usize>, Diagnostic)> {
        let stream: TokenStream = text.parse().map_err(|error| lexing_error(text, &error))?;
        let (whole, origins) = tokens::read(stream.clone());
        let (found, in_macro) = find_calls(whole.tokens());
        let mut calls: Vec<_> = found.into_iter().map(|(inside, around)| (origins.tokens(inside), around)).collect();
        if calls.is_empty() && in_macro.is_none() && looks_like_rules(whole.tokens()) {
            calls.push((stream, Surroundings::default()));
        }
        let call = |(stream, around)| {
            let (mut source, origins) = tokens::read(stream);
            source.folder = folder(path);
            // rustc composes the accents of a name.
            let words = source.tokens.iter_mut().filter(|token| token.kind == TokenKind::Word);
            words.for_each(|word| word.text = word.text.nfc().collect());
            Call { source, origins, around }
        };
        Ok(Self {
            calls: calls.into_iter().map(call).collect(),
            in_macro: in_macro.map(|it| origins.span(it).byte_range()),
        })
    }

    /// The files that its `levels` items name.
    pub fn level_files(&self) -> Vec<PathBuf> {
        let named = |source: &Source, pair: &[Token]| match &pair[1].kind {
            TokenKind::Text(path) if pair[0].word() == Some("levels") => Some(source.folder.join(path)),
            _ => None,
        };
        self.calls
            .iter()
            .flat_map(|call| call.source.tokens.windows(2).filter_map(|pair| named(&call.source, pair)))
            .collect()
    }
}

pub fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if fs::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it has more than {} MiB", MAX_BYTES >> 20)));
    }
    // UTF-16 with no byte order mark passes for UTF-8 that is full of zeros.
    let flaw =
        str::from_utf8(&bytes).err().map(|error| error.valid_up_to()).or(bytes.iter().take(2).position(|&it| it == 0));
    let Some(at) = flaw else { return Ok(String::from_utf8_lossy(&bytes).into()) };
    let line = 1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
    Err(io::Error::other(format!("line {line} is not UTF-8; save the file in that encoding")))
}

/// `text` as rustc lexes it: with no byte order mark, and with a line feed for each CRLF.
pub fn normalized(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n")
}

/// Where the paths of levels lead from: the nearest folder above `file` that has a `Cargo.toml`, or else its own.
fn folder(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_else(|_| file.into());
    let own = file.parent().unwrap_or(&file);
    let own = own.canonicalize().unwrap_or_else(|_| own.into());
    own.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).unwrap_or(&own).into()
}

/// The inside of each call, and the first that is within a `macro_rules!`.
fn find_calls(tokens: &[Token]) -> (Vec<(Span, Surroundings)>, Option<Span>) {
    let (mut calls, mut in_macro, mut macro_end) = (Vec::new(), None, 0);
    // For each open bracket, the surroundings of all in it and those of the item in hand.
    let mut open = vec![(Surroundings::default(), Surroundings::default())];
    let text = |at: usize| tokens.get(at).map_or("", |token| &token.text);
    let close = |at: usize| if let TokenKind::Open(_, close) = tokens.get(at)?.kind { Some(close) } else { None };
    let mut at = 0;
    while at < tokens.len() {
        let (all, item) = open.last_mut().expect("brackets are balanced");
        let is_inner = text(at + 1) == "!";
        match (text(at), close(at + 1 + usize::from(is_inner))) {
            ("#", Some(last)) => {
                item.levels.set(&Meta::all(tokens, Span { first: at as u32, last }), tokens);
                *all = if is_inner { *item } else { *all };
                at = last as usize;
            }
            ("puzzle", Some(_)) if is_inner && at < macro_end => in_macro = in_macro.or(Some(Span::token(at))),
            ("puzzle", Some(last)) if is_inner => {
                calls.extend((last > at as u32 + 3).then_some((Span { first: at as u32 + 3, last: last - 1 }, *item)));
                (at, *item) = (last as usize, *all);
            }
            ("macro_rules", _) if is_inner => macro_end = macro_end.max(close(at + 3).unwrap_or(0) as usize),
            ("fn", _) => item.is_function = true,
            (";", _) => *item = *all,
            _ if close(at).is_some() => {
                let inside = (*item, *item);
                *item = if text(at) == "{" { *all } else { *item };
                open.push(inside);
            }
            _ if tokens[at].kind == TokenKind::Close => _ = open.pop(),
            _ => {}
        }
        at += 1;
    }
    (calls, in_macro)
}

/// Whether a file with no call has any of the items that all rules need.
fn looks_like_rules(tokens: &[Token]) -> bool {
    let is_item = |three: &[Token]| {
        matches!(three[1].word(), Some("state" | "moves" | "Try"))
            && matches!(three[2].kind, TokenKind::Open(Bracket::Curly, _))
            && matches!(&*three[0].text, "{" | "}" | ";" | "]")
    };
    tokens.windows(3).any(is_item)
}

/// The lexer says only where it stopped.
fn lexing_error(text: &str, error: &proc_macro2::LexError) -> (Range<usize>, Diagnostic) {
    let at = error.span().byte_range().start.min(text.len());
    let (before, rest) = text.split_at(at);
    let culprit = rest.chars().next().unwrap_or(' ');
    let error = |message: &str| Diagnostic::error(Span::default(), message);
    let error = match culprit {
        '(' | '[' | '{' => error(&format!("this `{culprit}` is never closed")),
        ')' | ']' | '}' => match before.parse::<TokenStream>() {
            Ok(_) => error(&format!("this `{culprit}` closes nothing")),
            Err(open) => {
                let (bracket, line) = (&text[open.span().byte_range().start..][..1], open.span().start().line);
                error(&format!("this `{culprit}` does not match the `{bracket}` on line {line}"))
            }
        },
        '"' => error("this string is never closed, or has an escape that Rust lacks"),
        '\'' if before.ends_with(char::is_alphanumeric) => {
            error("a name has no prime").help("in a claim about steps, `next.x` is the field `x` after the step")
        }
        '\'' => error("this `'` does not hold one character").help("several characters go in double quotes"),
        '/' => error("this comment is never closed"),
        '‘' | '’' | '“' | '”' => error(&format!("`{culprit}` is a curly quote")).help("type `\"` or `'`"),
        _ => error(&format!("Rust has no token that begins like this, with `{}`", culprit.escape_debug())),
    };
    (at..(at + culprit.len_utf8()).min(text.len()), error)
}
