//! The names that each piece of the rules mentions, other than those of fields and variables.

use super::{
    Assertion, Claim, Clause, Condition, Const, ConstValue, Domain, Entries, Fairness, Formula, FormulaKind, Function,
    Grid, LegendEntry, Length, Levels, Signature, Start, Term, TermKind, Terms, Type, TypeKind,
};

/// Gathers names, each with whether it stands in a type, where it may declare a symbol.
#[derive(Default)]
pub struct Mentions<'a> {
    pub names: Vec<(&'a str, bool)>,
    is_in_type: bool,
}

impl<'a> Mentions<'a> {
    pub fn ty(&mut self, ty: &'a Type) {
        let outer = std::mem::replace(&mut self.is_in_type, true);
        match &ty.kind {
            TypeKind::One(formula) => self.formula(formula),
            TypeKind::Range(low, high) => self.formulas([low, high]),
            TypeKind::Union(members) | TypeKind::Record(members) => members.iter().for_each(|ty| self.ty(ty)),
            TypeKind::Symmetric(_, range) => self.ty(range),
            TypeKind::Sequence(element, length) | TypeKind::Bag(element, length) => {
                self.ty(element);
                match length {
                    Some(Length::Exactly(most) | Length::Between(None, most)) => self.formula(most),
                    Some(Length::Between(Some(least), most)) => self.formulas([least, most]),
                    None => {}
                }
            }
        }
        self.is_in_type = outer;
    }

    pub fn moves(&mut self, moves: &'a Entries<Option<Vec<Type>>>) {
        for entry in &moves.entries {
            self.names.push((&entry.name.text, true));
            entry.body.iter().flatten().for_each(|ty| self.ty(ty));
        }
    }

    pub fn constant(&mut self, constant: &'a Const) {
        match &constant.value {
            Some(ConstValue::Terms(terms)) => self.terms(&terms.terms),
            Some(ConstValue::Formula(formula)) => self.formula(formula),
            None => {}
        }
    }

    pub fn function(&mut self, function: &'a Function) {
        if let Signature::Given { arguments, results, .. } = &function.signature {
            arguments.types.iter().chain(&results.types).for_each(|ty| self.ty(ty));
        }
        for sentence in &function.sentences {
            self.clause(&sentence.clause);
            self.terms(&sentence.result.terms);
        }
    }

    pub fn start(&mut self, start: &'a Start) {
        self.conditions(&start.clauses);
        self.terms(&start.state.terms);
    }

    pub fn fairness(&mut self, fairness: &'a Fairness) {
        fairness.moves.iter().for_each(|pattern| self.terms(&pattern.terms));
    }

    pub fn grid(&mut self, grid: &'a Grid) {
        self.formulas([&grid.columns, &grid.rows]);
    }

    pub fn legend(&mut self, entry: &'a LegendEntry) {
        if let LegendEntry::Value(_, value) = entry {
            self.terms(&value.terms);
        }
    }

    pub fn assertion(&mut self, assertion: &'a Assertion) {
        self.conditions(&assertion.clauses);
        if let Some(Levels::One(level)) = &assertion.levels {
            self.formula(level);
        }
        match &assertion.claim {
            Claim::Figure(_, _, value) => self.formula(value),
            Claim::States(_, test) | Claim::Steps(_, test) | Claim::Bound(test) => self.clause(test),
            Claim::Eventually(test) | Claim::EventuallyAlways(test) => self.clause(test),
            Claim::LeadsTo(trigger, test) => [trigger, test].into_iter().for_each(|test| self.clause(test)),
            Claim::Solves(moves) => self.terms(&moves.terms),
            Claim::Unsolvable => {}
        }
    }

    pub fn clause(&mut self, clause: &'a Clause) {
        self.terms(&clause.pattern.terms);
        self.conditions(&clause.conditions);
    }

    fn conditions(&mut self, conditions: &'a [Condition]) {
        for condition in conditions {
            match condition {
                Condition::Match { subject: Terms { terms, .. }, pattern } => {
                    self.terms(terms.iter().chain(&pattern.terms))
                }
                Condition::If(formula) => self.formula(formula),
                Condition::Each { pattern, domain } => {
                    self.terms(&pattern.terms);
                    self.domain(domain);
                }
            }
        }
    }

    fn domain(&mut self, domain: &'a Domain) {
        match domain {
            Domain::One(formula) => self.formula(formula),
            Domain::Range(low, high) => self.formulas([low, high]),
        }
    }

    pub fn terms(&mut self, terms: impl IntoIterator<Item = &'a Term>) {
        terms.into_iter().for_each(|term| self.term(term));
    }

    fn term(&mut self, term: &'a Term) {
        match &term.kind {
            TermKind::Number(_) | TermKind::Text(_) | TermKind::Variable(..) => {}
            TermKind::Name(name) => self.names.push((name, self.is_in_type)),
            TermKind::Sequence(terms) | TermKind::Bag(terms) | TermKind::OneOf(_, terms) => self.terms(terms),
            TermKind::Repeat(term, count) => {
                self.term(term);
                self.formula(count);
            }
            TermKind::Formula(formula) => self.formula(formula),
            TermKind::Range(low, high) => self.formulas([low, high]),
            TermKind::Call(name, arguments) => {
                self.names.push((&name.text, self.is_in_type));
                self.terms(arguments);
            }
            TermKind::Field { path, .. } => path.indexes.iter().for_each(|index| self.formula(index)),
            TermKind::Contents(term) => self.term(term),
            TermKind::State(parts) | TermKind::Lined(parts, _) => {
                for (path, value) in parts {
                    path.indexes.iter().for_each(|index| self.formula(index));
                    self.terms(&value.terms);
                }
                if let TermKind::Lined(_, lines) = &term.kind {
                    lines.iter().flat_map(|line| &line.direction).for_each(|direction| self.term(direction));
                }
            }
            TermKind::For(clauses, body) => {
                self.conditions(clauses);
                self.terms(body);
            }
        }
    }

    fn formulas(&mut self, [first, second]: [&'a Formula; 2]) {
        self.formula(first);
        self.formula(second);
    }

    fn formula(&mut self, formula: &'a Formula) {
        match &formula.kind {
            FormulaKind::Term(term) => self.term(term),
            FormulaKind::Negate(operand) | FormulaKind::Not(operand) => self.formula(operand),
            FormulaKind::Binary(_, left, right) | FormulaKind::Index(left, right) => self.formulas([left, right]),
            FormulaKind::In(member, domain) => {
                self.formula(member);
                self.domain(domain);
            }
            FormulaKind::Quantified { clauses, test, .. } => {
                self.conditions(clauses);
                test.iter().for_each(|test| self.formula(test));
            }
        }
    }
}
