//! Cuts a state's layout into *slots*: the runs of bits that a permutation moves or changes, each as a whole.

use alloc::boxed::Box;
use alloc::vec::Vec;

use solver_core::bits::put;
use solver_core::layout::{Collection, Form, Packing};

use super::codes::Coded;
use super::{Marked, scramble};

/// A bag with no more counts than this has a slot for each. A larger one is read member by member.
const MOST_COUNTS: u64 = 128;

pub struct Slot {
    /// Its first bit, and how many it has.
    pub at: u64,
    pub width: u64,
    /// Each node that indexes it, and how many bits lie between neighbouring nodes there.
    pub indexes: Box<[(usize, u64)]>,
    /// Where it would lie if each of those were its type's first.
    pub origin: u64,
    /// A hash of that.
    pub label: u64,
    /// The nodes in its value or, if it is a bag, in each member.
    pub coded: Coded,
    pub is_linear: bool,
    pub bag: Option<Collection>,
    /// Whether zero names no node, so that it need not be noted.
    pub skips_zero: bool,
    /// The innermost sequence of varying length around it: where its length lies, in how many bits, and the lane that
    /// this is in.
    pub within: Option<(u64, u64, u64)>,
    /// Where its value goes in the profile of its one index, if there is room.
    pub profile_shift: Option<u32>,
}

/// The slots of a state.
pub struct Slots {
    pub list: Vec<Slot>,
    /// The bits that are in no slot.
    pub fixed: Box<[u64]>,
    indexes: Vec<(usize, u64)>,
    /// The first node, the origin and the width of the slots that have room in a profile.
    profiled: Vec<(usize, u64, u64)>,
}

impl Slots {
    pub fn new(fields: &[Marked<'_>], words: usize) -> Self {
        let fixed = alloc::vec![u64::MAX; words].into();
        let (mut slots, mut at) = (Self { list: Vec::new(), fixed, indexes: Vec::new(), profiled: Vec::new() }, 0);
        for field in fields {
            slots.cut(*field, at, None);
            at += field.layout.node().bits;
        }
        slots
    }

    fn cut(&mut self, ty: Marked<'_>, mut at: u64, within: Option<(u64, u64, u64)>) {
        let node = ty.layout.node();
        let is_bag = matches!(node.form, Form::Bag(..) | Form::Set);
        match node.form {
            _ if !ty.has_nodes() => self.plain(ty, at, node.bits),
            Form::Atom(_) | Form::Union(_) => self.add(ty, (at, node.bits), Coded::new(ty), None, within),
            Form::Record(_) => {
                for member in ty.members() {
                    self.cut(member, at, within);
                    at += member.layout.node().bits;
                }
            }
            _ => match (ty.layout.collection(), is_bag.then(|| Coded::new(ty.first()))) {
                (Collection { packing: Packing::Listed { width, capacity, length_width }, .. }, None) => {
                    let length_at = at + width * capacity;
                    for lane in 0..capacity {
                        let outer = self.indexes.len();
                        self.indexes.extend(ty.first_node().map(|first| (first + lane as usize, width)));
                        let within = if length_width == 0 { within } else { Some((length_at, length_width, lane)) };
                        self.cut(ty.first(), at + lane * width, within);
                        self.indexes.truncate(outer);
                    }
                    self.plain(ty, length_at, length_width);
                }
                (
                    Collection { packing: Packing::Counted { width, lanes: lanes @ ..=MOST_COUNTS }, .. },
                    Some(member),
                ) if member.is_linear() => {
                    for lane in 0..lanes {
                        let (outer, mut mentions) = (self.indexes.len(), Vec::new());
                        member.scan(lane, width, &mut mentions);
                        self.indexes.extend(mentions.iter().map(|mention| (mention.node, mention.role)));
                        self.plain(ty, at + lane * width, width);
                        self.indexes.truncate(outer);
                    }
                }
                (bag, member) => self.add(ty, (at, node.bits), member.unwrap_or(Coded::Plain), Some(bag), within),
            },
        }
    }

    /// Adds bits that name no node. They need slots only if a node indexes them.
    fn plain(&mut self, ty: Marked<'_>, at: u64, bits: u64) {
        for done in (0..if self.indexes.is_empty() { 0 } else { bits }).step_by(64) {
            self.add(ty, (at + done, (bits - done).min(64)), Coded::Plain, None, None);
        }
    }

    fn add(
        &mut self,
        ty: Marked<'_>,
        (at, width): (u64, u64),
        coded: Coded,
        bag: Option<Collection>,
        within: Option<(u64, u64, u64)>,
    ) {
        (0..width).step_by(64).for_each(|done| put(&mut self.fixed, at + done, (width - done).min(64), 0));
        let first_of = |node: usize| ty.firsts.iter().copied().take_while(|&first| first <= node).last().unwrap_or(0);
        let origin = self.indexes.iter().fold(at, |at, &(node, stride)| at - (node - first_of(node)) as u64 * stride);
        let profile_shift = match self.indexes[..] {
            [(node, _)] if bag.is_none() => self.profile_shift(first_of(node), origin, width),
            _ => None,
        };
        let mut mentions = Vec::new();
        coded.scan(0, 1, &mut mentions);
        self.list.push(Slot {
            at,
            width,
            indexes: self.indexes[..].into(),
            origin,
            label: scramble(origin, 1),
            is_linear: coded.is_linear(),
            coded,
            bag,
            skips_zero: bag.is_none() && mentions.is_empty(),
            within,
            profile_shift,
        });
    }

    /// Where the slots with this `origin` go in the profiles of the type whose nodes begin at `first`.
    fn profile_shift(&mut self, first: usize, origin: u64, width: u64) -> Option<u32> {
        let mut used = 0;
        for &(_, known, bits) in self.profiled.iter().filter(|column| column.0 == first) {
            if known == origin {
                return Some(used as u32);
            }
            used += bits;
        }
        (used + width <= 64).then(|| {
            self.profiled.push((first, origin, width));
            used as u32
        })
    }
}
