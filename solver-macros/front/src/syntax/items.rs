//! The items of a module.

use std::collections::HashSet;

use solver_model::diagnostic::Diagnostic;
use solver_model::span::{Name, Span};
use solver_model::tokens::{Bracket, Token, TokenKind};

use super::{Const, ConstValue, Entries, Item, Module, Parser, Start, Terms, Type, TypeKind};

pub(super) const KEYWORDS: [&str; 13] = [
    "const", "type", "state", "moves", "start", "level", "goal", "assert", "variant", "pub", "events", "levels", "fair",
];

/// The keywords that the user also seems to have declared as names, as in `moves { start, stop }`.
/// Any other keyword ends an item that lacks its `;`.
pub(super) fn keywords_as_names(tokens: &[Token]) -> HashSet<&str> {
    let is_name = |three: &&[Token]| {
        let [before, word, after] = [0, 1, 2].map(|at| three[at].text.as_str());
        KEYWORDS.contains(&word)
            && before != "."
            && after != "."
            && (matches!(before, "|" | "," | "=" | "]" | "<" | "const" | "type")
                && after != "{"
                && (before != "]" || after == "(")
                || matches!(after, "|" | "," | "}")
                || (before, after) == ("{", "("))
    };
    tokens.windows(3).filter(is_name).map(|three| three[1].text.as_str()).chain(claim_words_as_values(tokens)).collect()
}

/// The words of claims and lines that could also begin a state's pattern, because `state`, a type or a const has them.
fn claim_words_as_values(tokens: &[Token]) -> Vec<&str> {
    let (mut words, mut depth, mut declared_at) = (Vec::new(), 0, None);
    for three in tokens.windows(3) {
        let [before, word, after] = [0, 1, 2].map(|at| three[at].text.as_str());
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "type" | "const" if before != "." => declared_at = declared_at.or(Some((depth, ";"))),
            "state" if after == "{" => declared_at = declared_at.or(Some((depth, "}"))),
            "step" | "eventually" | "always" | "along" if declared_at.is_some() && before != "." && after != ":" => {
                words.push(word)
            }
            _ => {}
        }
        declared_at = declared_at.filter(|&(level, end)| depth > level || depth == level && word != end);
    }
    words
}

impl Parser<'_> {
    /// Adds the next item to `module`. Reads at least one token.
    pub(super) fn item(&mut self, module: &mut Module) {
        let first = self.at;
        let leading = self.leading();
        let visibility = self.visibility();
        if let Some(span) = visibility.filter(|_| !self.at_end() && !matches!(self.keyword(0), Some("const" | "mod"))) {
            let error = Diagnostic::error(span, "only a `const` can be `pub` here");
            self.diagnostics.push(error.help("remove it: `State`, `Move`, their enums and all variants are public"));
        }
        let start = self.at;
        let read = if self.eat_keyword("variant") {
            self.module(first, leading).map(|variant| module.variants.push(variant))
        } else {
            let attributes = self.plain(leading);
            let read = self.plain_item(
                module,
                Item { name: Name::default(), span: self.here(), attributes: attributes.clone(), body: () },
                visibility,
            );
            self.scope_lints(&attributes, first);
            read
        };
        if read.is_none() {
            if self.at == start && !self.at_end() {
                self.skip();
            }
            self.skip_item();
            self.unread.push(self.since(start));
            module.damaged = true;
        }
    }

    /// Any item but a variant. Fails only if it cannot be told what the item is.
    fn plain_item(&mut self, module: &mut Module, mut head: Item<()>, visibility: Option<Span>) -> Option<()> {
        let start = self.at;
        let is_symmetric = self.starts_symmetric() && self.eat_keyword("symmetric");
        if self.keyword(0) == Some("symmetric") && self.keyword(1).is_some() {
            let error = Diagnostic::error(self.here(), "`symmetric` stands only before `type`");
            return self.fail(error.help("write `symmetric type Node = 0..=N - 1;`"));
        }
        if self.lacks_assert(&head.attributes) {
            module.assertions.push(self.statement(|at| at.assertion(&head.attributes)));
            return Some(());
        }
        // `bound` is a keyword only here, so that it may be a name anywhere else.
        let is_keyword = |word: &&str| KEYWORDS.contains(word) || *word == "bound";
        let keyword = self.keyword(0).filter(|word| is_keyword(word) && !self.starts_signature());
        let keyword = keyword.or_else(|| self.grid_keyword());
        if keyword.is_none() {
            self.refuse_foreign_item()?;
        }
        self.check_derives(keyword.unwrap_or_default(), &mut head.attributes);
        if !matches!(keyword, Some("state" | "moves" | "events")) {
            self.refuse_unknown(&mut head.attributes);
        }
        head.name = self.name("an item")?;
        if let Some(keyword @ ("const" | "type" | "level")) = keyword {
            head.name = self.name(&format!("a name for the {keyword}"))?;
        }
        match keyword {
            Some("const") => {
                let value = self.statement(Self::const_value);
                module.consts.push(head.with(Const { public: visibility.is_some(), value }, self));
            }
            Some("type") => {
                let ty = self.statement(|parser| parser.expect("=").and_then(|()| parser.named_type()));
                let marked =
                    |ty: Type| Type { span: ty.span, kind: TypeKind::Symmetric(head.name.text.clone(), ty.into()) };
                let ty = if is_symmetric { ty.map(marked) } else { ty };
                self.unread.extend(ty.is_none().then(|| self.since(start)));
                module.types.push(head.with(ty, self));
            }
            Some("grid") => module.grids.push(head.with(self.statement(Self::grid), self)),
            Some("legend") => module.legends.push(head.with(self.legend()?, self)),
            Some("state") => module.states.push(head.with(self.entries("a field's name", Self::field)?, self)),
            Some("moves") => module.moves.push(head.with(self.entries("a move's name", Self::move_arguments)?, self)),
            Some("events") => {
                module.events.push(head.with(self.entries("an event's name", Self::move_arguments)?, self))
            }
            Some("levels") => module.level_files.push(head.with(self.statement(Self::level_file), self)),
            Some("fair") => module.fairness.push(head.with(self.statement(Self::fairness), self)),
            Some("start") => {
                module.starts.push(head.with(self.statement(|at| at.no_equals().and_then(|()| at.start())), self))
            }
            Some("level") => module.levels.push(head.with(self.statement(Self::level), self)),
            Some("goal") => {
                module.goals.push(head.with(self.statement(|at| at.no_equals().and_then(|()| at.state_test())), self))
            }
            Some("assert") => module.assertions.push(self.statement(|at| at.assertion(&head.attributes))),
            Some("bound") => {
                let bound = self.statement(|at| at.no_equals().and_then(|()| at.bound_item(head.name)));
                // Without it, exploring would go where it was not meant to.
                module.damaged |= bound.is_none();
                module.assertions.push(bound);
            }
            Some(_) => return self.fail(Diagnostic::error(head.name.span, "expected an item, found a second `pub`")),
            None => module.functions.push(head.with(self.function()?, self)),
        }
        Some(())
    }

    /// The rest of an item that ends with `;`.
    fn statement<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let Some(body) = parse(self) else {
            self.skip_item();
            return None;
        };
        if self.at_end() || self.eat(";") {
            return Some(body);
        }
        if self.starts_item() {
            let last = Span::token(self.at - 1);
            let error = Diagnostic::error(last, format!("expected `;` after `{}`", self.text(last)));
            self.diagnostics.push(error.help("end the item with `;`"));
            return Some(body);
        }
        self.expected_after_terms::<()>("`;`");
        self.skip_item();
        None
    }

    /// Passes the rest of an item that has a mistake.
    fn skip_item(&mut self) {
        while !self.at_end() && !self.eat(";") && !self.starts_item() {
            self.skip();
        }
    }

    /// Whether an item surely begins here.
    pub(super) fn starts_item(&mut self) -> bool {
        if self.end != self.items_end || self.tokens[self.at - 1].text == "." {
            return false;
        }
        let Some(word) = self.keyword(0) else { return self.is("#") && self.bracket(1) == Some(Bracket::Square) };
        if KEYWORDS.contains(&word) {
            // Claims have these words too, and people take them for values.
            let goes_on = match word {
                "state" => self.bracket(1) == Some(Bracket::Curly),
                "level" => self.keyword(1).is_some() && self.is_at(2, "=") && !self.is_at(2, "=>"),
                "levels" => self.peek(1).is_some_and(|token| matches!(token.kind, TokenKind::Text(_))),
                _ => !self.is_at(1, ">"),
            };
            return goes_on && !self.keywords_as_names.contains(word) && !self.starts_variable(0);
        }
        // A function: `F(…) ->`, or `F {` around an `=`, which no bag holds.
        let follows_type = matches!(&*self.tokens[self.at - 1].text, "|" | "," | "-" | "=")
            || self.at >= 2 && self.text(self.since(self.at - 2)) == "->";
        self.starts_signature()
            || word == "grid"
                && self.keyword(2) == Some("x")
                && matches!(self.peek(1), Some(Token { kind: TokenKind::Number(_), .. }))
            || self.starts_symmetric()
            || word == "bound" && self.keyword(1) == Some("if")
            || !follows_type
                && self.bracket(1) == Some(Bracket::Curly)
                && self.peeking(|parser| {
                    parser.at += 1;
                    parser.holds(Self::is_equals)
                })
    }

    fn starts_symmetric(&self) -> bool {
        self.keyword(0) == Some("symmetric") && self.keyword(1) == Some("type")
    }

    /// Whether `F(…) ->` comes next.
    pub(super) fn starts_signature(&mut self) -> bool {
        self.bracket(1) == Some(Bracket::Round)
            && self.peeking(|parser| {
                parser.at += 1;
                parser.skip();
                parser.is("->")
            })
    }

    /// Whether the next token is an `=` that is no part of `..=`.
    fn is_equals(&self) -> bool {
        self.is("=") && self.tokens[self.at - 1].text != "."
    }

    fn start(&mut self) -> Option<Start> {
        let mut clauses = Vec::new();
        while self.starts_loop() {
            clauses.extend(self.loop_head()?);
        }
        Some(Start { clauses, state: self.terms()? })
    }

    fn level_file(&mut self) -> Option<Name> {
        let Some(TokenKind::Text(path)) = self.kind() else {
            let help = "write `levels \"pack.txt\";`, with a path from the crate's Cargo.toml, or `level NAME = …;`";
            return self.expected_with("the path of a file", |error| error.help(help));
        };
        self.at += 1;
        Some(Name { text: path.clone(), span: Span::token(self.at - 1) })
    }

    fn level(&mut self) -> Option<Terms> {
        self.expect("=")?;
        self.terms()
    }

    fn const_value(&mut self) -> Option<ConstValue> {
        if self.is(":") {
            return self.expected_with("`=`", |error| error.help("a const has no type here: `const NAME = 3;`"));
        }
        self.expect("=")?;
        if self.peeking(Self::has_operator) {
            self.formula().map(ConstValue::Formula)
        } else {
            self.terms().map(ConstValue::Terms)
        }
    }

    /// Whether the rest of the item has an operator outside all brackets. A `<` and a `>` that pair up are a call.
    fn has_operator(&mut self) -> bool {
        let (first, mut calls) = (self.at, 0);
        while !self.at_end() && !self.is(";") && !self.starts_item() {
            if calls == 0 && self.is("..") {
                return false;
            } else if self.starts_quantifier() {
                return true;
            } else if self.is("<") && (self.keyword(1).is_some() || self.at == first) {
                calls += 1;
            } else if self.is(">") && calls > 0 {
                calls -= 1;
            } else if self.operator().is_some() || self.is("!") || self.at > first && self.keyword(0) == Some("in") {
                return true;
            }
            self.skip();
        }
        calls > 0
    }

    /// `{ NAME …, NAME … }`, where `body` reads what follows each name.
    fn entries<T>(&mut self, what: &str, body: fn(&mut Self, &Name) -> Option<T>) -> Option<Entries<Option<T>>> {
        self.braces(|parser| {
            let mut list = Entries { entries: Vec::new(), broken: false };
            while !parser.at_end() {
                let first = parser.at;
                let leading = parser.leading();
                let attributes = parser.plain(leading);
                let name = parser.name(what);
                let body = name.as_ref().and_then(|name| body(parser, name));
                let ended = body.is_some() && (parser.at_end() || parser.entry_comma().is_some());
                if !ended {
                    parser.skip_until(|at| at.is(","));
                    parser.unread.push(parser.since(first));
                    parser.eat(",");
                    list.broken = true;
                }
                parser.scope_lints(&attributes, first);
                list.entries.extend(name.map(|name| Item {
                    name,
                    span: parser.since(first),
                    attributes,
                    body: body.filter(|_| ended),
                }));
            }
            Some(list)
        })
    }

    fn entry_comma(&mut self) -> Option<()> {
        if self.eat(",") {
            return Some(());
        }
        self.expected_with("`,`", |error| error.help("the entries of `state` and `moves` are parted by commas"))
    }

    fn field(&mut self, name: &Name) -> Option<Type> {
        if self.eat(":") {
            return self.ty();
        }
        self.expected_with("`:`", |error| error.help(format!("give the field a type: `{}: 0..=9`, say", name.text)))
    }

    fn move_arguments(&mut self, name: &Name) -> Option<Vec<Type>> {
        if self.bracket(0) != Some(Bracket::Round) {
            return Some(Vec::new());
        }
        self.moves_with_arguments.insert(name.text.clone());
        let first = self.at;
        let slots = self.inside(Self::slots)?;
        let error = |message: &str| Diagnostic::error(self.since(first), message);
        if slots.repeats {
            self.fail(error("a move's arguments cannot repeat").help("take a sequence, such as `[T; ..=3]`"))
        } else if slots.types.is_empty() {
            self.fail(error("a move with no arguments has no parentheses").help(format!("write `{}`", name.text)))
        } else {
            Some(slots.types)
        }
    }
}

impl Item<()> {
    /// This item with the `body` that `parser` has just read.
    fn with<T>(self, body: T, parser: &Parser) -> Item<T> {
        Item { name: self.name, span: parser.since(self.span.first as usize), attributes: self.attributes, body }
    }
}
