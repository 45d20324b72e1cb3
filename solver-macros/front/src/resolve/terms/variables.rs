//! The variables of one clause: where each is bound, and where it may be used.

use std::collections::HashMap;
use std::sync::Arc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{self, Sort, Value, Variable, VariableId};
use solver_model::span::Span;
use solver_model::suggest::{list, nearest};

use crate::resolve::grid::Lines;
use crate::resolve::resolver::Resolver;
use crate::syntax::{Term, TermKind, Terms};

/// What the next name most likely is, should it be unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Value,
    Move,
    Const,
}

/// Where a term stands.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub purpose: Purpose,
    pub within: Within,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// In a pattern, where variables are bound.
    Pattern,
    /// Under a `^` in a pattern, where they must be known.
    Repeated,
    /// In a sentence's result, outside all calls and formulas.
    Result,
    /// In any other expression.
    Expression,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Within {
    /// Where order matters.
    Order,
    /// Directly in a bag.
    Bag,
    /// Directly in a call of a built-in that takes no notice of order.
    Tally,
}

impl Context {
    pub const PATTERN: Self = Self { purpose: Purpose::Pattern, within: Within::Order };
    pub const RESULT: Self = Self { purpose: Purpose::Result, within: Within::Order };
    pub const EXPRESSION: Self = Self { purpose: Purpose::Expression, within: Within::Order };
}

/// Which states a clause may speak of by `state.x` and `next.x`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StateAccess {
    None,
    Current,
    /// Both, in a claim about steps.
    Step,
}

/// What is known so far of one clause, or of an expression that stands alone.
#[derive(Clone)]
pub(crate) struct Locals<'a> {
    pub variables: Vec<Variable>,
    pub bound: HashMap<&'a str, Binding>,
    /// The values of the variables of an assertion's `for`.
    pub given: HashMap<&'a str, (Sort, Arc<[Value]>)>,
    /// The variables of the loops that have ended.
    pub ended: Vec<VariableId>,
    /// In the second test of a `whenever`, the variables of the first.
    pub out_of_reach: Vec<String>,
    /// Whether this is part of an assertion.
    pub is_claim: bool,
    pub state: StateAccess,
    /// The variable that takes the rest of the bag pattern being read.
    pub rest: Option<VariableId>,
    /// The same for the bag patterns around the loop being read.
    pub within_rest: Vec<VariableId>,
    pub wanted: Wanted,
    /// Whether a mistake may have kept a variable from being bound.
    pub may_lack_variables: bool,
    /// Whether it matches or gives a symbol that this variant no longer has.
    pub names_lost_symbol: bool,
    pub lines: Lines<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Binding {
    id: VariableId,
    /// Whether it is the rest of a bag.
    unordered: bool,
    /// Whether a mistake in its use has been reported.
    spoilt: bool,
    /// Whether it is the `t.x` or `e.x` of a line, which has no value.
    of_line: bool,
}

impl<'a> Locals<'a> {
    pub fn new(wanted: Wanted) -> Self {
        Self {
            variables: Vec::new(),
            bound: HashMap::new(),
            given: HashMap::new(),
            ended: Vec::new(),
            out_of_reach: Vec::new(),
            is_claim: false,
            state: StateAccess::Current,
            rest: None,
            within_rest: Vec::new(),
            wanted,
            may_lack_variables: false,
            names_lost_symbol: false,
            lines: Lines::default(),
        }
    }

    /// For what is worked out with no state at hand.
    pub fn stateless(wanted: Wanted) -> Self {
        Self { state: StateAccess::None, ..Self::new(wanted) }
    }

    /// Makes the variable `name` stand for `values`.
    pub fn give(&mut self, sort: Sort, name: &'a str, values: Vec<Value>) {
        self.given.insert(name, (sort, values.into()));
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.bound.get(name).is_some_and(|binding| !binding.spoilt) || self.given.contains_key(name)
    }

    /// The variables that are bound, by their names without the sort, in order.
    pub fn named(&self) -> Vec<(&'a str, VariableId)> {
        let mut named: Vec<_> = self
            .bound
            .iter()
            .filter(|(_, binding)| !binding.of_line)
            .map(|(&name, binding)| (name, binding.id))
            .collect();
        solver_model::sorting::sort_by_key(&mut named, |&(_, id)| id);
        named
    }

    /// Unbinds the variables from `first` on, which are those of a loop.
    pub fn end_loop(&mut self, first: VariableId) {
        self.ended.extend(self.named().into_iter().map(|(_, id)| id).filter(|&id| id >= first));
        self.bound.retain(|_, binding| binding.id < first);
    }

    /// A new variable that nothing else can name.
    pub fn anonymous(&mut self) -> VariableId {
        self.bind(Sort::Atom, "_", false, false)
    }

    /// Takes `name` for the `t.x` or `e.x` of a line.
    pub fn bind_for_line(&mut self, sort: Sort, name: &'a str) {
        let id = self.bind(sort, name, false, false);
        self.bound.insert(name, Binding { id, unordered: false, spoilt: false, of_line: true });
    }

    /// The bound variable whose name, without its sort, is `name`.
    pub fn called(&self, name: &str) -> Option<&str> {
        self.bound.get(name).map(|binding| self.variables[binding.id].name.as_str())
    }

    /// Notes that the place of a move, the first, lies behind.
    pub fn pass_move(&mut self) {
        if self.wanted == Wanted::Move {
            self.wanted = Wanted::Value;
        }
    }

    fn bind(&mut self, sort: Sort, name: &'a str, unordered: bool, spoilt: bool) -> VariableId {
        let id = VariableId(self.variables.len());
        self.variables.push(Variable { sort, name: spell(sort, name) });
        if name != "_" {
            self.bound.insert(name, Binding { id, unordered, spoilt, of_line: false });
        }
        id
    }

    /// The variables that are bound, in order.
    fn names(&self) -> Vec<&str> {
        let is_sound = |name: &&str| self.bound.get(&name[2..]).is_some_and(|binding| !binding.spoilt);
        self.variables.iter().map(|variable| variable.name.as_str()).filter(is_sound).collect()
    }
}

fn spell(sort: Sort, name: &str) -> String {
    let letter = match sort {
        Sort::Atom => 's',
        Sort::Term => 't',
        Sort::Run => 'e',
    };
    format!("{letter}.{name}")
}

impl<'a> Resolver<'a> {
    /// One use of a variable, which binds it if it is the first and lies in a pattern.
    pub fn variable(
        &mut self,
        sort: Sort,
        name: &'a str,
        span: Span,
        context: Context,
        locals: &mut Locals<'a>,
    ) -> Option<rules::TermKind> {
        if let Some((own, values)) = locals.given.get(name) {
            let [first, second] = [*own, sort].map(|sort| spell(sort, name));
            let error = || Diagnostic::error(span, format!("one name is used as both `{first}` and `{second}`"));
            return if *own == sort { Some(rules::TermKind::Constant(values.clone())) } else { self.fail(error()) };
        }
        let error = match locals.bound.get(name) {
            Some(binding) if binding.spoilt => return None,
            Some(&binding) => match misuse(binding, sort, span, context, locals) {
                Some(error) => error,
                None => return Some(rules::TermKind::Variable(binding.id)),
            },
            None if context.purpose == Purpose::Pattern => {
                let is_rest = sort == Sort::Run && context.within == Within::Bag;
                let id = locals.bind(sort, name, is_rest, false);
                let Some(first) = locals.rest.filter(|_| is_rest) else {
                    locals.rest = locals.rest.or(is_rest.then_some(id));
                    return Some(rules::TermKind::Variable(id));
                };
                let [first, second] = [first, id].map(|id| &locals.variables[id].name);
                Diagnostic::error(span, format!("`{first}` and `{second}` are both unbound in one bag"))
                    .note("a bag has no order, so only one e-variable can take the rest of it")
                    .help("take single atoms with s-variables, or bind one of the two earlier")
            }
            None if locals.may_lack_variables => return None,
            None => {
                // Finding the nearest name looks at them all.
                self.spend(locals.variables.len() * crate::resolve::resolver::TERM_WORK, span)?;
                unbound(sort, name, span, context, locals)
            }
        };
        locals.bind(sort, name, false, true);
        self.fail(error)
    }

    /// Refuses `s.new: [s.old + 1]`, which has its sides the wrong way round.
    pub fn refuse_reversed(&mut self, subject: &'a Terms, pattern: &Terms, locals: &mut Locals<'a>) -> Option<()> {
        let ([Term { kind: TermKind::Variable(sort, name), span }], [value]) = (&subject.terms[..], &pattern.terms[..])
        else {
            return Some(());
        };
        let is_computed = matches!(value.kind, TermKind::Formula(_) | TermKind::Call(..));
        if !is_computed || locals.may_lack_variables || locals.called(name).is_some() || locals.is_bound(name) {
            return Some(());
        }
        locals.bind(*sort, name, false, true);
        let (variable, value) = (spell(*sort, name), self.text(value.span));
        let error = Diagnostic::error(*span, format!("`{variable}` is not bound"));
        let error = error.note("a condition has its value before the `:`, and its pattern after");
        self.fail(error.help(format!("to bind it, write `{value}: {variable}`")))
    }
}

fn misuse(binding: Binding, sort: Sort, span: Span, context: Context, locals: &Locals) -> Option<Diagnostic> {
    let Variable { sort: bound_sort, name } = &locals.variables[binding.id];
    if sort != *bound_sort {
        let here = spell(sort, &name[2..]);
        let error = Diagnostic::error(span, format!("one name is used as both `{name}` and `{here}`"));
        let error = error.note(format!("bound so far: {}", list(&locals.names())));
        Some(error.help(format!("write `{name}` for the same value, or give `{here}` another name")))
    } else if binding.of_line {
        let error = Diagnostic::error(span, format!("`{name}` belongs to a line, and has no value outside it"));
        let help = "lay it with `along: …` or, for where a cell is, bind its number: `s.c @ (…)`";
        Some(error.note("it holds the layers that the line takes").help(help))
    } else if locals.rest == Some(binding.id) || locals.within_rest.contains(&binding.id) {
        let error = Diagnostic::error(span, format!("`{name}` is used in the bag whose rest it takes"));
        Some(error.note("it has no value until all of the bag is matched").help("test it in a condition"))
    } else if binding.unordered && context.within == Within::Order {
        let error = Diagnostic::error(span, format!("`{name}` is the rest of a bag, and has no order"));
        let note =
            "it may go only into a bag, after `in`, or to `Len`, `Count`, `Sum`, `Min`, `Max`, `Insert` or `Remove`";
        Some(error.note(note).help(format!("pass it as a bag: `{{{name}}}`")))
    } else {
        None
    }
}

/// The error for a variable of the first test of a `whenever` that stands in the second.
pub(crate) fn out_of_reach(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{name}` does not keep its value from `whenever` to `eventually`"))
        .help(format!("for the same value in both, write `assert for {name} in Type => whenever …`"))
}

fn unbound(sort: Sort, name: &str, span: Span, context: Context, locals: &Locals) -> Diagnostic {
    let written = spell(sort, name);
    if context.purpose == Purpose::Repeated {
        let error = Diagnostic::error(span, format!("`^` repeats a known value, but `{written}` is not bound yet"));
        return error.help(format!("to match any n terms, write `e.{name}^n`"));
    }
    if name == "_" {
        let error = Diagnostic::error(span, format!("`{written}` has no value"));
        return error
            .note("it may stand only in a pattern")
            .help(format!("name it, there and here: `{}`", spell(sort, "x")));
    }
    if locals.out_of_reach.contains(&written) {
        return out_of_reach(&written, span);
    }
    let error = Diagnostic::error(span, format!("`{written}` is not bound"));
    if locals.ended.iter().any(|&id| locals.variables[id].name == written) {
        return error
            .note("a loop binds it, but what is bound inside a loop does not leave it")
            .help("use it inside the loop, or bind it with a pattern outside");
    }
    let bound = locals.names();
    let error = match bound.is_empty() {
        true => error.note("no variable is bound here: a pattern binds them, from left to right"),
        false => error.note(format!("bound so far: {}", list(&bound))),
    };
    match nearest(name, bound.iter().map(|variable| &variable[2..])).and_then(|meant| locals.called(meant)) {
        Some(meant) => error.suggest(meant),
        None if locals.is_claim && sort != Sort::Run => error.help(format!("to try each value, write `assert for {written} in Type => …`, or a loop such as `all(for {written} in Type => …)`")),
        None if bound.is_empty() => error,
        None => error.help("use one of them, or bind it in a pattern further left"),
    }
}
