//! The keywords of claims.

/// The figures of a graph that can be asserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its keyword")]
pub enum Figure {
    States,
    Transitions,
    Goals,
    Shortest,
    Solutions,
    Depth,
    DeadEnds,
    Deadlocks,
}

/// How many states or transitions a claim is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its keyword")]
pub enum Quantifier {
    Never,
    Always,
    Reachable,
    Needs,
}
