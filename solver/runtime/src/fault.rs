//! Why a step gives no state.

use core::{error::Error, fmt};

use solver_core::fault::FaultKind;

/// A mistake in the rules, met while running them: an overflow, a value outside its type, endless recursion.
///
/// No state of an embedded graph has one, because the compiler would have refused the puzzle. Faults are equal if their
/// kinds and culprits are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fault(pub(crate) &'static FaultSite);

/// A place in the rules that can fault.
#[derive(PartialEq, Eq, Hash)]
pub struct FaultSite {
    /// What goes wrong there.
    pub kind: FaultKind,
    /// The term or call at fault, as the rules spell it.
    pub culprit: &'static str,
}

impl FaultSite {
    /// The fault that is raised here.
    #[inline]
    pub const fn fault(&'static self) -> Fault {
        Fault(self)
    }
}

impl Fault {
    /// What a search gives that has found `Estimate` to be wrong.
    #[cfg(feature = "alloc")]
    pub(crate) const ESTIMATE: Self = Self(&FaultSite { kind: FaultKind::EstimateTooHigh, culprit: "Estimate" });

    /// What went wrong.
    pub const fn kind(self) -> FaultKind {
        self.0.kind
    }

    /// The term or call at fault, as the rules spell it.
    pub const fn culprit(self) -> &'static str {
        self.0.culprit
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Fault");
        fields.field("kind", &self.kind()).field("culprit", &self.culprit());
        #[cfg(feature = "std")]
        if let Some(trace) = self.trace() {
            fields.field("trace", trace);
        }
        fields.finish()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at `{}`", self.kind(), self.culprit())?;
        #[cfg(feature = "std")]
        if let Some(trace) = self.trace() {
            write!(f, "\n{trace}")?;
        }
        Ok(())
    }
}

impl Error for Fault {}

/// Why a move leads nowhere from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// `Try` gave `Imposs`.
    Impossible,
    /// `Admiss` gave `Imposs`.
    Inadmissible,
    /// The rules went wrong, or one of the move's arguments is outside its type.
    Fault(Fault),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible => f.write_str("the move is impossible in this state"),
            Self::Inadmissible => f.write_str("the resulting state is not admissible"),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

impl Error for Refusal {}
