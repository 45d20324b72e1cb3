//! Goals, claims and fairness.

use solver_model::attribute::{allows_unused, docs};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Attributes, Figure, Operator, Quantifier};
use solver_model::span::{Name, Span};
use solver_model::tokens::Bracket;

use super::{Assertion, Claim, Clause, Fairness, Levels, Parser, Term, TermKind, Terms};
use crate::STEP_HELP;

const OTHER_CLAIMS: [&str; 8] =
    ["never", "always", "reachable", "needs", "eventually", "whenever", "solves", "unsolvable"];

const FIGURES: [(&str, Figure); 8] = [
    ("states", Figure::States),
    ("transitions", Figure::Transitions),
    ("goals", Figure::Goals),
    ("shortest", Figure::Shortest),
    ("solutions", Figure::Solutions),
    ("depth", Figure::Depth),
    ("dead_ends", Figure::DeadEnds),
    ("deadlocks", Figure::Deadlocks),
];

impl Parser<'_> {
    /// A pattern with conditions, or conditions that begin with `if` and take any state.
    pub(super) fn test(&mut self) -> Option<Clause> {
        if self.keyword(0) != Some("if") {
            self.refuse_bare_test()?;
            return self.clause();
        }
        let span = self.here();
        let first = self.condition()?;
        self.conditions(Terms { span, terms: vec![Term { span, kind: TermKind::State(Vec::new()) }] }, vec![first])
    }

    /// A test where `step` cannot stand.
    pub(super) fn state_test(&mut self) -> Option<Clause> {
        if self.keyword(0) == Some("step") && !self.keywords_as_names.contains("step") {
            return self.expected_with("a test of a state", |error| error.help(STEP_HELP));
        }
        self.test()
    }

    /// Whether a whole claim stands where an item should, which is reported.
    pub(super) fn lacks_assert(&mut self, attributes: &Attributes) -> bool {
        let is_claim = self.peeking(|parser| parser.assertion(attributes).is_some() && parser.is(";"));
        if is_claim {
            self.expected_with::<()>("an item", |error| error.help("a claim begins with `assert`"));
        }
        is_claim
    }

    /// Refuses a formula about fields that has no `if`.
    fn refuse_bare_test(&mut self) -> Option<()> {
        let start = usize::from(self.is("!"));
        let is_field = matches!(self.keyword(start), Some("state" | "next")) && self.starts_variable(start);
        if !is_field && !self.starts_quantifier() {
            return Some(());
        }
        let whole =
            self.peeking(|parser| parser.formula().filter(|_| parser.at_end() || parser.is(";") || parser.is_stop()));
        let Some(formula) = whole else { return Some(()) };
        let error = Diagnostic::error(formula.span, "expected a pattern for a state, found a formula");
        self.fail(error.help(format!("write `if {}`", self.text(formula.span))))
    }

    /// What follows `assert`.
    pub(super) fn assertion(&mut self, attributes: &Attributes) -> Option<Assertion> {
        let (first, mut clauses) = (self.at, Vec::new());
        let stop = self.peeking(|parser| parser.skip_until(|at| at.is("~>") || at.is(";")).then_some(parser.at));
        if let Some(at) = stop.filter(|&at| self.tokens[at].text == "~") {
            let error = Diagnostic::error(Span::token(at).to(Span::token(at + 1)), "there is no `~>`");
            return self.fail(error.help("for `P ~> Q`, write `whenever P eventually Q`"));
        }
        if self.is("!") || self.bracket(0) == Some(Bracket::Round) {
            return self.expected_with("a claim", |error| error.help("write it bare: `assert states == 16;`"));
        }
        let mut levels = None;
        loop {
            match self.keyword(0) {
                Some("for") => clauses.extend(self.loop_head()?),
                Some("level" | "levels") if levels.is_none() => levels = Some(self.claimed_levels()?),
                Some("level" | "levels") => {
                    return self.expected_with("a claim", |error| error.help("write one assertion for each level"));
                }
                _ => break,
            }
        }
        if self.starts_field() || self.starts_quantifier() || self.keyword(0) == Some("if") {
            let help = "say when it is to hold: `assert always if …;`, for example";
            return self.expected_with("a claim", |error| error.help(help));
        }
        let keyword = self.name("a claim, such as `states == 16`")?;
        let claim = match &*keyword.text {
            "never" => self.quantified_claim(Quantifier::Never)?,
            "always" => self.quantified_claim(Quantifier::Always)?,
            "reachable" => self.quantified_claim(Quantifier::Reachable)?,
            "needs" => self.quantified_claim(Quantifier::Needs)?,
            "eventually" if self.eat_keyword("always") => Claim::EventuallyAlways(self.state_test()?),
            "eventually" => Claim::Eventually(self.state_test()?),
            "whenever" => self.leads_to()?,
            "solves" => Claim::Solves(self.terms()?),
            "unsolvable" => Claim::Unsolvable,
            word => {
                let Some(&(_, figure)) = FIGURES.iter().find(|(name, _)| *name == word) else {
                    let claims: Vec<_> = FIGURES.iter().map(|(name, _)| *name).chain(OTHER_CLAIMS).collect();
                    let error = Diagnostic::error(keyword.span, format!("unknown claim `{word}`"));
                    return self.fail(match word {
                        "bound" => error.help("a bound is an item of its own: remove `assert`"),
                        "step" => error.help(STEP_HELP),
                        "solvable" => error.help("remove it: a puzzle with a goal compiles only if it can be solved"),
                        _ => error.suggest_among(word, "claims", &claims),
                    });
                };
                Claim::Figure(figure, self.comparison(word)?, self.bound()?)
            }
        };
        if self.is("&&") || self.is("||") || self.is(",") || matches!(self.keyword(0), Some("and" | "or")) {
            return self.expected_with("`;`", |error| error.help("each `assert` makes one claim"));
        }
        if let Claim::Figure(..) = claim {
            self.refuse_foreign_operator()?;
        }
        let (docs, allows_unused) =
            (docs(self.tokens, &attributes.passed), allows_unused(self.tokens, &attributes.passed));
        Some(Assertion { keyword, span: self.since(first), docs, allows_unused, clauses, levels, claim })
    }

    /// `level L =>` or `levels =>`.
    fn claimed_levels(&mut self) -> Option<Levels> {
        const HELP: &str = "write `assert level 3 => …` for one level, by its number, its name or its title in quotes, \
                            or `assert levels => …` for each";
        let keyword = self.name("`level`")?;
        if keyword.text == "level" && (self.is("=>") || self.is(";") || self.at_end()) {
            return self.expected_with("a level", |error| error.help(HELP));
        }
        let levels = if keyword.text == "level" { Levels::One(self.bound()?) } else { Levels::Each(keyword.span) };
        if self.eat("=>") { Some(levels) } else { self.expected_with("`=>`", |error| error.help(HELP)) }
    }

    /// What follows the `keyword` `bound`.
    pub(super) fn bound_item(&mut self, keyword: Name) -> Option<Assertion> {
        let first = self.at;
        let claim = Claim::Bound(self.state_test()?);
        let (span, docs, clauses) = (self.since(first), String::new(), Vec::new());
        Some(Assertion { keyword, span, docs, allows_unused: true, clauses, levels: None, claim })
    }

    fn quantified_claim(&mut self, quantifier: Quantifier) -> Option<Claim> {
        if self.keyword(0) == Some("eventually") && !self.keywords_as_names.contains("eventually") {
            let help = "for what happens again and again, write `whenever {..} eventually …`";
            return self.expected_with("a pattern or `if`", |error| error.help(help));
        }
        if self.keywords_as_names.contains("step") || !self.eat_keyword("step") {
            return Some(Claim::States(quantifier, self.test()?));
        }
        let mut clause = self.test()?;
        let span = clause.pattern.span;
        // A bare `if` takes any move, as well as any state.
        if self.tokens[span.first as usize].text == "if" {
            clause.pattern.terms =
                vec![Term { span, kind: TermKind::Variable(solver_model::rules::Sort::Run, "_".into()) }];
        }
        Some(Claim::Steps(quantifier, clause))
    }

    fn leads_to(&mut self) -> Option<Claim> {
        let cause = self.until("eventually", Self::state_test)?;
        if !self.eat_keyword("eventually") {
            return self.expected_with("`eventually`", |error| error.help("write `whenever TEST eventually TEST`"));
        }
        if self.keyword(0) == Some("always") && !self.keywords_as_names.contains("always") {
            let help = "`eventually always` is a claim of its own, and cannot follow `whenever`";
            return self.expected_with("a pattern or `if`", |error| error.help(help));
        }
        Some(Claim::LeadsTo(cause, self.state_test()?))
    }

    /// What follows `fair`.
    pub(super) fn fairness(&mut self) -> Option<Fairness> {
        let is_modifier = self.keyword(1).is_some();
        if is_modifier && self.keyword(0) == Some("weak") {
            return self
                .expected_with("a move", |error| error.help("remove it: fairness is weak unless it is `strong`"));
        }
        let mut fairness = Fairness { is_strong: is_modifier && self.eat_keyword("strong"), moves: Vec::new() };
        loop {
            let pattern = self.until("|", Self::terms)?;
            if pattern.terms.is_empty() {
                return self.expected_with("a move", |error| error.help("write `fair e._;` for all moves together"));
            }
            fairness.moves.push(pattern);
            if self.is(",") {
                let help = "`|` joins moves into one group; each group of its own takes a `fair` item";
                return self.expected_with("`|` or `;`", |error| error.help(help));
            }
            if !self.eat("|") {
                return Some(fairness);
            }
        }
    }

    fn comparison(&mut self, figure: &str) -> Option<Operator> {
        match self.operator() {
            Some((marks, operator, super::formulas::COMPARISON)) => self.eat(marks).then_some(operator),
            _ => self.expected_with("a comparison", |error| error.help(format!("write `{figure} == …`, for example"))),
        }
    }
}
