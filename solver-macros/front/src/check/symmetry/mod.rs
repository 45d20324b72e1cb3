//! Proves, from the text, that the rules treat the values of each `symmetric` type alike.
//!
//! Think of running the rules twice: on a state, and on that state with the values of a symmetric type, its *nodes*,
//! permuted. Each expression gets a shape, which says how its second value follows from its first: a node is replaced,
//! a `[T; Node]` is rearranged, and a plain number stays. If every test compares shapes that change alike, and every
//! result has the shape that is declared, then both runs take the same path, and the second gives the first's result,
//! permuted. Signatures declare the shapes, so each sentence is proved by itself.

mod errors;
mod expressions;
mod patterns;
mod shapes;

use std::collections::{HashMap, HashSet};

use shapes::{Count, Item, Source as ShapeSource, agree_in_order, any_of};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Assertion, AtomType, Claim, Clause, FairPatterns, FunctionId, OpenClaim, Quantifier, Role, Rules, Slots, Symmetric,
    Term, Type, Value, Variable,
};
use solver_model::span::Span;
use solver_model::tokens::Source;

use super::Errors;

/// Gives an error for each item that tells nodes apart, and notes in `rules` what exploring by classes needs to know.
pub fn prove(rules: &mut Rules, may_refuse: &[bool], source: &Source) -> Errors {
    let types = rules.symmetric_types();
    let Some(first_type) = types.first() else { return Vec::new() };
    let mut prover = Prover {
        rules,
        source,
        may_refuse,
        first_type,
        fields: rules.state.entries.iter().map(|field| Item::typed(&field.ty, None)).collect(),
        called: Vec::new(),
        thorough: Vec::new(),
        variables: &[],
        bindings: Vec::new(),
        pick: None,
        follows_pick: false,
        picks_read: 0,
        nodes_bound: 0,
        risks: 0,
        match_is_failure: false,
        refusal: None,
        loop_is_shuffled: None,
        looped: None,
    };
    let (mut errors, mut classes) = (Vec::new(), Vec::new());
    for goal in &rules.goals {
        errors.extend(prover.test(&goal.clause, false, None).err().map(|error| (goal.span, error)));
    }
    for ways in rules.assertions.chunk_by(|left, right| left.span == right.span) {
        match prover.assertion(ways) {
            Ok(own) => classes.extend(own),
            Err(error) => errors.push((ways[0].span, error)),
        }
    }
    for item in &rules.fair_patterns {
        errors.extend(prover.fairness(item).err().map(|error| (item.span, error)));
    }
    let roles = [Role::Try, Role::Admiss, Role::Cost, Role::Estimate];
    prover.called.extend(roles.iter().filter_map(|role| rules.function(role)));
    let mut proved = HashSet::new();
    while let Some(id) = prover.called.pop() {
        let sentences = if proved.insert(id) { &rules.functions[id].sentences[..] } else { &[] };
        for sentence in sentences {
            let result = (&sentence.result.terms[..], prover.results(id), sentence.result.span);
            let mut subjects = prover.subjects(id).into_iter();
            let proof = subjects.try_for_each(|subject| prover.sentence(&sentence.clause, &subject, None, &result));
            errors.extend(proof.err().map(|error| (sentence.span, error)));
        }
    }
    // Errors that note the same declaration have one cure.
    let mut noted = HashSet::new();
    errors.retain(|(_, error)| !error.details[0].starts_with("note") || noted.insert(error.details[0].clone()));
    rules.thorough_loops = prover.thorough;
    rules.assertions.iter_mut().zip(classes).for_each(|(assertion, behind)| assertion.behind_its_like = behind);
    errors
}

/// Why a clause is followed no further.
enum Stop {
    /// It cannot match.
    Never,
    Refused(Diagnostic),
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(error)
    }
}

#[derive(Clone, Default)]
struct Binding {
    items: Vec<Item>,
    /// Whether its value depends on a [pick](patterns).
    is_picked: bool,
}

struct Prover<'a> {
    rules: &'a Rules,
    source: &'a Source,
    /// Whether each function may give `Imposs`.
    may_refuse: &'a [bool],
    first_type: &'a Symmetric,
    fields: Vec<Item>,
    /// The functions that are called, and so must be proved.
    called: Vec<FunctionId>,
    /// See [`Rules::thorough_loops`].
    thorough: Vec<Span>,
    /// The variables of the clause in hand.
    variables: &'a [Variable],
    bindings: Vec<Option<Binding>>,
    /// The clause's first pick, and the type whose order it follows.
    pick: Option<(Span, Option<Symmetric>)>,
    /// Whether what is being matched depends on a pick.
    follows_pick: bool,
    /// Running counts: of the uses of what picks bound, of the variables bound to nodes, and of what may fault.
    picks_read: usize,
    nodes_bound: usize,
    risks: usize,
    /// Whether the clause is a `never`'s. A match fails the proof as a fault does, so it cannot hide one.
    match_is_failure: bool,
    /// What may give `Imposs` in the body of the innermost loop.
    refusal: Option<Span>,
    /// Inside a loop, whether the order of its turns follows a symmetric type; and the last type of which that held.
    loop_is_shuffled: Option<bool>,
    looped: Option<Symmetric>,
}

impl<'a> Prover<'a> {
    fn text(&self, span: Span) -> String {
        crate::resolve::cut(self.source.text(span))
    }

    /// What a function may be given.
    fn subjects(&self, id: FunctionId) -> Vec<Vec<Item>> {
        match &self.rules.functions[id].role {
            Role::Try | Role::Cost => self.steps(),
            Role::Helper { arguments, .. } => vec![slots(arguments)],
            _ => vec![self.fields.clone()],
        }
    }

    fn results(&self, id: FunctionId) -> Vec<Item> {
        match &self.rules.functions[id].role {
            Role::Try | Role::Admiss => self.fields.clone(),
            Role::Helper { results, .. } => slots(results),
            _ => vec![Item::typed(&AtomType::int().into(), None)],
        }
    }

    /// For each entry of `moves`, such a move and then a state.
    fn steps(&self) -> Vec<Vec<Item>> {
        let mut steps = Vec::new();
        for entry in &self.rules.moves.entries {
            let mut step = vec![Item::one(ShapeSource::Known(Value::Atom(entry.symbol)), None)];
            step.extend((!entry.arguments.is_empty()).then(|| Item::typed(&entry.argument_type(), None)));
            steps.push([&step[..], &self.fields].concat());
        }
        steps
    }

    /// Proves a clause on `subject`, and then that its `result` fits the slots beside it. `given` has the variables of
    /// an assertion's `for`.
    fn sentence(
        &mut self,
        clause: &'a Clause,
        subject: &[Item],
        given: Option<&[Option<Binding>]>,
        (result, slots, span): &(&[Term], Vec<Item>, Span),
    ) -> Result<(), Diagnostic> {
        self.begin(&clause.variables, given.unwrap_or_default());
        let proof = self.clause(clause, subject).and_then(|()| {
            let (read, items) = (self.picks_read, self.terms(result)?);
            self.require_no_pick(read)?;
            Ok(self.fit(&items, slots, *span)?)
        });
        if let Err(Stop::Refused(error)) = proof { Err(error) } else { Ok(()) }
    }

    fn begin(&mut self, variables: &'a [Variable], given: &[Option<Binding>]) {
        (self.variables, self.bindings) = (variables, given.to_vec());
        self.bindings.resize(variables.len(), None);
        (self.pick, self.follows_pick, self.loop_is_shuffled, self.looped) = (None, false, None, None);
    }

    /// Proves the test of a goal or a claim.
    fn test(
        &mut self,
        clause: &'a Clause,
        of_steps: bool,
        given: Option<&[Option<Binding>]>,
    ) -> Result<(), Diagnostic> {
        let subjects = if of_steps { self.steps() } else { vec![self.fields.clone()] };
        subjects
            .iter()
            .try_for_each(|subject| self.sentence(clause, subject, given, &(&[], Vec::new(), Span::default())))
    }

    fn claim(&mut self, claim: &'a Claim, given: Option<&[Option<Binding>]>) -> Result<(), Diagnostic> {
        self.match_is_failure =
            matches!(claim, Claim::States(Quantifier::Never, _) | Claim::Steps(Quantifier::Never, _));
        let of_steps = claim.is_about_steps();
        let proof = claim.clauses().into_iter().try_for_each(|test| self.test(test, of_steps, given));
        self.match_is_failure = false;
        proof
    }

    /// Proves the `ways` of one assertion. Gives [`Assertion::behind_its_like`] for each.
    fn assertion(&mut self, ways: &'a [Assertion]) -> Result<Vec<usize>, Diagnostic> {
        let opened: Vec<_> = ways.iter().filter_map(|way| way.open.as_ref()).collect();
        let Some(first) = opened.first() else {
            return ways.iter().map(|way| self.claim(&way.claim, None).map(|()| 0)).collect();
        };
        self.begin(&first.head.variables, &[]);
        let mut given = Vec::new();
        self.each_turn(&first.head.conditions, &mut |this| {
            given.clone_from(&this.bindings);
            Ok(Vec::new())
        })?;
        opened.iter().try_for_each(|open| self.claim(&open.claim, Some(&given)))?;
        self.like_ways(&opened, &given, ways[0].span)
    }

    /// For each way of a `for`, how far it lies behind the first that a permutation makes of it.
    fn like_ways(&self, ways: &[&OpenClaim], given: &[Option<Binding>], span: Span) -> Result<Vec<usize>, Diagnostic> {
        let mut types = Vec::<Vec<&Type>>::new();
        for (id, _) in &ways[0].values {
            let items = given.get(id.0).and_then(Option::as_ref).map_or(&[][..], |binding| &binding.items);
            let mut own = Vec::new();
            for item in items.iter().filter(|item| item.varies()) {
                for shape in &item.shapes {
                    let (ShapeSource::Declared(ty), [Item { count: Count::One, .. }]) = (&shape.source, items) else {
                        let fact = format!("builds the value of `{}` from its values", self.variables[*id].name);
                        let help = "bind each variable of the `for` to a term of a named type";
                        return Err(self.refuse(Span::token(span.first as usize), item.symmetric(), &fact, help));
                    };
                    own.push(ty);
                }
                self.agree(item, item, span)?;
            }
            types.push(own);
        }
        let values = |way: &OpenClaim| way.values.iter().map(|(_, values)| values.clone()).collect::<Vec<_>>();
        let places: HashMap<_, _> = ways.iter().enumerate().rev().map(|(place, way)| (values(way), place)).collect();
        let mut firsts = vec![usize::MAX; ways.len()];
        for first in 0..ways.len() {
            let mut pending = vec![first];
            while let Some(way) = pending.pop() {
                if firsts[way] != usize::MAX {
                    continue;
                }
                firsts[way] = first;
                for (symmetric, images) in self.generators() {
                    let mut image = values(ways[way]);
                    for (value, types) in
                        image.iter_mut().zip(&types).filter_map(|(it, ty)| Some((it.first_mut()?, ty)))
                    {
                        let ty = types.iter().find(|ty| ty.holds(value));
                        *value = ty.map_or(value.clone(), |ty| ty.permuted(value, symmetric, &images));
                    }
                    pending.extend(places.get(&image));
                }
            }
        }
        Ok(firsts.iter().enumerate().map(|(way, first)| way - first).collect())
    }

    /// Permutations of which all others are products.
    fn generators(&self) -> Vec<(&'a Symmetric, Vec<usize>)> {
        self.rules.symmetric_types().into_iter().flat_map(|it| it.generators().map(|images| (it, images))).collect()
    }

    /// Proves one `fair` item. It makes a group for each value of its named variables, so it compares those.
    fn fairness(&mut self, item: &'a FairPatterns) -> Result<(), Diagnostic> {
        let mut uses = Vec::<(&str, Vec<Item>)>::new();
        for clause in &item.patterns {
            for step in self.steps() {
                self.begin(&clause.variables, &[]);
                self.loop_is_shuffled = Some(false);
                match self.clause(clause, &step[..step.len() - self.fields.len()]) {
                    Ok(()) => {}
                    Err(Stop::Never) => continue,
                    Err(Stop::Refused(error)) => return Err(error),
                }
                for (variable, binding) in clause.variables.iter().zip(&self.bindings) {
                    let Some(Binding { items, .. }) = binding.as_ref().filter(|_| !variable.name.ends_with("._"))
                    else {
                        continue;
                    };
                    let items = if items.iter().any(Item::is_shuffled) { vec![any_of(items)] } else { items.clone() };
                    uses.push((&variable.name, items.clone()));
                    let mut others = uses.iter().filter(|(name, _)| *name == variable.name);
                    if let Some((_, other)) = others.find(|(_, other)| agree_in_order(&items, other).is_err()) {
                        let fact = format!("lets `{}` stand both for a `$` and for another number", variable.name);
                        let symmetric = any_of(&[&items[..], other].concat()).symmetric();
                        return Err(self.refuse(clause.pattern.span, symmetric, &fact, "write a `fair` item for each"));
                    }
                }
            }
        }
        Ok(())
    }
}

fn slots(slots: &Slots) -> Vec<Item> {
    let repeated = slots.repeated.iter().map(|ty| Item::typed(ty, None).counted(Count::Many));
    slots.fixed.iter().map(|ty| Item::typed(ty, None)).chain(repeated).collect()
}
