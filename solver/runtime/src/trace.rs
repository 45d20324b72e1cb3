//! Where a fault was met.
//!
//! A `Fault` is `Copy` and one word wide, since every step may give one. So it cannot own its trace: it points at a
//! copy of its site, which lies beside the trace until the process ends. Equal traces share one copy.

use core::fmt::{self, Display};
use core::ptr;
use std::boxed::Box;
use std::format;
use std::string::{String, ToString};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::vec::Vec;

use crate::Fault;
use crate::fault::FaultSite;

/// How many moves are kept from each end of a long path.
const END_MOVES: usize = 500;
/// The most bytes in all the traces of a process.
const TOTAL_BYTES: usize = 64 << 20;
/// What a trace counts for besides its text. This also keeps their list short enough to scan.
const OVERHEAD_BYTES: usize = 2 << 10;

/// Where a [`Fault`] was met. States and moves are in their text form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// Where the search started.
    pub start: String,
    /// The moves from there to `state`. Of more than 1,000, these are the first 500 and the last 500.
    pub path: Vec<String>,
    /// How many moves are left out of the middle of `path`.
    pub omitted: usize,
    /// The state in which the rules went wrong.
    pub state: String,
    /// The move whose step or cost went wrong; `None` if a test of the state did, such as a goal.
    pub mv: Option<String>,
}

impl Trace {
    pub(crate) fn new(
        start: &dyn Display,
        path: &[&dyn Display],
        state: &dyn Display,
        mv: Option<&dyn Display>,
    ) -> Self {
        let omitted = path.len().saturating_sub(2 * END_MOVES);
        let (first, rest) = path.split_at(path.len().min(END_MOVES));
        let path = first.iter().chain(&rest[omitted..]).map(ToString::to_string).collect();
        Self { start: start.to_string(), path, omitted, state: state.to_string(), mv: mv.map(ToString::to_string) }
    }

    fn bytes(&self) -> usize {
        let texts = [&self.start, &self.state].into_iter().chain(&self.path).chain(&self.mv);
        texts.map(|text| size_of::<String>() + text.len()).sum::<usize>() + OVERHEAD_BYTES
    }
}

impl Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  state: {}", self.state)?;
        if let Some(mv) = &self.mv {
            write!(f, "\n  move:  {mv}")?;
        }
        if !self.path.is_empty() {
            let mut path = self.path.clone();
            if self.omitted > 0 {
                path.insert(END_MOVES.min(path.len()), format!("... {} more ...", self.omitted));
            }
            write!(f, "\n  start: {}\n  path:  {}", self.start, path.join(" "))?;
        }
        Ok(())
    }
}

/// Every trace so far, each after its own copy of a site.
struct Traces {
    entries: Vec<&'static (FaultSite, Trace)>,
    bytes: usize,
}

fn traces() -> MutexGuard<'static, Traces> {
    static TRACES: Mutex<Traces> = Mutex::new(Traces { entries: Vec::new(), bytes: 0 });
    TRACES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Fault {
    /// The state, the move and the path at which a search or a picture met this fault. One that `step` or `is_goal`
    /// gave has none, since their caller holds the state and the move.
    ///
    /// A process keeps each different trace until it ends. Once they fill 64 MB, new ones are not kept.
    pub fn trace(self) -> Option<&'static Trace> {
        traces().entries.iter().rfind(|(site, _)| ptr::eq(site, self.0)).map(|entry| &entry.1)
    }

    pub(crate) fn with_trace(self, trace: Trace) -> Self {
        let mut traces = traces();
        if let Some(entry) = traces.entries.iter().find(|entry| entry.0 == *self.0 && entry.1 == trace) {
            return entry.0.fault();
        }
        if traces.bytes >= TOTAL_BYTES {
            return self;
        }
        traces.bytes += trace.bytes();
        let entry: &'static _ = Box::leak(Box::new((FaultSite { ..*self.0 }, trace)));
        traces.entries.push(entry);
        entry.0.fault()
    }
}
