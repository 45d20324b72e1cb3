//! Explores a graph for its own sake, with nothing to prove.

use crate::batch::{Asked, Incident};
use crate::best::Solved;
use crate::beyond::Beyond;
use crate::limits::{Limit, Limits};
use crate::model::{Model, Stop};
use crate::spec::Spec;
use crate::store::Store;
use crate::trace::Trace;
use crate::walk::{Interruption, Manner, Walk};

/// Why an exploration gives no graph.
pub enum Unfinished {
    /// It passed a limit.
    Limit(Limit),
    /// `Estimate` ruled out the last state of this path, which can be won.
    Estimate(Trace),
    /// The rules went wrong at the end of a path.
    Fault {
        /// The fault's [`site`](crate::Fault::site).
        site: usize,
        /// The path.
        trace: Trace,
        /// The move that was being tried, if any.
        mv: Option<u64>,
    },
}

/// All that the roots of `spec` lead to, or with `prunes` all that `Estimate` does not rule out. The roots are taken
/// as they are, and claims and `Admiss` are not checked, so `spec` should have neither.
pub fn explore(
    spec: &Spec<'_>,
    model: &mut dyn Model,
    store: &mut dyn Store,
    prunes: bool,
    limits: &Limits,
) -> Result<Solved, Unfinished> {
    let mut walk = Walk::new(spec, store, Manner { keeps_edges: true, prunes, ends_at_failure: true });
    for (place, root) in spec.roots.iter().enumerate() {
        walk.add_root(place, root.state);
    }
    let outcome = walk.spread(model, None, limits);
    let mut graph = walk.take_graph().expect("the edges were kept");
    if let Some((node, Incident::Stopped(asked, Stop::Fault(fault)))) = walk.mistakes.first() {
        let mv = if let Asked::Move(mv) = *asked { Some(mv) } else { None };
        return Err(Unfinished::Fault { site: fault.site, trace: walk.trace_to(model, Some(&graph), *node), mv });
    }
    if let Err(Interruption::Each(limit, _) | Interruption::Total(limit, _)) = outcome {
        return Err(Unfinished::Limit(limit));
    }
    if spec.has_events() {
        graph.mark_events(spec);
    }
    let solved = Solved::new(graph, &walk.goals);
    if walk.pruned > 0
        && let Ok(Some((node, _))) = Beyond::new(spec, walk.store).wrongly_ruled_out(model, &solved)
    {
        return Err(Unfinished::Estimate(walk.trace_to(model, Some(&solved.graph), node)));
    }
    Ok(solved)
}
