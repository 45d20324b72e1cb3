//! Counts what the random tables really exercise, so that the tests cannot go vacuous.

use std::collections::{BTreeMap, BTreeSet};

use solver_compiler::rules::{
    Builtin, Callee, Clause, Condition, CurrentState, Domain, Form, Formula, FormulaKind, Kind, Operator, Rules, Sort,
    Term, TermKind, Type,
};
use solver_compiler::span::Span;
use solver_core::layout::Packing;

/// Makes a list of patterns, and functions that tell which of them a value matches. Since each `match` must be
/// exhaustive, a new construct gets onto the list, and then [`Census::assert_complete`] asks for it.
macro_rules! constructs {
    ($($function:ident($ty:ty) { $($pattern:pat),* })*) => {
        const CONSTRUCTS: &[&str] = &[$($(stringify!($pattern)),*),*];

        $(fn $function(value: &$ty) -> &'static str {
            match value {
                $($pattern => stringify!($pattern)),*
            }
        })*
    };
}

constructs! {
    term_name(TermKind) {
        TermKind::Constant(_), TermKind::Variable(_), TermKind::Sequence(_), TermKind::Bag(_),
        TermKind::Repeat { .. }, TermKind::Formula(_), TermKind::Range(..), TermKind::Call(_), TermKind::Imposs,
        TermKind::OneOf(..), TermKind::Field(_), TermKind::NextField(_), TermKind::Contents(_), TermKind::State(_),
        TermKind::For { .. }
    }
    formula_name(FormulaKind) {
        FormulaKind::Constant(_), FormulaKind::Term(_), FormulaKind::Negate(_), FormulaKind::Not(_),
        FormulaKind::Binary(..), FormulaKind::In(..), FormulaKind::Index(..), FormulaKind::Any { .. }
    }
    operator_name(Operator) {
        Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide, Operator::Remainder, Operator::Equal,
        Operator::NotEqual, Operator::Less, Operator::LessOrEqual, Operator::Greater, Operator::GreaterOrEqual,
        Operator::And, Operator::Or
    }
    callee_name(Callee) {
        Callee::Function(_), Callee::Builtin(Builtin::Len), Callee::Builtin(Builtin::Count),
        Callee::Builtin(Builtin::Sum), Callee::Builtin(Builtin::Min), Callee::Builtin(Builtin::Max),
        Callee::Builtin(Builtin::Abs), Callee::Builtin(Builtin::Reverse), Callee::Builtin(Builtin::Insert),
        Callee::Builtin(Builtin::Remove)
    }
    condition_name(Condition) {
        Condition::Match { .. }, Condition::If(_), Condition::Each { domain: Domain::Type(_), .. },
        Condition::Each { domain: Domain::Range(..), .. }, Condition::Each { domain: Domain::Terms(_), .. }
    }
    domain_name(Domain) {
        Domain::Type(_), Domain::Range(..), Domain::Terms(_)
    }
    sort_name(Sort) {
        Sort::Atom, Sort::Term, Sort::Run
    }
    state_name(CurrentState) {
        CurrentState::Given, CurrentState::Argument(_), CurrentState::Callers
    }
    form_name(Form) {
        Form::Atom(Kind::Bool), Form::Atom(Kind::Symbol), Form::Atom(Kind::Character), Form::Atom(Kind::Number),
        Form::Record(_), Form::Union(_), Form::Sequence(..), Form::Bag(..), Form::Set
    }
}

/// The ways in which a value lies in bits. The last six may take more than a word.
const LAYOUTS: [&str; 8] =
    ["atom", "union", "record", "fixed sequence", "bounded sequence", "listed bag", "counted bag", "set"];

fn layout_name(ty: &Type) -> &'static str {
    LAYOUTS[match (ty.form(), ty.packing().map(|it| it.packing)) {
        (Form::Atom(_), _) => 0,
        (Form::Union(_), _) => 1,
        (Form::Record(_), _) => 2,
        (Form::Sequence(min, max), _) => 3 + usize::from(min < max),
        (Form::Bag(..), Some(Packing::Listed { .. })) => 5,
        (Form::Bag(..), _) => 6,
        (Form::Set, _) => 7,
    }]
}

#[derive(Debug, Default)]
pub struct Census(BTreeMap<String, u64>);

impl Census {
    pub fn add(&mut self, what: impl Into<String>) {
        *self.0.entry(what.into()).or_default() += 1;
    }

    /// How many things `other` has met, and this has not.
    pub fn news(&self, other: &Self) -> usize {
        other.0.keys().filter(|what| !self.0.contains_key(*what)).count()
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn count(&self, what: &str) -> u64 {
        self.0.get(what).copied().unwrap_or(0)
    }

    /// Counts the types in a table's state, and the constructs in those of its sentences that `applied`.
    pub fn add_table(&mut self, rules: &Rules, applied: &BTreeSet<Span>) {
        self.add("tables");
        for function in &rules.functions {
            for sentence in &function.sentences {
                self.add("sentences");
                if applied.contains(&sentence.span) {
                    self.add("sentences that applied");
                    self.add(state_name(&function.state));
                    self.add_clause(&sentence.clause);
                    sentence.result.terms.iter().for_each(|term| term.walk(&mut |term| self.add_term(term)));
                }
            }
        }
        rules.state.entries.iter().for_each(|field| field.ty.walk(&mut |ty| self.add_type(ty)));
    }

    fn add_type(&mut self, ty: &Type) {
        self.add(form_name(&ty.form()));
        self.add(format!("{}{}", if ty.bits() > 64 { "wide " } else { "" }, layout_name(ty)));
        let is_union = matches!(ty.form(), Form::Union(_));
        let inner = ty.members().iter().flat_map(|it| if is_union { it.members() } else { std::slice::from_ref(it) });
        for inner in inner.filter(|inner| inner.atoms().is_none()) {
            self.add(format!("{} in {}", family(inner), family(ty)));
        }
    }

    pub fn add_clause(&mut self, clause: &Clause) {
        clause.variables.iter().for_each(|variable| self.add(sort_name(&variable.sort)));
        self.add_conditions(&clause.conditions);
        clause.walk(&mut |term| self.add_term(term));
    }

    fn add_term(&mut self, term: &Term) {
        self.add(term_name(&term.kind));
        match &term.kind {
            TermKind::Repeat { count: formula, .. } | TermKind::Formula(formula) => self.add_formula(formula),
            TermKind::Call(call) => self.add(callee_name(&call.callee)),
            TermKind::For { clauses, .. } => self.add_conditions(clauses),
            TermKind::State(parts) => {
                for index in parts.iter().flat_map(|part| &part.indexes) {
                    self.add(PARTS[usize::from(matches!(index.kind, FormulaKind::Constant(_)))]);
                }
            }
            _ => {}
        }
    }

    fn add_conditions(&mut self, conditions: &[Condition]) {
        for condition in conditions {
            self.add(condition_name(condition));
            if let Condition::If(formula) = condition {
                self.add_formula(formula);
            }
        }
    }

    fn add_formula(&mut self, formula: &Formula) {
        self.add(formula_name(&formula.kind));
        match &formula.kind {
            FormulaKind::Constant(_) | FormulaKind::Term(_) => {}
            FormulaKind::Negate(inner) | FormulaKind::Not(inner) | FormulaKind::Index(_, inner) => {
                self.add_formula(inner);
            }
            FormulaKind::Binary(operator, left, right) => {
                self.add(operator_name(operator));
                [left, right].iter().for_each(|side| self.add_formula(side));
            }
            FormulaKind::In(sought, domain) => {
                self.add(domain_name(domain));
                self.add_formula(sought);
            }
            FormulaKind::Any { clauses, test } => {
                self.add_conditions(clauses);
                self.add_formula(test);
            }
        }
    }

    pub fn assert_at_least(&self, what: &str, floor: u64) {
        assert!(self.count(what) >= floor, "fewer than {floor} of `{what}` in {self:#?}");
    }

    /// Every construct has applied, every layout has been met in one word and in several, and each family of types
    /// inside each.
    pub fn assert_complete(&self, floor: u64) {
        CONSTRUCTS.iter().chain(&LAYOUTS).chain(&PARTS).for_each(|what| self.assert_at_least(what, floor));
        LAYOUTS[2..].iter().for_each(|what| self.assert_at_least(&format!("wide {what}"), 1));
        for outer in FAMILIES {
            FAMILIES.iter().for_each(|inner| self.assert_at_least(&format!("{inner} in {outer}"), 1));
        }
    }
}

const PARTS: [&str; 2] = ["part at a computed index", "part at a known index"];
const FAMILIES: [&str; 4] = ["union", "record", "sequence", "bag"];

fn family(ty: &Type) -> &'static str {
    if ty.is_bag() { "bag" } else { layout_name(ty).rsplit(' ').next().expect("a name has a word") }
}
