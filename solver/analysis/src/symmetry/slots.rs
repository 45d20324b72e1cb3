//! Cuts a state's layout into *slots*: the runs of bits that a permutation moves or changes, each as a whole.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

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
}

/// Slots within 64 bits of each other that differ only in their one index, which rises by one from each to the next.
/// Those of their values that name no node make up the nodes' *profiles*, and take no other work.
pub struct Column {
    /// Where the first lies, the bits from each to the next, and the bits in each.
    pub at: u64,
    pub stride: u64,
    pub width: u64,
    /// Their indexes.
    pub nodes: Range<usize>,
    /// Where their values go in a profile.
    pub shift: u64,
    /// A bit for each code that names a node.
    pub naming: u64,
    /// Their places among the slots.
    pub slots: Vec<usize>,
}

/// The slots of a state.
#[derive(Default)]
pub struct Slots {
    pub list: Vec<Slot>,
    pub columns: Vec<Column>,
    /// The places of the slots that are in no column.
    pub loose: Vec<usize>,
    /// The bits that are in no slot.
    pub fixed: Box<[u64]>,
    indexes: Vec<(usize, u64)>,
    /// For the slots of each origin that have room in a profile: their type's first node, that origin, their width,
    /// and their latest column.
    profiled: Vec<(usize, u64, u64, usize)>,
}

impl Slots {
    pub fn new(fields: &[Marked<'_>], words: usize) -> Self {
        let fixed = alloc::vec![u64::MAX; words].into();
        let (mut slots, mut at) = (Self { fixed, ..Self::default() }, 0);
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
        let names_a_node = |code| {
            let mut mentions = Vec::new();
            coded.scan(code, 1, &mut mentions);
            !mentions.is_empty()
        };
        let (skips_zero, codes) = (bag.is_none() && !names_a_node(0), ty.layout.node().count);
        let naming = match coded {
            Coded::Plain => Some(0),
            Coded::Union(_) if bag.is_none() && within.is_none() && codes <= 64 => {
                Some((0..codes).map(|code| u64::from(names_a_node(code)) << code).sum())
            }
            _ => None,
        };
        let (indexes, label, is_linear) = (self.indexes[..].into(), scramble(origin, 1), coded.is_linear());
        self.list.push(Slot { at, width, indexes, origin, label, coded, is_linear, bag, skips_zero, within });
        match (naming, &self.indexes[..]) {
            (Some(naming), &[(node, stride)]) => self.add_to_column(first_of(node), (node, stride), naming),
            _ => self.loose.push(self.list.len() - 1),
        }
    }

    /// Puts the last slot in a column, if there is room in the profiles of the type whose nodes begin at `first`.
    fn add_to_column(&mut self, first: usize, (node, stride): (usize, u64), naming: u64) {
        let place = self.list.len() - 1;
        let Slot { at, width, origin, .. } = self.list[place];
        let earlier = self.profiled.iter().take_while(|known| known.1 != origin);
        let shift = earlier.filter(|known| known.0 == first).map(|known| known.2).sum();
        match self.profiled.iter_mut().find(|known| known.1 == origin) {
            Some((.., latest)) if at + width - self.columns[*latest].at <= 64 => {
                self.columns[*latest].nodes.end += 1;
                return self.columns[*latest].slots.push(place);
            }
            Some((.., latest)) => *latest = self.columns.len(),
            None if shift + width <= 64 => self.profiled.push((first, origin, width, self.columns.len())),
            None => return self.loose.push(place),
        }
        self.columns.push(Column { at, stride, width, nodes: node..node + 1, shift, naming, slots: [place].into() });
    }
}
