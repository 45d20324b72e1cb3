//! The nodes inside a value that is stored as its code: a union, or a member of a bag.
//!
//! A record's code is a number whose digits are its members' codes, so a node is a digit with a fixed weight, and to
//! replace it is one multiplication. Only a collection inside a code has to be laid out and encoded again.

use alloc::boxed::Box;
use alloc::vec::Vec;

use solver_core::code::{decode, encode};
use solver_core::codec::{Reader, Writer};
use solver_core::layout::{Form, Layout, Node};

use super::{Marked, scramble};
use crate::slices::zeros;

/// A node that a value names.
#[derive(Clone, Copy)]
pub struct Mention {
    pub node: usize,
    /// The weight of its digit or, inside a collection, a hash of the part that it plays.
    pub role: u64,
}

/// Where the nodes lie in the codes of one type.
pub enum Coded {
    /// It has none.
    Plain,
    /// It is a symmetric type, whose nodes are numbered from this.
    Node(usize),
    /// The weight and the count of each member that has nodes.
    Record(Box<[(u64, u64, Coded)]>),
    /// The first code and the count of each alternative that has nodes.
    Union(Box<[(u64, u64, Coded)]>),
    Collection(Box<Collection>),
}

pub struct Collection {
    nodes: Box<[Node]>,
    ranges: Box<[(i64, i64)]>,
    element: Coded,
    /// The first node of the type that indexes it.
    index: Option<usize>,
}

impl Coded {
    pub fn new(ty: Marked<'_>) -> Self {
        let (node, mut parts) = (ty.layout.node(), Vec::new());
        match node.form {
            _ if !ty.has_nodes() => Self::Plain,
            Form::Atom(_) => ty.first_node().map_or(Self::Plain, Self::Node),
            Form::Record(_) | Form::Union(_) => {
                let is_record = matches!(node.form, Form::Record(_));
                let (mut weight, mut first) = (node.count, 0);
                for member in ty.members() {
                    let count = member.layout.node().count;
                    weight /= count;
                    if member.has_nodes() {
                        parts.push((if is_record { weight } else { first }, count, Self::new(member)));
                    }
                    first += count;
                }
                if is_record { Self::Record(parts.into()) } else { Self::Union(parts.into()) }
            }
            _ => Self::Collection(Box::new(Collection {
                nodes: ty.layout.nodes[..node.nodes as usize].into(),
                ranges: ty.layout.ranges[..node.ranges as usize].into(),
                element: Self::new(ty.first()),
                index: ty.first_node(),
            })),
        }
    }

    /// Whether every node in it is a digit.
    pub fn is_linear(&self) -> bool {
        match self {
            Self::Plain | Self::Node(_) => true,
            Self::Record(parts) | Self::Union(parts) => parts.iter().all(|part| part.2.is_linear()),
            Self::Collection(_) => false,
        }
    }

    /// Lists the nodes in `code`, whose own weight is `weight`. Gives what no permutation changes: if it is linear,
    /// the code that it has when each of those is its type's first.
    #[inline(always)]
    pub fn scan(&self, code: u64, weight: u64, mentions: &mut Vec<Mention>) -> u64 {
        match self {
            Self::Plain => code,
            Self::Node(first) => {
                mentions.push(Mention { node: first + code as usize, role: weight });
                0
            }
            _ => self.scan_bracket(code, weight, mentions),
        }
    }

    fn scan_bracket(&self, code: u64, weight: u64, mentions: &mut Vec<Mention>) -> u64 {
        let (first, own) = self.alternative(code);
        match own {
            Self::Record(members) => members.iter().fold(code, |rest, (own, count, member)| {
                let digit = (code - first) / own % count;
                let erased = member.scan(digit, weight * own, mentions);
                rest.wrapping_add(erased.wrapping_sub(digit).wrapping_mul(*own))
            }),
            Self::Collection(collection) => collection.scan(code, weight, mentions),
            _ => code,
        }
    }

    /// The alternative that has `code`, and its first code. Any type but a union is its own.
    #[inline(always)]
    fn alternative(&self, code: u64) -> (u64, &Self) {
        let Self::Union(alternatives) = self else { return (0, self) };
        let own = alternatives.iter().find(|(first, count, _)| code.wrapping_sub(*first) < *count);
        own.map_or((0, &Self::Plain), |(first, _, alternative)| (*first, alternative))
    }

    /// The code when each node is replaced by the one at its place in `places`.
    pub fn permuted(&self, code: u64, places: &[u16]) -> u64 {
        let (first, own) = self.alternative(code);
        match own {
            Self::Node(first) => places[first + code as usize].into(),
            Self::Record(members) => members.iter().fold(code, |all, (weight, count, member)| {
                let digit = (code - first) / weight % count;
                all - digit * weight + member.permuted(digit, places) * weight
            }),
            Self::Collection(collection) => collection.permuted(code, places),
            Self::Plain | Self::Union(_) => code,
        }
    }
}

impl Collection {
    fn layout(&self) -> Layout<'_> {
        Layout { nodes: &self.nodes, ranges: &self.ranges }
    }

    fn is_sequence(&self) -> bool {
        matches!(self.nodes[0].form, Form::Sequence(..))
    }

    fn room(&self) -> Box<[u64]> {
        zeros(self.nodes[0].bits.div_ceil(64) as usize)
    }

    /// The codes of the elements of the collection that has `code`.
    fn elements(&self, code: u64) -> Vec<u64> {
        let (layout, mut words) = (self.layout(), self.room());
        decode(layout, code, &mut words, 0);
        let element = |read| if self.is_sequence() { encode(layout.first(), &words, read) } else { read };
        Reader::new(layout.collection(), &words, 0).map(element).collect()
    }

    fn scan(&self, code: u64, weight: u64, mentions: &mut Vec<Mention>) -> u64 {
        let mut all = 0u64;
        for (place, element) in self.elements(code).into_iter().enumerate() {
            let first = mentions.len();
            let erased = self.element.scan(element, 1, mentions);
            mentions.extend(self.index.map(|index| Mention { node: index + place, role: 0 }));
            let position = if self.is_sequence() && self.index.is_none() { place as u64 } else { 0 };
            let own = scramble(scramble(erased, position), weight);
            mentions[first..].iter_mut().for_each(|mention| mention.role = scramble(own, mention.role));
            all = all.wrapping_add(own);
        }
        all
    }

    fn permuted(&self, code: u64, places: &[u16]) -> u64 {
        const FITS: &str = "a permuted value is of the same type";
        let (layout, elements, mut words) = (self.layout(), self.elements(code), self.room());
        let mut permuted = elements.clone();
        for (place, element) in elements.into_iter().enumerate() {
            permuted[self.index.map_or(place, |index| places[index + place].into())] =
                self.element.permuted(element, places);
        }
        let mut writer = Writer::new(layout.collection(), 0);
        for element in permuted {
            match self.is_sequence() {
                true => decode(layout.first(), element, &mut words, writer.lane().expect(FITS)),
                false => writer.insert(&mut words, element).expect(FITS),
            }
        }
        writer.finish(&mut words).expect(FITS);
        encode(layout, &words, 0)
    }
}
