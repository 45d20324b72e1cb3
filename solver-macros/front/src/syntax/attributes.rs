//! Attributes: the compiler's own are read, and the rest pass to what is generated.

use solver_model::attribute::{LintScope, Meta};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Attributes, Mode};
use solver_model::span::Span;
use solver_model::suggest::nearest;
use solver_model::tokens::{Bracket, TokenKind};

use super::{Options, Parser};

const GRAPH_OPTIONS: [&str; 7] = ["winnable", "solutions", "test", "runtime", "routes", "max_states", "max_steps"];

/// Rust's own attributes that an item may have without a `derive`.
const RUST_ATTRIBUTES: [&str; 11] =
    ["doc", "allow", "expect", "warn", "deny", "forbid", "deprecated", "must_use", "repr", "non_exhaustive", "inline"];

const CFG_NOTE: &str = "the rules are checked and explored before any `cfg` is decided";
const CFG_HELP: &str = "put what differs in a `variant`, and give that the `#[cfg]`";

/// The attributes before something, while it is not yet known what that is.
#[derive(Default)]
pub(super) struct Leading {
    pub attributes: Attributes,
    pub options: Options,
    /// The name of the first that only a module or a variant may have.
    for_modules: Option<Span>,
    /// The name of `#[first]`, which only a sentence may have.
    pub first: Option<Span>,
}

impl Parser<'_> {
    /// Any number of `#[…]`.
    pub(super) fn leading(&mut self) -> Leading {
        let mut leading = Leading::default();
        self.attributes("#", &mut leading);
        leading
    }

    /// Any number of attributes that begin with `opener`, which is `#` or `#!`.
    pub(super) fn attributes(&mut self, opener: &str, leading: &mut Leading) {
        while self.is(opener) && self.bracket(opener.len()) == Some(Bracket::Square) {
            let first = self.at;
            self.eat(opener);
            match self.inside(|parser| parser.attribute(leading)) {
                Some(true) => self.pass(self.since(first), leading),
                Some(false) => {}
                None => leading.options.broken = true,
            }
        }
    }

    /// Keeps `attribute` for the generated item, unless it would make the rules depend on a `cfg`.
    fn pass(&mut self, attribute: Span, leading: &mut Leading) {
        for meta in Meta::all(self.tokens, attribute) {
            let span = Span::token(meta.span.first as usize);
            match meta.name(self.tokens) {
                "cfg" => leading.for_modules = leading.for_modules.or(Some(span)),
                name @ ("graph" | "drop_invariants" | "first") => {
                    let error = Diagnostic::error(span, format!("`{name}` cannot be inside `cfg_attr`"));
                    leading.options.broken = true;
                    return self.diagnostics.push(error.note(CFG_NOTE).help(CFG_HELP));
                }
                _ => {}
            }
        }
        leading.attributes.passed.push(attribute);
    }

    /// The attributes of anything but a module.
    pub(super) fn plain(&mut self, leading: Leading) -> Attributes {
        self.refuse_first(&leading);
        if let Some(span) = leading.for_modules {
            let error = Diagnostic::error(span, format!("`#[{}]` belongs on a module or a variant", self.text(span)));
            self.diagnostics.push(match &*self.text(span) {
                "cfg" => error.note(CFG_NOTE).help(CFG_HELP),
                _ => error.help("move it before `mod` or `variant`"),
            });
            return Attributes::default();
        }
        leading.attributes
    }

    /// Reports the unknown attributes of what may become no Rust item, so that rustc would never see them.
    pub(super) fn refuse_unknown(&mut self, attributes: &mut Attributes) {
        let tokens = self.tokens;
        let metas = |attribute: &Span| Meta::all(tokens, *attribute);
        if attributes.passed.iter().flat_map(metas).any(|meta| meta.name(tokens) == "derive") {
            return;
        }
        let is_path = |meta: &Meta| tokens[meta.span.first as usize + 1].text == ":";
        attributes.passed.retain(|attribute| {
            let unknown = metas(attribute)
                .into_iter()
                .find(|it| it.conditions.is_empty() && !RUST_ATTRIBUTES.contains(&it.name(tokens)) && !is_path(it));
            let Some(meta) = unknown else { return true };
            let error = Diagnostic::error(
                Span::token(meta.span.first as usize),
                format!("unknown attribute `{}`", meta.name(tokens)),
            );
            self.diagnostics.push(error.help("remove it: it would have no effect here"));
            false
        });
    }

    pub(super) fn refuse_first(&mut self, leading: &Leading) {
        if let Some(span) = leading.first {
            let error = Diagnostic::error(span, "`#[first]` belongs on a sentence");
            self.diagnostics.push(error.help("move it before the sentence that takes a member of a bag"));
        }
    }

    /// Notes what `attributes` say of the warnings in all that was read since `first`.
    pub(super) fn scope_lints(&mut self, attributes: &Attributes, first: usize) {
        let all = attributes.passed.iter().flat_map(|&attribute| Meta::all(self.tokens, attribute));
        let attributes: Vec<_> =
            all.filter(|meta| meta.name(self.tokens) == "cfg" || !meta.own_lints(self.tokens).is_empty()).collect();
        if !attributes.is_empty() {
            self.lint_scopes.push(LintScope { span: self.since(first), attributes });
        }
    }

    /// One attribute, and whether it passes to the generated item.
    fn attribute(&mut self, leading: &mut Leading) -> Option<bool> {
        let name = self.name("the name of an attribute")?;
        if matches!(&*name.text, "graph" | "drop_invariants") {
            leading.for_modules.get_or_insert(name.span);
        }
        match &*name.text {
            "graph" if self.bracket(0) == Some(Bracket::Round) => {
                return self.inside(|parser| parser.graph_options(&mut leading.options)).map(|()| false);
            }
            "graph" => return self.expected_with("`(`", |error| error.help("write `#[graph(runtime)]`, for example")),
            "drop_invariants" => {
                leading.options.drop_invariants = true;
                return Some(false);
            }
            "first" => {
                leading.first = Some(name.span);
                return Some(false);
            }
            option if GRAPH_OPTIONS.contains(&option) => {
                let error = Diagnostic::error(name.span, format!("`{option}` is an option of `#[graph]`"));
                let rest = self.text(name.span.to(Span::token(self.end - 1)));
                return self.fail(error.help(format!("write `#[graph({rest})]`")));
            }
            other => {
                if let Some(meant) = nearest(other, ["graph", "drop_invariants", "first"]) {
                    let error = Diagnostic::error(name.span, format!("unknown attribute `{other}`"));
                    return self.fail(error.suggest(meant));
                }
            }
        }
        self.attribute_input().map(|()| true)
    }

    /// Passes the rest of an attribute. Were it malformed, rustc would give up on the whole expansion.
    fn attribute_input(&mut self) -> Option<()> {
        self.path_tail()?;
        if self.eat("=") {
            if self.keyword(0).is_some() || self.is("::") {
                self.eat("::");
                self.name("a macro")?;
                self.path_tail()?;
                self.expect("!")?;
                if self.bracket(0).is_none() {
                    return self.expected("`(`");
                }
            } else if !matches!(self.kind(), Some(TokenKind::Text(_) | TokenKind::Open(Bracket::Fragment, _))) {
                return self.expected("a string");
            }
        } else if self.bracket(0).is_none() {
            return Some(());
        }
        self.skip();
        Some(())
    }

    fn path_tail(&mut self) -> Option<()> {
        while self.eat("::") {
            self.name("a name")?;
        }
        Some(())
    }

    /// Chooses `mode`, and tells whether it was chosen before.
    fn mode(&mut self, mode: Mode, span: Span, options: &mut Options) -> Option<bool> {
        match options.mode.replace((mode, span)) {
            Some((other, earlier)) if other != mode => {
                let message = format!("`{}` and `{}` exclude each other", self.text(earlier), self.text(span));
                self.fail(
                    Diagnostic::error(span, message)
                        .note("each says how much is explored and embedded")
                        .help("remove one of them"),
                )
            }
            earlier => Some(earlier.is_some()),
        }
    }

    fn graph_options(&mut self, options: &mut Options) -> Option<()> {
        while !self.at_end() {
            let name = self.name("an option, such as `runtime`")?;
            let repeated = match &*name.text {
                "winnable" => self.mode(Mode::Winnable, name.span, options)?,
                "solutions" => self.mode(Mode::Solutions, name.span, options)?,
                "test" => self.mode(Mode::Test, name.span, options)?,
                "runtime" => self.mode(Mode::Runtime, name.span, options)?,
                "routes" => options.routes.replace(name.span).is_some(),
                "max_states" | "max_steps" => {
                    self.expect("=")?;
                    let limit = self.formula()?;
                    let option =
                        if name.text == "max_states" { &mut options.max_states } else { &mut options.max_steps };
                    option.replace(limit).is_some()
                }
                other => {
                    let error = Diagnostic::error(name.span, format!("unknown option `{other}`"));
                    return self.fail(error.suggest_among(other, "options", &GRAPH_OPTIONS));
                }
            };
            if repeated {
                let error = Diagnostic::error(name.span, format!("`{}` is given twice", name.text));
                return self.fail(error.help("remove one of them"));
            }
            if !self.at_end() {
                self.expect(",")?;
            }
        }
        Some(())
    }
}
