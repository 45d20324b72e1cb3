//! Places that fault, and the words for them.

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Kind, Sentence};
use solver_model::span::Span;
use solver_model::words::shortened;

use super::Lowerer;
use super::builder::linear::Linear;
use super::control::{Flow, Unreachable};
use super::values::items::{Coded, Item};
use crate::plan::{Exit, Site, SiteId};

/// The most characters of a culprit that are quoted.
const QUOTED: usize = 60;

/// The most bits in any value that rules hold at run time.
const MAX_VALUE_BITS: u64 = 1 << 21;

impl Lowerer<'_> {
    /// The site whose message is the text of `span`, then `message`, then the value at fault and the rest.
    pub(super) fn site(
        &mut self,
        kind: FaultKind,
        span: Span,
        message: &str,
        witness: Option<(Kind, String)>,
    ) -> SiteId {
        self.code.steps += 4;
        let culprit = shortened(self.source.text(span), QUOTED);
        let site = Site { kind, span, message: format!("`{culprit}` {message}"), culprit, witness };
        SiteId(self.sites.place(&mut self.plan.sites, site))
    }

    /// The site that stands for the `Imposs` of a sentence which has a reason.
    pub(super) fn reason_site(&mut self, Sentence { span, reason, .. }: &Sentence) -> SiteId {
        let (message, culprit) = (reason.clone(), reason.clone());
        let site = Site { kind: FaultKind::Reason, span: *span, message, culprit, witness: None };
        SiteId(self.sites.place(&mut self.plan.sites, site))
    }

    pub(super) fn fault<T>(&mut self, kind: FaultKind, span: Span, message: &str) -> Flow<T> {
        let site = self.site(kind, span, message, None);
        self.exit(Exit::Fault(site, None))
    }

    /// A fault whose message shows `atom` between `before` and `after`.
    pub(super) fn fault_showing<T>(
        &mut self,
        kind: FaultKind,
        span: Span,
        (before, atom, after): (&str, &Coded, &str),
    ) -> Flow<T> {
        let site = self.site(kind, span, before, Some((atom.kind, after.to_owned())));
        let value = self.value(atom);
        let value = self.code.word_of(&value);
        self.exit(Exit::Fault(site, Some(value)))
    }

    /// The fault of a value that has `len` terms, followed by what was wanted.
    pub(super) fn wrong_length<T>(&mut self, kind: FaultKind, span: Span, len: &Linear, wanted: &str) -> Flow<T> {
        self.fault_showing(kind, span, ("has a length of ", &Coded::number(len.clone()), &format!(", but {wanted}")))
    }

    /// Gives up on the rules.
    pub(super) fn refuse<T>(&mut self, error: Diagnostic) -> Flow<T> {
        self.error.get_or_insert(error);
        Err(Unreachable)
    }

    pub(super) fn refuse_order<T>(&mut self, multiset: &Item) -> Flow<T> {
        let error = Diagnostic::error(multiset.origin.unwrap_or(self.place), "the contents of a bag have no order");
        self.refuse(error.help("put them in a bag, or give them to `Len`, `Count`, `Sum`, `Min` or `Max`"))
    }

    /// Refuses a value that is too large to keep on a stack.
    pub(super) fn require_room(&mut self, bits: u64) -> Flow {
        if bits <= MAX_VALUE_BITS {
            return Ok(());
        }
        let message = format!("a value here may take {bits} bits at run time, and the limit is {MAX_VALUE_BITS}");
        let help = "give its type a smaller bound, as in `[T; ..=100]`, or a narrower type of atom than `int`";
        self.refuse(Diagnostic::error(self.place, message).help(help))
    }
}
