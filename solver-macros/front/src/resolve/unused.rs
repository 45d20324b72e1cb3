//! Warnings for the functions, types and consts that nothing uses in any variant.
//!
//! Functions that call only each other are unused together. Whatever else an unused item uses gets no warning, so
//! that one leftover gives one. A variant's unused item whose name is nearly that of an inherited one is an error.

use std::collections::{HashMap, HashSet};

use solver_model::attribute::Meta;
use solver_model::diagnostic::Diagnostic;
use solver_model::span::{Name, Span};
use solver_model::suggest::nearest;
use solver_model::tokens::Source;

use crate::syntax::{Item, Module, Signature};

/// Which items use which, each known by the place of its name.
#[derive(Default)]
pub(super) struct Uses {
    /// The users of each item. `None` is whatever has no name of its own, such as a goal.
    users: HashMap<Span, HashSet<Option<Span>>>,
    /// The consts that Rust may use.
    exported: HashSet<Span>,
}

impl Uses {
    pub fn add(&mut self, item: Span, user: Option<Span>) {
        self.users.entry(item).or_default().insert(user);
    }

    pub fn export(&mut self, item: Span) {
        self.exported.insert(item);
    }

    /// Warns of the unused items of `module` and its variants.
    pub fn report(&self, module: &Module, source: &Source, diagnostics: &mut Vec<Diagnostic>) {
        let mut items = Vec::new();
        gather(module, &[], &mut items);
        let places: HashMap<_, _> = items.iter().enumerate().map(|(at, item)| (item.name.span, at)).collect();
        // One more node, the last, stands for all that needs no user, such as `Try`.
        let (mut uses, mut users) = (vec![Vec::new(); items.len() + 1], vec![Vec::new(); items.len() + 1]);
        for (at, Declaration { name, .. }) in items.iter().enumerate() {
            for user in self.users.get(&name.span).into_iter().flatten() {
                let user = user.and_then(|user| places.get(&user)).map_or(items.len(), |&user| user);
                uses[user].push(at);
                users[at].push(user);
            }
        }
        for circle in sources(&uses, &users) {
            for item @ Declaration { what, name, .. } in circle.iter().filter_map(|&at| items.get(at)) {
                if let Some(error) = item.misspelling(source) {
                    diagnostics.push(error);
                    continue;
                }
                if self.exported.contains(&name.span) {
                    continue;
                }
                let mut warning = Diagnostic::warning(name.span, format!("the {what} `{}` is never used", name.text));
                if circle.len() > 1 {
                    warning = warning.note(format!("it is one of {} that are used only by each other", circle.len()));
                }
                diagnostics.push(warning.help(item.advice()));
            }
        }
    }
}

/// A function, a type or a const.
struct Declaration<'a> {
    what: &'static str,
    name: &'a Name,
    attributes: &'a [Span],
    /// The module that has it, after those around that.
    modules: Vec<&'a Module>,
}

impl Declaration<'_> {
    /// What to do if it is unused. Some functions are special only with the right signature.
    fn advice(&self) -> &'static str {
        match (self.what, self.name.text.as_str()) {
            ("function", "Estimate") => "to guide searches, it must have no signature: `Estimate { … }`",
            ("function", "Read") => {
                "to read boards, it must be `Read(Board) -> State`, where `Board` is rows of characters"
            }
            ("function", "Show") => {
                "to draw states, it must be `Show(State) -> Board`, where `Board` is rows of characters"
            }
            _ => "remove it, or mark it `#[allow(unused)]`",
        }
    }

    /// The error for an unused item that was surely meant to replace an inherited one.
    fn misspelling(&self, source: &Source) -> Option<Diagnostic> {
        let (Self { what, name, .. }, tokens) = (self, source.tokens());
        let (variant, around) = self.modules.split_last()?;
        let names = |module| named_items(module).filter(|item| item.0 == *what).map(|item| item.1.text.as_str());
        let inherited: Vec<_> = around.iter().copied().flat_map(names).collect();
        let is_excused = self
            .attributes
            .iter()
            .flat_map(|&attribute| Meta::all(tokens, attribute))
            .any(|meta| matches!(meta.name(tokens), "allow" | "expect") && !meta.own_lints(tokens).is_empty());
        if is_excused || inherited.contains(&name.text.as_str()) {
            return None;
        }
        let meant = nearest(&name.text, inherited).filter(|&meant| names(variant).all(|own| own != meant))?;
        let error = Diagnostic::error(name.span, format!("the {what} `{}` replaces nothing", name.text));
        let note = format!("no rule uses it, and `{}` keeps the `{meant}` that it inherits", variant.name.text);
        Some(error.note(note).suggest(meant).help("if it is meant to be new, mark it `#[allow(unused)]`"))
    }
}

fn named_items(module: &Module) -> impl Iterator<Item = (&'static str, &Name, &[Span])> {
    fn head<'a, T>(what: &'static str, item: &'a Item<T>) -> (&'static str, &'a Name, &'a [Span]) {
        (what, &item.name, &item.attributes.passed)
    }
    let helpers = module.functions.iter().filter(|item| !matches!(item.body.signature, Signature::Absent));
    let types = module.types.iter().map(|item| head("type", item));
    helpers.map(|item| head("function", item)).chain(types).chain(module.consts.iter().map(|item| head("const", item)))
}

fn gather<'a>(module: &'a Module, around: &[&'a Module], items: &mut Vec<Declaration<'a>>) {
    let modules = [around, &[module]].concat();
    let declaration = |(what, name, attributes)| Declaration { what, name, attributes, modules: modules.clone() };
    items.extend(named_items(module).map(declaration));
    module.variants.iter().for_each(|variant| gather(variant, &modules, items));
}

/// The strongly connected parts of a graph that no edge enters. `backward` has the edges of `forward`, reversed.
fn sources(forward: &[Vec<usize>], backward: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let [mut finishing, mut covered, mut collected] = [(); 3].map(|()| vec![false; forward.len()]);
    let (mut order, mut sources) = (Vec::new(), Vec::new());
    (0..forward.len()).for_each(|node| visit(node, forward, &mut finishing, &mut order));
    // Of the nodes that no source so far leads to, the last to finish lies in another source.
    for &node in order.iter().rev() {
        if !covered[node] {
            visit(node, forward, &mut covered, &mut Vec::new());
            let mut source = Vec::new();
            visit(node, backward, &mut collected, &mut source);
            sources.push(source);
        }
    }
    sources
}

/// Adds to `finished` the nodes not yet `seen` that `node` leads to, each after those that it leads to.
fn visit(node: usize, edges: &[Vec<usize>], seen: &mut [bool], finished: &mut Vec<usize>) {
    // A chain of calls may be longer than the stack is deep.
    let mut pending = vec![(node, false)];
    while let Some((node, is_finished)) = pending.pop() {
        if is_finished {
            finished.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            pending.push((node, true));
            pending.extend(edges[node].iter().map(|&next| (next, false)));
        }
    }
}
