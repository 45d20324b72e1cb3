//! Places in the lists of a plan, each with a type of its own.

use solver_model::id;

id! {
    /// A place in [`Plan::routines`](super::Plan::routines).
    RoutineId
}
id! {
    /// A place in [`Plan::sites`](super::Plan::sites).
    SiteId
}
id! {
    /// A place in [`Plan::tables`](super::Plan::tables).
    TableId
}
id! {
    /// A place in [`Plan::maps`](super::Plan::maps).
    MapId
}
id! {
    /// A place in [`Plan::types`](super::Plan::types).
    TypeId
}
id! {
    /// A place in [`Routine::registers`](super::Routine::registers).
    Reg
}
id! {
    /// A place in [`Routine::labels`](super::Routine::labels).
    Label
}
