//! One state, taken apart into what it says of each node, and put together again with the nodes in other places.

use alloc::vec::Vec;

use solver_core::bits::get;
use solver_core::codec::{Reader, Writer};

use super::codes::{Coded, Mention};
use super::scramble;
use super::slots::{Slot, Slots};

/// The value of a slot, or one member of its bag.
#[derive(Clone, Copy)]
struct Entry {
    slot: u32,
    /// Where the nodes in its value lie among the mentions.
    first: u32,
    end: u32,
    /// Its code; if that is linear, without its nodes.
    code: u64,
}

/// An entry that has to do with several nodes, which lie among the mentions.
#[derive(Clone, Copy)]
struct Link {
    label: u64,
    first: u32,
    end: u32,
}

/// What a state says of one node.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Traits {
    /// The values of the slots that it alone indexes, side by side, as far as they fit and name no node.
    pub profile: u64,
    /// A hash of the other entries that have to do with it alone.
    pub others: u64,
    /// Whether its profile is not all that is said of it.
    pub has_more: bool,
}

#[derive(Default)]
pub struct Reading {
    pub nodes: Vec<Traits>,
    entries: Vec<Entry>,
    mentions: Vec<Mention>,
    links: Vec<Link>,
}

impl Reading {
    pub fn read(&mut self, slots: &Slots, state: &[u64], nodes: usize) {
        self.nodes.clear();
        self.nodes.resize(nodes, Traits::default());
        self.entries.clear();
        self.mentions.clear();
        self.links.clear();
        let (list, mut place) = (&slots.list[..], 0);
        while place < list.len() {
            let slot = &list[place];
            let code = get(state, slot.at, slot.width);
            match (&slot.bag, slot.within) {
                _ if code == 0 && slot.skips_zero => {}
                (_, Some((at, width, lane))) if get(state, at, width) <= lane => {}
                (Some(bag), _) => Reader::new(*bag, state, slot.at).for_each(|member| self.note(slot, place, member)),
                (None, _) => self.note(slot, place, code),
            }
            place += 1;
        }
    }

    #[inline(always)]
    fn note(&mut self, slot: &Slot, place: usize, code: u64) {
        let first = self.mentions.len();
        let erased = if let Coded::Plain = slot.coded { code } else { slot.coded.scan(code, 1, &mut self.mentions) };
        let end = self.mentions.len();
        let kept = if slot.is_linear { erased } else { code };
        self.entries.push(Entry { slot: place as u32, first: first as u32, end: end as u32, code: kept });
        if let (Some(shift), true) = (slot.profile_shift, first == end) {
            return self.nodes[slot.indexes[0].0].profile |= code << shift;
        }
        for &(node, stride) in &slot.indexes {
            self.mentions.push(Mention { node, role: !stride });
        }
        let (own, mut label) = (&self.mentions[first..], scramble(slot.label, erased));
        for mention in own {
            self.nodes[mention.node].has_more = true;
            // Sorting by neighbours cannot tell an entry that names one node twice from one that names two alike.
            if slot.is_linear && mention.node == own[0].node {
                label = label.wrapping_add(mention.role);
            }
        }
        match own {
            [] => {}
            [only] => {
                self.nodes[only.node].others = self.nodes[only.node].others.wrapping_add(scramble(label, only.role))
            }
            _ => self.links.push(Link { label, first: first as u32, end: self.mentions.len() as u32 }),
        }
    }

    /// Gives each node a hash of its links, in which the other nodes are known only by their `cells`.
    pub fn hash_links(&self, cells: &[u16], hashes: &mut [u64]) {
        hashes.fill(0);
        for link in &self.links {
            let (own, mut all) = (&self.mentions[link.first as usize..link.end as usize], link.label);
            for mention in own {
                all = all.wrapping_add(scramble(cells[mention.node].into(), mention.role));
            }
            for mention in own {
                hashes[mention.node] = hashes[mention.node].wrapping_add(scramble(all, mention.role));
            }
        }
    }

    /// Writes the `state` that was read, with each node at its place in `places`.
    pub fn write(&self, slots: &Slots, state: &[u64], places: &[u16], out: &mut [u64]) {
        for ((out, word), fixed) in out.iter_mut().zip(state).zip(&slots.fixed) {
            *out = word & fixed;
        }
        let mut open_bag = None;
        for entry in &self.entries {
            let (slot, mut code) = (&slots.list[entry.slot as usize], entry.code);
            let mut at = slot.origin;
            for &(node, stride) in &slot.indexes {
                at += u64::from(places[node]) * stride;
            }
            if slot.is_linear {
                for mention in &self.mentions[entry.first as usize..entry.end as usize] {
                    code += u64::from(places[mention.node]) * mention.role;
                }
            } else {
                code = slot.coded.permuted(code, places);
            }
            let Some(bag) = &slot.bag else {
                let (word, shift) = ((at / 64) as usize, at % 64);
                out[word] |= code << shift;
                if shift + slot.width > 64 {
                    out[word + 1] |= code >> (64 - shift);
                }
                continue;
            };
            open_bag = open_bag.filter(|(own, _)| *own == entry.slot);
            let (_, writer) = open_bag.get_or_insert_with(|| (entry.slot, Writer::new(*bag, at)));
            // The members fit, as they did before, and only the last of these calls to `finish` has to.
            let _ = (writer.insert(out, code), writer.clone().finish(out));
        }
    }
}
