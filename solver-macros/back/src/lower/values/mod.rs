//! What lowering knows of values, and how they are packed, compared and taken apart.

pub(super) mod atoms;
pub(super) mod codes;
mod equal;
pub(super) mod fit;
pub(super) mod items;
mod membership;
mod multisets;
pub(super) mod parts;
mod runs;
pub(super) mod store;
pub(super) mod types;
