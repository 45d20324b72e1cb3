//! `grid`, `legend` and lines. Their words are keywords only where nothing else could stand.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Sort;
use solver_model::span::{Name, Span};
use solver_model::tokens::{Bracket, Token, TokenKind};

use super::{Formula, Parser, Term, TermKind, Terms};

const EACH_CHARACTER: &str = "write each in single quotes, with `|` between: `' ' | '-' = ;`";
const VARIABLE_FIRST: &str = "a variable goes before its cell: `s.c @ (man)`";
const EACH_MEMBER: &str = "`|` parts the layers of a group: `Solid = walls | boxes;`";

/// `grid COLUMNS x ROWS`.
#[derive(Debug)]
pub struct Grid {
    pub columns: Formula,
    pub rows: Formula,
}

#[derive(Debug)]
pub enum LegendEntry {
    /// `'a' | 'b' = layers`.
    Square(Vec<(char, Span)>, Vec<Name>),
    /// `Name = a | b`.
    Group(Name, Vec<Name>),
    /// `field: expression`.
    Value(Name, Terms),
}

/// `along DIRECTION: CELLS` or, to lay it, `along: CELLS`.
#[derive(Debug)]
pub struct Line {
    pub span: Span,
    /// How many of the state's other parts come before it.
    pub place: usize,
    pub direction: Option<Term>,
    pub cells: Vec<LineCell>,
}

/// Variables and a bracket, with `@` between. One of them is enough.
#[derive(Debug)]
pub struct LineCell {
    pub span: Span,
    /// The s-variable.
    pub number: Option<Name>,
    /// The t- or e-variable.
    pub variable: Option<(Sort, Name)>,
    pub tests: Option<Vec<LayerTest>>,
}

/// `a`, `!a` or `a | b` in a cell's bracket.
#[derive(Debug)]
pub struct LayerTest {
    pub span: Span,
    pub is_negated: bool,
    pub names: Vec<Name>,
}

/// Whether a `state` among `tokens` has a field called `along`.
pub(super) fn has_field_along(tokens: &[Token]) -> bool {
    let mut depth = None;
    for pair in tokens.windows(2) {
        depth = match (depth, &pair[0].kind) {
            (None, _) => (pair[0].text == "state" && pair[1].text == "{").then_some(0),
            (Some(1), TokenKind::Close) => None,
            (Some(depth), TokenKind::Close) => Some(depth - 1),
            (Some(depth), TokenKind::Open(..)) => Some(depth + 1),
            (Some(1), _) if pair[0].word() == Some("along") && pair[1].text == ":" => return true,
            _ => depth,
        };
    }
    false
}

/// Whether `tokens` have a `grid` item: an item begins with that word, and no bracket or mark follows it.
pub(super) fn has_grid(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|three| {
        let begins_item = matches!(&*three[0].text, "{" | "}" | ";" | "]");
        begins_item && three[1].word() == Some("grid") && three[2].text.starts_with(char::is_alphanumeric)
    })
}

impl Term {
    pub fn has_line(&self) -> bool {
        matches!(self.kind, TermKind::Lined(..))
    }
}

impl Parser<'_> {
    /// `grid` or `legend`, if that item begins here, and not a function of its name.
    pub(super) fn grid_keyword(&mut self) -> Option<&'static str> {
        let keyword = ["grid", "legend"].into_iter().find(|&word| self.keyword(0) == Some(word));
        keyword.filter(|_| !self.starts_signature())
    }

    /// What follows `grid`.
    pub(super) fn grid(&mut self) -> Option<Grid> {
        let help = "write the columns and then the rows, with a space on each side of the `x`: `grid 8 x 6;`";
        if let Some(Token { kind: TokenKind::Invalid(_), text }) = self.peek(0).filter(|it| it.text.contains('x')) {
            return self.fail(Diagnostic::error(self.here(), format!("Rust reads `{text}` as one token")).help(help));
        }
        if self.at_end() || self.is(";") || self.is("=") || self.is(":") || self.bracket(0) == Some(Bracket::Curly) {
            return self.expected_with("the number of columns", |error| error.help(help));
        }
        let columns = self.bound()?;
        if !self.eat_keyword("x") {
            return self.expected_with("`x`", |error| error.help(help));
        }
        Some(Grid { columns, rows: self.bound()? })
    }

    /// What follows `legend`. An entry with a mistake leaves no legend.
    pub(super) fn legend(&mut self) -> Option<Option<Vec<LegendEntry>>> {
        self.braces(|parser| {
            let mut entries = Vec::new();
            while !parser.at_end() {
                if !parser.eat(";") {
                    let leading = parser.leading();
                    parser.plain(leading);
                    entries.push(parser.legend_entry());
                    parser.skip_until(|at| at.is(";"));
                }
            }
            Some(entries.into_iter().collect())
        })
    }

    fn legend_entry(&mut self) -> Option<LegendEntry> {
        let entry = if self.keyword(0).is_none() {
            let characters = self.alternatives_of(Self::legend_character)?;
            self.legend_equals(match self.kind() {
                Some(TokenKind::Character(_) | TokenKind::Punctuation(',')) => EACH_CHARACTER,
                _ if self.is("..") => "a legend has no ranges: write each character, with `|` between",
                _ => "write `'#' = walls;`, or `'.' = ;` for a square with nothing on it",
            })?;
            let mut layers = Vec::new();
            while self.keyword(0).is_some_and(|word| word != "_") && !self.ends_legend_entry() {
                layers.push(self.name("a layer")?);
            }
            if !self.ends_legend_entry() {
                let help = match layers[..] {
                    _ if self.is("!") => "a square is in just the layers that it names: leave this one out",
                    [] => "name its layers with no brackets, `'*' = boxes targets;`, or none of them: `'-' = ;`",
                    _ => "a square is in all of its layers, so spaces part them: `'*' = boxes targets;`",
                };
                return self.expected_with("a layer or `;`", |error| error.help(help));
            }
            LegendEntry::Square(characters, layers)
        } else {
            let name = self.name("a character, a group or a field")?;
            if self.eat(":") {
                LegendEntry::Value(name, self.terms()?)
            } else {
                self.legend_equals("an entry is `'#' = walls;`, `Solid = walls | boxes;` or `field: value;`")?;
                let has_brackets = self.bracket(0).is_some() && self.holds(|at| at.is("|"));
                if self.keyword(0).is_none() && !self.is("!") && !has_brackets {
                    let help = format!("write `'#' = {0};` for a character, or `{0}: …;` for a value", name.text);
                    return self.expected_with("a layer of the group", |error| error.help(help));
                }
                let layers = self.alternatives_of(Self::group_member)?;
                if !self.ends_legend_entry() {
                    return self.expected_with("`|` or `;`", |error| error.help(EACH_MEMBER));
                }
                LegendEntry::Group(name, layers)
            }
        };
        if self.at_end() || self.is(";") {
            return Some(entry);
        }
        self.expected_with("`;`", |error| error.help("each entry of a legend ends with `;`"))
    }

    /// Whether an entry ends here, or the next one begins, perhaps after a comma.
    fn ends_legend_entry(&self) -> bool {
        let ahead = usize::from(self.is(","));
        self.peek(ahead).is_none_or(|token| matches!(token.kind, TokenKind::Character(_) | TokenKind::Punctuation(';')))
            || self.keyword(ahead).is_some() && (self.is_at(ahead + 1, "=") || self.is_at(ahead + 1, ":"))
    }

    fn group_member(&mut self) -> Option<Name> {
        let help = match self.keyword(0) {
            Some(_) => return self.name("a layer"),
            None if self.is("!") => {
                "a group has no `!`: list what a cell must not be in, and write `(!Group)` in a line"
            }
            None => EACH_MEMBER,
        };
        self.expected_with("a layer of the group", |error| error.help(help))
    }

    fn legend_equals(&mut self, help: &str) -> Option<()> {
        if self.is("=>") {
            let arrow = self.here().to(Span::token(self.at + 1));
            return self.fail(Diagnostic::error(arrow, "expected `=`, found `=>`").help(help));
        }
        if self.eat("=") { Some(()) } else { self.expected_with("`=`", |error| error.help(help)) }
    }

    fn legend_character(&mut self) -> Option<(char, Span)> {
        let Some(&TokenKind::Character(character)) = self.kind() else {
            return self.expected_with("a character", |error| error.help(EACH_CHARACTER));
        };
        self.at += 1;
        Some((character, Span::token(self.at - 1)))
    }

    /// One or more of what `parse` reads, with `|` between.
    fn alternatives_of<T>(&mut self, parse: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut all = vec![parse(self)?];
        while self.eat("|") {
            all.push(parse(self)?);
        }
        Some(all)
    }

    /// Whether a line comes next among the parts of a state, and not a field or a symbol called `along`.
    pub(super) fn starts_line(&mut self) -> bool {
        let may_be_field = self.has_field_along && (self.is_at(1, ":") || self.bracket(1) == Some(Bracket::Square));
        self.keyword(0) == Some("along")
            && !may_be_field
            && self.peeking(|parser| {
                // With no `:`, it is a bag's member, unless a bracket follows in a grid, or has a `!`, which no term can.
                let has_test = |at: &Self| at.bracket(0) == Some(Bracket::Round) && (at.has_grid || at.is_at(1, "!"));
                parser.skip_until(|at| at.is(":") || at.is(",") || has_test(at)) && !parser.is(",")
            })
    }

    /// Refuses a line where a term should be. It does not while peeking, which bounds the recursion.
    pub(super) fn refuse_bare_line(&mut self) -> Option<()> {
        let is_keyword = self.keyword(0) == Some("along") && self.has_grid && !self.keywords_as_names.contains("along");
        let has_colon = |parser: &mut Self| {
            parser.at += 1;
            parser.is(":") || parser.alternatives().is_some() && parser.is(":")
        };
        if !is_keyword || self.is_peeking || !self.peeking(has_colon) {
            return Some(());
        }
        let error = Diagnostic::error(self.here(), "a line is a part of a state, and cannot stand among terms");
        self.fail(error.help("put it in a state's braces, where commas part it from any fields: `{ along … }`"))
    }

    pub(super) fn line(&mut self, place: usize) -> Option<Line> {
        let first = self.at;
        self.at += 1;
        let help = "a line is matched by `along s.d: (man) (!walls)`, and laid by `along: () (man)`";
        if self.bracket(0) == Some(Bracket::Round) {
            return self.expected_with("a direction or `:`", |error| error.help(help));
        }
        let direction = if self.is(":") { None } else { Some(self.alternatives()?) };
        if !self.eat(":") {
            return self.expected_with("`:`", |error| error.help(help));
        }
        let mut cells = vec![self.line_cell()?];
        while !self.at_end() && !self.is(",") {
            cells.push(self.line_cell()?);
        }
        if self.is(",") && self.bracket(1) == Some(Bracket::Round) {
            return self
                .expected_with("a cell", |error| error.help("spaces part the cells of a line: `(man) (boxes)`"));
        }
        Some(Line { span: self.since(first), place, direction, cells })
    }

    fn line_cell(&mut self) -> Option<LineCell> {
        let (first, mut number, mut variable) = (self.at, None, None);
        while self.starts_variable(0)
            && !self.starts_field()
            && let Term { span, kind: TermKind::Variable(sort, text) } = self.term()?
        {
            let is_second = match sort {
                Sort::Atom => number.replace(Name { text, span }).is_some(),
                _ => variable.replace((sort, Name { text, span })).is_some(),
            };
            if is_second || number.is_some() && matches!(variable, Some((Sort::Run, _))) {
                let error = Diagnostic::error(self.since(first), "these variables cannot share a cell");
                return self
                    .fail(error.help("keep one: only an s-variable and a t-variable can, as `s.c @ t.x @ (…)`"));
            } else if !self.eat("@") {
                return Some(LineCell { span: self.since(first), number, variable, tests: None });
            }
        }
        if self.bracket(0) != Some(Bracket::Round) {
            let help = match self.keyword(0) {
                _ if self.is_at(1, ":") || self.keyword(0) == Some("along") => "commas part a state's parts".into(),
                _ if self.is("^") || self.is("*") || self.is("+") => {
                    "write each cell, or `e.x @ (…)` for any number of them".into()
                }
                _ if self.is("@") => VARIABLE_FIRST.into(),
                _ if self.is("|") => "`|` goes inside the parentheses: `(rocks | gems)`".into(),
                _ if self.is("!") => "`!` goes inside the parentheses: `(!walls)`".into(),
                _ if self.starts_field() => "a layer has its bare name, in parentheses: `(man)`".into(),
                Some("_") => "write `()` for any cell".into(),
                Some(layer) => format!("a cell's layers go in parentheses: `({layer})`"),
                None => "write a cell's layers in parentheses, `(man !walls)`, or `()` for any cell".to_owned(),
            };
            return self.expected_with("a cell", |error| error.help(help));
        }
        let tests = self.inside(|parser| {
            let mut tests = Vec::new();
            while !parser.at_end() {
                tests.push(parser.layer_test()?);
            }
            Some(tests)
        })?;
        Some(LineCell { span: self.since(first), number, variable, tests: Some(tests) })
    }

    fn layer_test(&mut self) -> Option<LayerTest> {
        let (first, is_negated) = (self.at, self.eat("!"));
        if is_negated {
            self.join();
        }
        let names = self.alternatives_of(|parser| {
            if parser.keyword(0).is_some() && !parser.starts_variable(0) {
                return parser.name("a layer");
            }
            let help = match parser.kind() {
                Some(TokenKind::Character(_)) => "a line names fields, and not the characters that draw them",
                Some(TokenKind::Word) if !parser.starts_field() => VARIABLE_FIRST,
                _ => "spaces part what a cell must be in, and `!` marks what it must not: `(man !walls !boxes)`",
            };
            parser.expected_with("a layer", |error| error.help(help))
        })?;
        if is_negated && names.len() > 1 {
            let each: Vec<_> = names.iter().map(|name| format!("!{}", name.text)).collect();
            let error = Diagnostic::error(self.since(first), "`!` takes one layer or group");
            return self.fail(error.help(format!("for a cell that is in none of them, write `{}`", each.join(" "))));
        }
        Some(LayerTest { span: self.since(first), is_negated, names })
    }
}
