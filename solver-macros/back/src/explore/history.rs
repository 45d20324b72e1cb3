//! What one invocation remembers from module to module, so that one mistake gives one error, and a build that is
//! known to fail ends soon.

use solver_core::fault::FaultKind;
use solver_model::diagnostic::{Diagnostic, Severity};
use solver_model::rules::Module;
use solver_model::span::Span;

use super::KeptGraph;
use super::limits::SPARE_WORK;
use super::unused::Usage;

/// The work that failed modules may take before later ones get only spare work.
const TOLERATED_WASTE: u64 = 1_000_000_000;
/// How the note that names the modules which were not explored begins.
const UNEXPLORED: &str = "note: until this is mended, these modules are not explored, and may have errors too:";

/// What the modules of one invocation have shown so far. Modules are known by the places of their names.
#[derive(Default)]
pub struct History {
    /// The graph of the module that was explored last, if it is embedded.
    pub graph: Option<KeptGraph>,
    /// The mistakes that each variant yet to be explored inherits, the next one last.
    inheritances: Vec<(Span, Vec<Mistake>)>,
    /// The terms that have been blamed for a fault.
    faults: Vec<Span>,
    /// The work spent on modules that came to nothing.
    wasted: u64,
    /// How many of those had only spare work.
    brief_failures: u64,
    /// The place among the diagnostics of the error that names the modules which were not explored.
    naming_error: Option<usize>,
    /// What was used in each graph that was explored whole.
    pub(super) usage: Vec<Usage>,
}

/// What errors have in common if they probably have one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mistake {
    /// A fault: a type that is too small, say, shows in every sentence that fills it.
    Fault(FaultKind),
    /// The graph is too large.
    Limit,
    /// The item here is wrong.
    At(Span),
    /// The level at this line of the file that is named here is wrong; or the claim here is, of the root at this place.
    Level(Span, usize),
}

impl History {
    /// What has been reported for the modules around `module`.
    pub(super) fn inherited(&mut self, module: &Module) -> Vec<Mistake> {
        let place = self.inheritances.iter().rposition(|(name, _)| *name == module.name.span);
        place.map_or_else(Vec::new, |place| self.inheritances.remove(place).1)
    }

    pub(super) fn pass_down(&mut self, module: &Module, mistakes: &[Mistake]) {
        if !mistakes.is_empty() {
            let variants = module.variants.iter().rev();
            self.inheritances.extend(variants.map(|variant| (variant.name.span, mistakes.to_vec())));
        }
    }

    /// Blames a term for a fault, and tells whether that is the first time.
    pub(super) fn blame(&mut self, term: Span) -> bool {
        let is_first = !self.faults.contains(&term);
        self.faults.extend(is_first.then_some(term));
        is_first
    }

    /// The little work that the next module gets, if it `inherits` a graph that is too large or much has been wasted.
    pub(super) fn brief_work(&self, inherits: &[Mistake]) -> Option<u64> {
        let tolerated = if inherits.contains(&Mistake::Limit) { 2 * SPARE_WORK } else { TOLERATED_WASTE };
        // Each module that wastes its spare work leaves less for the next, so that the sum stays small.
        (self.wasted > tolerated).then_some(SPARE_WORK / (1 + self.brief_failures))
    }

    /// Counts against the later modules the work of one that came to nothing.
    pub(super) fn write_off(&mut self, work: u64, was_brief: bool) {
        self.wasted = self.wasted.saturating_add(work);
        self.brief_failures += u64::from(was_brief);
    }

    /// Adds `module` to the list of those that were not explored, which is a note on an earlier error.
    pub(super) fn name_unexplored(&mut self, module: &Module, diagnostics: &mut [Diagnostic]) {
        let last_error = || diagnostics.iter().rposition(|diagnostic| diagnostic.severity == Severity::Error);
        let place = self.naming_error.or_else(last_error).expect("work is only wasted after an error");
        let (details, name) = (&mut diagnostics[place].details, &module.name.text);
        match details.last_mut().filter(|_| self.naming_error.is_some()) {
            Some(note) => note.push_str(&format!(", `{name}`")),
            None => details.push(format!("{UNEXPLORED} `{name}`")),
        }
        self.naming_error = Some(place);
    }
}
