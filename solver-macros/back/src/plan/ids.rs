//! Places in the lists of a plan, each with a type of its own.

use std::ops::{Index, IndexMut};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub usize);

        impl<T> Index<$name> for Vec<T> {
            type Output = T;

            fn index(&self, id: $name) -> &T {
                &self[id.0]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0]
            }
        }
    )*};
}

ids! {
    /// A place in [`Plan::routines`](super::Plan::routines).
    RoutineId;
    /// A place in [`Plan::sites`](super::Plan::sites).
    SiteId;
    /// A place in [`Plan::tables`](super::Plan::tables).
    TableId;
    /// A place in [`Plan::maps`](super::Plan::maps).
    MapId;
    /// A place in [`Routine::registers`](super::Routine::registers).
    Reg;
    /// A place in [`Routine::labels`](super::Routine::labels).
    Label;
}
