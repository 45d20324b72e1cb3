//! A packed value as a list of small numbers, for what treats all types alike.

use crate::layout::{Form, Layout, Packing};

/// Some bits that hold one number: an atom, a union, a bag's member or its count of one, or a length.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// Its first bit.
    pub at: u64,
    /// How many bits it has.
    pub width: u64,
    /// The number is below this.
    pub count: u64,
    /// What the number means.
    pub role: Role,
    /// Whether it may take any of its values, whatever the other leaves hold.
    pub is_free: bool,
}

/// What the number of a [`Leaf`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The code of a value that is always there.
    Code,
    /// How many copies of one member a bag or a set has.
    Copies,
    /// How many lanes of a collection are in use.
    Length,
    /// A code in a lane that may be unused.
    Lane {
        /// The first bit of the collection's length, and its width.
        length: (u64, u64),
        /// Which lane.
        index: u64,
        /// The bits in a lane.
        stride: u64,
    },
}

/// Visits the leaves of the value of `layout` that begins at bit `at`, lowest first.
#[inline]
pub fn visit(layout: Layout<'_>, at: u64, each: &mut dyn FnMut(Leaf)) {
    within(layout, Leaf { at, width: 0, count: 0, role: Role::Code, is_free: true }, each);
}

#[inline]
fn within(layout: Layout<'_>, mut leaf: Leaf, each: &mut dyn FnMut(Leaf)) {
    let node = layout.node();
    if node.is_stored_as_code() {
        return each(Leaf { width: node.bits, count: node.count, ..leaf });
    }
    if let Form::Record(_) = node.form {
        for member in layout.members() {
            within(member, leaf, each);
            leaf.at += member.node().bits;
        }
        return;
    }
    let (collection, element) = (layout.collection(), layout.first());
    match collection.packing {
        Packing::Counted { width, lanes } => {
            let (count, is_free) = if node.form == Form::Set { (2, leaf.is_free) } else { (collection.max + 1, false) };
            for lane in 0..lanes {
                each(Leaf { at: leaf.at + lane * width, width, count, role: Role::Copies, is_free });
            }
        }
        Packing::Listed { width, capacity, length_width } => {
            let (length, is_sequence) =
                ((leaf.at + capacity * width, length_width), matches!(node.form, Form::Sequence(..)));
            for index in 0..capacity {
                let role = if length_width == 0 { leaf.role } else { Role::Lane { length, index, stride: width } };
                let is_free = leaf.is_free && is_sequence && length_width == 0;
                let lane = Leaf { at: leaf.at + index * width, width, count: element.node().count, role, is_free };
                if is_sequence { within(element, lane, each) } else { each(lane) }
            }
            if length_width > 0 {
                each(Leaf {
                    at: length.0,
                    width: length_width,
                    count: capacity + 1,
                    role: Role::Length,
                    is_free: false,
                });
            }
        }
    }
}
