//! The state of resolving one module or variant: its errors, its work, and items worked out on demand.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Atom, Attributes, Field, FieldId, Function, GraphOptions, List, Mode, MoveName, Role, Rules, Type, Value,
};
use solver_model::span::{Name, Span};
use solver_model::tokens::Source;
pub(crate) use solver_model::words::cut;

use super::grid::GridMemos;
use super::inherit::Items;
use super::unused::Uses;
use crate::syntax::Module;

/// The work that one macro call may do here. A unit stands for some tens of nanoseconds, or a few bytes kept.
pub(super) const MAX_WORK: u64 = 100_000_000;
/// The work in resolving one term, formula or atom of a type.
pub(super) const TERM_WORK: usize = 32;
/// How many consts, types and functions may each wait for the next.
const MAX_WAITING: usize = 1_024;

/// What all the modules of one macro call share.
#[derive(Default)]
pub(super) struct Session {
    pub diagnostics: Vec<Diagnostic>,
    /// The work done so far, which also bounds the memory taken.
    pub work: u64,
    /// The errors given so far, so that variants do not repeat them.
    given: HashSet<(Span, String)>,
    /// The unknown names reported so far in one module and its variants.
    pub unknown: HashSet<String>,
    pub uses: Uses,
}

#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub atom: Atom,
    /// The name of the one `type` item that declares it, if nothing else does.
    pub owner: Option<Span>,
    /// Whether only a module around this one declares it. It is then of no type, and only what is inherited may name it.
    pub lost: bool,
}

/// A type that the user wrote.
#[derive(Clone)]
pub(super) struct ResolvedType {
    pub ty: Type,
    /// Whether it is made with `int` or `[T]`, which only a signature may use.
    pub unbounded: bool,
    /// How deep its brackets nest.
    pub depth: usize,
}

/// What a variant needs to know of how its parent fared.
#[derive(Default)]
pub(super) struct Parent {
    /// The names of the parent and the modules around it, outermost first.
    pub path: Vec<String>,
    pub symbols: HashSet<String>,
    /// The assertions that there is no deadlock.
    pub forbids_deadlocks: Vec<Span>,
    /// Where errors were found in the parent and the modules around it.
    pub mistakes: BTreeSet<Span>,
}

pub(super) enum Progress<T> {
    /// It is at this place in [`Resolver::waiting`].
    Started(usize),
    Done(Option<T>),
}

/// How far each item of one kind has come, by the place of its name.
pub(super) type Memo<T> = HashMap<Span, Progress<T>>;

#[derive(Default)]
pub(super) struct Memos {
    pub consts: Memo<Arc<[Value]>>,
    pub types: Memo<ResolvedType>,
    pub roles: Memo<Role>,
    pub functions: Memo<Rc<Function>>,
    pub state: Memo<Rc<List<Field>>>,
    pub moves: Memo<Rc<List<MoveName>>>,
    pub grid: GridMemos,
}

pub(super) struct Resolver<'a> {
    pub module: &'a Module,
    pub items: &'a Items<'a>,
    pub parent: &'a Parent,
    pub source: &'a Source,
    pub session: &'a mut Session,
    /// What has been resolved so far.
    pub rules: Rules,
    pub symbols: HashMap<&'a str, Symbol>,
    pub field_ids: HashMap<&'a str, FieldId>,
    /// Whether a declaration is missing, so that any symbol may be.
    pub symbols_missing: bool,
    /// The consts, types and functions that the rules use, by the place of their names.
    pub reached: HashSet<Span>,
    pub memos: Memos,
    /// The items being worked out, each waiting for the next.
    pub waiting: Vec<&'a Name>,
    /// Where errors were found here.
    pub mistakes: BTreeSet<Span>,
    /// How deep evaluation has recursed.
    pub nesting: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(
        module: &'a Module,
        items: &'a Items<'a>,
        parent: &'a Parent,
        source: &'a Source,
        session: &'a mut Session,
    ) -> Self {
        let options = &module.options;
        let rules = Rules {
            broken: items.damaged || options.broken,
            graph: GraphOptions {
                mode: options.mode.map_or(Mode::Whole, |(mode, _)| mode),
                routes: options.routes,
                max_states: None,
                max_steps: None,
            },
            symbols: Vec::new(),
            member_types: Vec::new(),
            const_types: Vec::new(),
            types: Vec::new(),
            constants: Vec::new(),
            state: missing(module),
            moves: missing(module),
            starts: Vec::new(),
            level_file: None,
            grid: None,
            read: None,
            show: None,
            fairness: Vec::new(),
            fair_patterns: Vec::new(),
            thorough_loops: Vec::new(),
            levels: Vec::new(),
            goals: Vec::new(),
            functions: Vec::new(),
            assertions: Vec::new(),
        };
        let mut field_ids = HashMap::new();
        for field in items.fields() {
            let next = FieldId(field_ids.len());
            field_ids.entry(field.name.text.as_str()).or_insert(next);
        }
        Self {
            module,
            items,
            parent,
            source,
            session,
            rules,
            symbols: HashMap::new(),
            field_ids,
            symbols_missing: items.state.is_none() || items.move_entries().next().is_none(),
            reached: super::reached::reached(items),
            memos: Memos::default(),
            waiting: Vec::new(),
            mistakes: BTreeSet::new(),
            nesting: 0,
        }
    }

    /// Whether `span` was written in a module around this one.
    pub fn is_inherited(&self, span: Span) -> bool {
        !self.module.span.contains(span)
    }

    /// Reports `error`, unless it lies in something inherited and has been reported for another module.
    pub fn error(&mut self, mut error: Diagnostic) {
        self.rules.broken = true;
        self.mistakes.insert(error.span);
        if self.parent.mistakes.contains(&error.span) || !self.session.given.insert((error.span, error.message.clone()))
        {
            return;
        }
        if self.is_inherited(error.span) {
            let path = self.parent.path[1..].iter().chain([&self.module.name.text]).cloned().collect::<Vec<_>>();
            error.message = format!("in variant `{}`, {}", path.join("::"), error.message);
        }
        self.session.diagnostics.push(error);
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.error(error);
        None
    }

    /// Passes `part` on, and notes that the rules are broken if it is missing.
    pub fn needed<T>(&mut self, part: Option<T>) -> Option<T> {
        self.rules.broken |= part.is_none();
        part
    }

    /// Counts `work` that is done for what lies at `span`.
    pub fn spend(&mut self, work: usize, span: Span) -> Option<()> {
        let before = self.session.work;
        self.session.work = before.saturating_add(work as u64);
        if self.session.work <= MAX_WORK {
            return Some(());
        }
        self.rules.broken = true;
        if before <= MAX_WORK {
            let error = match self.waiting.first() {
                Some(name) => Diagnostic::error(name.span, format!("working out `{}` takes too long", name.text)),
                None => Diagnostic::error(span, "these rules and their variants are too large to work out"),
            };
            let limit =
                format!("the consts, types, starts and variants of one `puzzle!` may take {MAX_WORK} steps in all");
            self.session
                .diagnostics
                .push(error.note(limit).help("look for a recursion that does not end, or split the rules"));
        }
        None
    }

    /// The item called `name`, which is used at `user`. Only the first call runs `work`.
    pub fn demand<T: Clone>(
        &mut self,
        name: &'a Name,
        user: Span,
        memo: fn(&mut Memos) -> &mut Memo<T>,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        match memo(&mut self.memos).get(&name.span) {
            Some(Progress::Done(done)) => return done.clone(),
            Some(&Progress::Started(place)) => return self.fail(self.circle(place, user)),
            None if self.waiting.len() == MAX_WAITING => {
                let message = format!("more than {MAX_WAITING} consts and types are each defined by the next");
                let first = self.waiting[0];
                let error = Diagnostic::error(first.span, message).help("define each after those that it uses");
                return if self.session.unknown.insert(error.message.clone()) {
                    self.fail(error)
                } else {
                    self.needed(None)
                };
            }
            None => {}
        }
        memo(&mut self.memos).insert(name.span, Progress::Started(self.waiting.len()));
        self.waiting.push(name);
        let done = work(self);
        self.waiting.pop();
        memo(&mut self.memos).insert(name.span, Progress::Done(done.clone()));
        self.needed(done)
    }

    fn circle(&self, place: usize, user: Span) -> Diagnostic {
        let names: Vec<_> = self.waiting[place..].iter().map(|name| name.text.as_str()).collect();
        let error = Diagnostic::error(user, format!("`{}` is defined in terms of itself", names[0]));
        match names[..] {
            [_] if !self.parent.path.is_empty() => {
                error.note("a variant's item replaces the inherited one, and cannot use it")
            }
            [_] => error.help("define it without its own name"),
            _ => error
                .note(format!("the circle is {} -> {}", cut(names.join(" -> ")), names[0]))
                .help("define one of them without the others"),
        }
    }

    /// Notes a use of the item whose name is at `item`, by the one being worked out.
    pub fn mark_used(&mut self, item: Span) {
        self.session.uses.add(item, self.waiting.last().map(|name| name.span));
    }

    /// The user's tokens at `span`, cut if they are long.
    pub fn text(&self, span: Span) -> String {
        cut(self.source.text(span))
    }
}

fn missing<T>(module: &Module) -> List<T> {
    List { span: module.name.span, attributes: Attributes::default(), entries: Vec::new(), broken: true }
}
