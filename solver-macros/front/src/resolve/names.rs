//! Symbols, and what to say of a name that nothing declares.

use std::collections::HashSet;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, AtomType, Kind, Value};
use solver_model::span::{Name, Span};
use solver_model::suggest::nearest;

use super::resolver::{Progress, Resolver, Symbol};
use super::terms::variables::{Locals, Wanted};
use crate::ADMISS_HELP;
use crate::syntax::{Item, NamePosition, Signature, Type};

/// Past this many unknown names, no more are reported: each is compared with every known one.
const MAX_UNKNOWN: usize = 100;

/// What people write for `Imposs`, in lower case.
const REFUSALS: [&str; 8] = ["impossible", "illegal", "invalid", "none", "nil", "null", "fail", "error"];
/// What people have `Admiss` give when they take it for a test, in lower case.
const VERDICTS: [&str; 7] = ["t", "f", "true", "false", "yes", "no", "ok"];

impl<'a> Resolver<'a> {
    /// Numbers the symbols as the state lists them, then the moves, the items that are used, and last the others.
    pub fn declare_symbols(&mut self) {
        let (items, listed) = (self.items, &mut HashSet::new());
        for field in items.fields() {
            field.body.iter().for_each(|ty| self.declare_members(ty, None, listed));
        }
        for entry in items.move_entries() {
            self.declare_move(&entry.name);
            entry.body.iter().flatten().for_each(|ty| self.declare_members(ty, None, listed));
        }
        for are_used in [true, false] {
            for function in &items.functions.list {
                if let Signature::Given { arguments, results, .. } = &function.body.signature
                    && self.reached.contains(&function.name.span) == are_used
                {
                    arguments.types.iter().chain(&results.types).for_each(|ty| self.declare_members(ty, None, listed));
                }
            }
            for item in &items.types.list {
                if self.reached.contains(&item.name.span) == are_used {
                    self.declare_named(item, listed);
                }
            }
        }
        self.declare_directions();
    }

    fn declare_directions(&mut self) {
        for name in self.items.grid.iter().flat_map(|_| super::grid::DIRECTIONS) {
            self.add_symbol(name, None, false);
        }
    }

    /// Declares the symbols of a `type` item, unless it is among those `listed` already.
    fn declare_named(&mut self, item: &'a Item<Option<Type>>, listed: &mut HashSet<Span>) {
        if let Some(ty) = item.body.as_ref().filter(|_| listed.insert(item.name.span)) {
            self.declare_members(ty, Some(item.name.span), listed);
        }
    }

    fn declare_members(&mut self, ty: &'a Type, owner: Option<Span>, listed: &mut HashSet<Span>) {
        let is_whole_item = owner.is_some() && ty.name().is_some_and(|name| name != "bool");
        ty.names(&mut |name, span, position| {
            let is_tag = position == NamePosition::Tag;
            if let Some(item) = self.items.types.get(name).filter(|_| !is_tag) {
                self.declare_named(item, listed);
            } else if !is_tag && self.items.is_grid_type(name) {
                if name == "Direction" {
                    self.declare_directions();
                }
            } else if (position != NamePosition::Alone || is_whole_item)
                && name != "int"
                && self.items.consts.get(name).is_none()
                && self.refuse_reserved(name, span).is_some()
            {
                self.add_symbol(name, owner, false);
            }
        });
    }

    fn declare_move(&mut self, name: &'a Name) {
        self.refuse_reserved(&name.text, name.span);
        self.add_symbol(&name.text, None, false);
        if let Some(constant) = self.items.consts.get(&name.text) {
            let is_move_new = self.is_inherited(constant.name.span) && !self.is_inherited(name.span);
            let other = if is_move_new {
                format!("the const is `const {} = …;`, which this variant inherits", name.text)
            } else {
                format!("the move is listed in `moves {{ … {} … }}`", name.text)
            };
            let span = if is_move_new { name.span } else { constant.name.span };
            let error = Diagnostic::error(span, format!("`{}` is both a const and a move", name.text));
            self.error(error.note(other).help("rename one of them"));
            self.memos.consts.insert(constant.name.span, Progress::Done(None));
        }
    }

    pub fn refuse_reserved(&mut self, name: &str, span: Span) -> Option<()> {
        if name != "Imposs" {
            return Some(());
        }
        let error = Diagnostic::error(span, "`Imposs` cannot be declared");
        self.fail(error.note("it is built in, and any function may give it, whatever its signature"))
    }

    fn add_symbol(&mut self, name: &'a str, owner: Option<Span>, lost: bool) -> Symbol {
        let names = &mut self.rules.symbols;
        let symbol = self.symbols.entry(name).or_insert_with(|| {
            names.push(name.into());
            Symbol { atom: Atom { kind: Kind::Symbol, value: names.len() as i64 - 1 }, owner, lost }
        });
        symbol.owner = symbol.owner.filter(|&first| Some(first) == owner);
        *symbol
    }

    /// The symbol `name`, which is written at `span`.
    pub fn symbol(&mut self, name: &'a str, span: Span) -> Option<Symbol> {
        let symbol = match self.symbols.get(name) {
            Some(&symbol) => symbol,
            None if self.parent.symbols.contains(name) => self.add_symbol(name, None, true),
            None => return None,
        };
        symbol.owner.into_iter().for_each(|owner| self.mark_used(owner));
        (!symbol.lost || self.is_inherited(span)).then_some(symbol)
    }

    /// Reports what `describe` says of the unknown `name`, unless an earlier error explains it.
    pub fn unknown<T>(&mut self, name: &str, describe: impl FnOnce(&Self) -> Option<Diagnostic>) -> Option<T> {
        let unknown = &mut self.session.unknown;
        if !self.items.excused.contains(name)
            && unknown.len() < MAX_UNKNOWN
            && !unknown.contains(name)
            && let Some(error) = describe(self)
        {
            self.session.unknown.insert(name.into());
            self.error(error);
        }
        self.needed(None)
    }

    /// The error for `name`, which is no const and no symbol.
    pub fn unknown_value(&self, name: &str, span: Span, locals: &Locals) -> Option<Diagnostic> {
        let error = |what: &str| Diagnostic::error(span, format!("unknown {what} `{name}`"));
        let consts = self.items.consts.names();
        let moves = self.items.move_entries();
        let moves: Vec<_> = moves.map(|entry| entry.name.text.as_str()).collect();
        let symbols = self.rules.symbols.iter().map(String::as_str).filter(|symbol| !self.symbols[symbol].lost);
        let symbols: Vec<_> = symbols.collect();
        let truths = ["true", "false"]
            .into_iter()
            .filter(|truth| name.starts_with(char::is_lowercase) || name.eq_ignore_ascii_case(truth));
        let meant = nearest(name, symbols.iter().chain(&consts).copied().chain(["Imposs"]).chain(truths));
        let is_variable =
            |rest: &&str| rest.starts_with(|first: char| first.is_uppercase() || first.is_numeric() || first == '_');
        Some(if let Some(variable) = locals.called(name) {
            error("symbol").suggest(variable)
        } else if self.field_id(name).is_some() && locals.wanted != Wanted::Move {
            Diagnostic::error(span, format!("`{name}` is a field, not a value"))
                .help(format!("write `state.{name}` for its value, or `{{ {name}: … }}` to match or replace it"))
        } else if matches!(name, "state" | "State") && self.items.types.get(name).is_none() {
            Diagnostic::error(span, format!("`{name}` is not a value"))
                .help("write `{..}` for the whole state, `{ x: … }` for some fields, or `state.x` for one")
        } else if let Some(rest) = name.strip_prefix(['s', 't', 'e']).filter(is_variable) {
            error("symbol").help(format!("a variable is written with a dot: `{}.{rest}`", &name[..1]))
        } else if self.items.functions.get(name).is_some()
            || self.items.supplied_id(name).is_some()
            || super::items::functions::builtin(name).is_some()
        {
            Diagnostic::error(span, format!("`{name}` is a function, not a value"))
                .help(format!("call it: `<{name} …>`"))
        } else if self.items.types.get(name).is_some() || self.items.is_grid_type(name) {
            let help =
                format!("test a value with `if t.x in {name}`, or list them all with `[for t.x in {name} => t.x]`");
            Diagnostic::error(span, format!("`{name}` is a type, not a value")).help(help)
        } else if locals.wanted == Wanted::Const {
            error("const").suggest_among(name, "consts", &consts)
        } else if self.parent.symbols.contains(name) {
            error("symbol").note("the types and moves of this variant no longer have it")
        } else if self.symbols_missing {
            return None;
        } else if locals.wanted == Wanted::Move {
            error("move").suggest_among(name, "moves", &moves)
        } else if let Some(meant) = meant {
            error(if consts.contains(&meant) { "const" } else { "symbol" }).suggest(meant)
        } else if REFUSALS.contains(&&*name.to_lowercase()) {
            error("symbol").help("to give no result, write `Imposs`")
        } else if name.starts_with(char::is_lowercase) {
            let quoted = self.quoting(name).filter(|_| name.chars().count() == 1);
            let variable = format!("a variable is written `s.{name}`, `t.{name}` or `e.{name}`");
            quoted.into_iter().chain([variable]).fold(error("symbol"), Diagnostic::help)
        } else if let Some(help) = self.quoting(name) {
            error("symbol").help(help)
        } else {
            error("symbol or const")
                .suggest_among(name, "symbols", &symbols)
                .help("a symbol is declared by listing it in a type or a signature")
        })
    }

    /// How to write `name` as characters, if the types have them all.
    fn quoting(&self, name: &str) -> Option<String> {
        let is_declared = |character: char| {
            let atom = Atom { kind: Kind::Character, value: u32::from(character).into() };
            self.rules.member_types.iter().any(|ty| ty.holds(&Value::Atom(atom)))
        };
        name.chars().all(is_declared).then(|| match name.chars().count() {
            1 => format!("a character is written in quotes: `'{name}'`"),
            _ => format!("characters are written in quotes: `\"{name}\"`"),
        })
    }

    /// Reports `name` if `Admiss` gives it as though it were a test. One error speaks for `T` and `F` alike.
    pub fn refuse_verdict(&mut self, name: &str, span: Span) -> Option<()> {
        let is_verdict = self.waiting.last().is_some_and(|item| item.text == "Admiss")
            && VERDICTS.contains(&&*name.to_lowercase())
            && !self.symbols_missing
            && (name.parse::<bool>().is_err() || !self.rules.member_types.contains(&AtomType::bool().into()))
            && !self.items.excused.contains(name)
            && nearest(name, self.rules.symbols.iter().map(String::as_str)).is_none();
        if !is_verdict {
            return Some(());
        }
        let error = Diagnostic::error(span, format!("expected a state, found `{name}`")).help(ADMISS_HELP);
        self.unknown(ADMISS_HELP, |_| Some(error))
    }

    /// Reports `name`, which stands alone where a type should.
    pub fn unknown_type<T>(&mut self, name: &str, span: Span) -> Option<T> {
        self.refuse_gridless(name)?;
        let mut types = self.items.types.names();
        types.extend(["Cell", "Direction", "Size", "Board"].into_iter().filter(|name| self.items.is_grid_type(name)));
        let meant = nearest(name, types.iter().copied().chain(["int", "bool"]));
        self.symbols_missing |= meant.is_none();
        meant.and_then(|meant| self.items.types.get(meant)).into_iter().for_each(|ty| self.mark_used(ty.name.span));
        let error = Diagnostic::error(span, format!("unknown type `{name}`"));
        let is_integer = name.strip_prefix(['u', 'i']).is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok());
        let error = match (name, meant) {
            _ if is_integer => {
                error.help("give the numbers as a range, such as `0..=9`; a signature may also use `int`")
            }
            ("Bool" | "Boolean" | "boolean" | "BOOLEAN", None) => error.suggest("bool"),
            ("char", _) => error.help("list the characters, such as `'a'..='z' | '.'`"),
            (_, Some(meant)) => error.suggest(meant),
            ("State", _) => {
                error.note("`State` stands for several terms, so it can only be a whole slot of a signature")
            }
            ("Cell" | "Direction" | "Size", _) if self.items.grid.is_none() => {
                error.help(format!("declare it, `type {name} = …;`, or a grid, which has one: `grid 8 x 6;`"))
            }
            _ if self.declares_group(name) => error
                .note(format!("`{name}` is a group of the legend, which only a line can name"))
                .help(format!("test a cell in a condition: `{{..}}: {{ along Right: s.c @ ({name}) }}`")),
            ("Move", _) => error.help("list the names of the moves, such as `Up | Down`"),
            _ => error.suggest_among(name, "types", &types).help(format!("declare it: `type {name} = …;`")),
        };
        self.unknown(name, |_| Some(error))
    }
}
