//! One state, taken apart into what it says of each node, and put together again with the nodes in other places.

use alloc::vec::Vec;

use solver_core::bits::{get, mask};
use solver_core::codec::{Reader, Writer};

use super::codes::Mention;
use super::scramble;
use super::slots::Slots;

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

#[derive(Default)]
pub struct Reading {
    /// For each node, its values in the [columns](super::slots::Column), side by side.
    pub profiles: Vec<u64>,
    /// For each node, a hash of the entries that have to do with it alone. It is zero only if no entry names it.
    pub others: Vec<u64>,
    entries: Vec<Entry>,
    mentions: Vec<Mention>,
    links: Vec<Link>,
}

impl Reading {
    pub fn read(&mut self, slots: &Slots, state: &[u64], nodes: usize) {
        for list in [&mut self.profiles, &mut self.others] {
            list.clear();
            list.resize(nodes, 0);
        }
        self.entries.clear();
        self.mentions.clear();
        self.links.clear();
        for column in &slots.columns {
            let (all, mask, mut named) = (get(state, column.at, 64), mask(column.width), 0u64);
            let mut rest = all;
            for (place, profile) in self.profiles[column.nodes.clone()].iter_mut().enumerate() {
                let names = column.naming.wrapping_shr((rest & mask) as u32) & 1;
                *profile |= (rest & mask & names.wrapping_sub(1)) << column.shift;
                named |= names << place;
                rest = rest.wrapping_shr(column.stride as u32);
            }
            while named != 0 {
                let place = named.trailing_zeros();
                self.note(slots, column.slots[place as usize], all >> (u64::from(place) * column.stride) & mask);
                named &= named - 1;
            }
        }
        for &place in &slots.loose {
            let slot = &slots.list[place];
            let code = get(state, slot.at, slot.width);
            match (&slot.bag, slot.within) {
                _ if code == 0 && slot.skips_zero => {}
                (_, Some((at, width, lane))) if get(state, at, width) <= lane => {}
                (Some(bag), _) => Reader::new(*bag, state, slot.at).for_each(|member| self.note(slots, place, member)),
                (None, _) => self.note(slots, place, code),
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, slots: &Slots, place: usize, code: u64) {
        let (slot, first) = (&slots.list[place], self.mentions.len());
        let erased = slot.coded.scan(code, 1, &mut self.mentions);
        let (kept, end) = (if slot.is_linear { erased } else { code }, self.mentions.len() as u32);
        self.entries.push(Entry { slot: place as u32, first: first as u32, end, code: kept });
        for &(node, stride) in &slot.indexes {
            self.mentions.push(Mention { node, role: !stride });
        }
        let mut label = scramble(slot.label, erased);
        match &self.mentions[first..] {
            [] => {}
            [only] => self.others[only.node] = self.others[only.node].wrapping_add(scramble(label, only.role) << 1) | 1,
            own => {
                for mention in own {
                    self.others[mention.node] |= 1;
                    // Sorting by neighbours cannot tell an entry that names one node twice from one that names two alike.
                    if slot.is_linear && mention.node == own[0].node {
                        label = label.wrapping_add(mention.role);
                    }
                }
                self.links.push(Link { label, first: first as u32, end: self.mentions.len() as u32 });
            }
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

    /// Writes over zeros the profiles of the nodes, in the order of `row`.
    pub fn write_profiles(&self, slots: &Slots, row: &[u16], out: &mut [u64]) {
        for column in &slots.columns {
            let (mask, mut all) = (mask(column.width), 0u64);
            for &node in row[column.nodes.clone()].iter().rev() {
                all = all.wrapping_shl(column.stride as u32) | self.profiles[usize::from(node)] >> column.shift & mask;
            }
            set_bits(out, column.at, all);
        }
    }

    /// Writes over zeros the entries, with each node at its place in `places`.
    pub fn write_entries(&self, slots: &Slots, places: &[u16], out: &mut [u64]) {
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
                set_bits(out, at, code);
                continue;
            };
            open_bag = open_bag.filter(|(own, _)| *own == entry.slot);
            let (_, writer) = open_bag.get_or_insert_with(|| (entry.slot, Writer::new(*bag, at)));
            // The members fit, as they did before, and only the last of these calls to `finish` has to.
            let _ = (writer.insert(out, code), writer.clone().finish(out));
        }
    }
}

#[inline(always)]
fn set_bits(words: &mut [u64], at: u64, bits: u64) {
    let (word, shift) = ((at / 64) as usize, at % 64);
    words[word] |= bits << shift;
    if let Some(next) = words.get_mut(word + 1) {
        *next |= bits >> 1 >> (63 - shift);
    }
}
