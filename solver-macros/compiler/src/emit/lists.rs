//! Lists of moves: `Move::ALL` and `SOLUTION`.
//!
//! A short list is written out. A long one would be a flood of tokens, so it is a loop or a byte string.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use solver_core::bits::get;
use solver_core::code::decode;
use solver_core::codec::Reader;
use solver_model::rules::{Kind, Move, MoveName, Type};

use super::Emitter;
use super::convert::digit;
use super::spelling::number;
use super::types::{RustType, Site, TypeId};

/// The most names and atoms in a list that is written out.
const WRITTEN_OUT: u64 = 256;
/// How many calls and turns of a loop rustc evaluates in one const before it asks whether that will end.
const PATIENCE: u64 = 1_900_000;
/// The most of those that it takes to list one move.
const STEPS_PER_MOVE: u64 = 48;
/// The same for each atom of an argument that is worked out from its code.
const STEPS_PER_DECODED_ATOM: u64 = 400;

/// The most atoms in a value of `ty`, or more.
fn size(ty: &Type) -> u64 {
    let members = ty.members().iter().map(size).fold(0, u64::saturating_add).max(1);
    ty.packing().map_or(members, |collection| collection.max.saturating_mul(members))
}

/// The most atoms in the arguments of one of these moves, or more.
fn arguments_size(entry: &MoveName) -> u64 {
    entry.arguments.iter().map(size).sum()
}

impl Emitter<'_> {
    fn move_literal(&self, site: Site, Move { name, arguments }: &Move) -> TokenStream {
        let arguments = self.arguments(*name).into_iter().zip(arguments);
        self.variant(*name, &arguments.map(|(id, value)| self.literal(site, id, value)).collect::<Vec<_>>())
    }

    /// Whether `len` moves are few and small enough to write out.
    fn is_short(&self, len: usize) -> bool {
        len as u64 * (1 + self.rules.moves.entries.iter().map(arguments_size).max().unwrap_or(0)) <= WRITTEN_OUT
    }

    /// The value of `SOLUTION`, given the places of its moves.
    pub(super) fn solution(&self, moves: &[u64]) -> TokenStream {
        if self.is_short(moves.len()) {
            let moves = moves.iter().map(|&index| self.move_literal(Site::Module, &self.rules.move_at(index)));
            return quote! { &[#(#moves),*] };
        }
        let places: Vec<u8> = moves.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect();
        let (krate, len, places) = (self.host.krate, number(moves.len()), Literal::byte_string(&places));
        quote! { &#krate::__private::generated::pick::<Move, #len>(Move::ALL, #places) }
    }

    /// Whether rustc must be told that evaluating `SOLUTION` or `Move::ALL` ends.
    pub(super) fn needs_patience(&self) -> bool {
        let solution = self.graph().and_then(|graph| graph.solution.as_ref());
        let steps = solution.map_or(0, |solution| solution.moves.len() as u64);
        let is_decoded = |entry: &&MoveName| entry.arguments.iter().any(|ty| ty.atoms().is_none() && !is_flat(ty));
        let decoded = self.rules.moves.entries.iter().filter(is_decoded);
        let atoms =
            decoded.map(|entry| entry.count().saturating_mul(arguments_size(entry))).fold(0, u64::saturating_add);
        let listing = self.rules.move_count().saturating_mul(STEPS_PER_MOVE);
        steps.max(listing.saturating_add(atoms.saturating_mul(STEPS_PER_DECODED_ATOM))) > PATIENCE
    }

    /// The value of `Move::ALL`.
    pub(super) fn all_moves(&self) -> TokenStream {
        let count = self.rules.move_count() as usize;
        if self.is_short(count) || count == self.rules.moves.entries.len() {
            let moves = self.rules.all_moves().into_iter().map(|mv| self.move_literal(Site::Impls, &mv));
            return quote! { &[#(#moves),*] };
        }
        let (filler, count) = (self.move_literal(Site::Impls, &self.rules.move_at(0)), number(count));
        let entries =
            self.rules.move_places().enumerate().map(|(place, (entry, first))| self.fill(place, entry, first));
        quote! { &{ let mut all = [#filler; #count]; #(#entries)* all } }
    }

    /// Statements that put the moves of the entry at `place` in `all`, from `first` on.
    fn fill(&self, place: usize, entry: &MoveName, first: u64) -> TokenStream {
        let (first, count) = (number(first), entry.count());
        if count == 1 {
            let only = self.move_literal(Site::Impls, &Move { name: place, arguments: entry.arguments_at(0) });
            return quote! { all[#first] = #only; };
        }
        let (mut tables, mut arguments, mut later) = (TokenStream::new(), Vec::new(), count);
        for (id, ty) in self.arguments(place).into_iter().zip(&entry.arguments) {
            later /= ty.count();
            let code = digit(&quote! { ordinal }, later, ty.count());
            if ty.atoms().is_some_and(|atoms| atoms.kind == Kind::Number && atoms.ranges.len() == 1) {
                arguments.push(self.decode(id, &quote! { (#code) as u64 }));
                continue;
            }
            let (table, values) = (format_ident!("a{}", arguments.len()), self.table(id));
            let ty = self.rust_type(Site::Impls, id);
            tables.extend(quote! { let #table: &[#ty] = const { &#values }; });
            arguments.push(quote! { #table[#code] });
        }
        let (mv, count) = (self.variant(place, &arguments), number(count));
        quote! {
            #tables
            let mut ordinal = 0;
            while ordinal < #count {
                all[#first + ordinal] = #mv;
                ordinal += 1;
            }
        }
    }

    /// An array of every value of an argument.
    fn table(&self, id: TypeId) -> TokenStream {
        let (rust, count) = (self.rust(id), number(self.rust(id).ty.count()));
        if rust.ty.count() * size(&rust.ty) <= WRITTEN_OUT / 8 {
            let values = rust.ty.values().map(|value| self.literal(Site::Impls, id, &value));
            return quote! { [#(#values),*] };
        }
        if !is_flat(&rust.ty) {
            let (first, value) = (self.decode(id, &quote! { 0 }), self.decode(id, &quote! { code as u64 }));
            return quote! {{
                let (mut values, mut code) = ([#first; #count], 0);
                while code < #count { values[code] = #value; code += 1; }
                values
            }};
        }
        let (script, capacity) = (Literal::byte_string(&script(rust)), number(rust.capacity()));
        let (element, whole) = (self.decode(rust.members[0], &quote! { code }), rust.hold(&quote! { list }));
        quote! { replay!(#script, #count, #capacity, |code| #element, |list| #whole) }
    }
}

/// Whether `ty` is a collection whose elements lie in it as their codes.
fn is_flat(ty: &Type) -> bool {
    ty.element().is_some_and(|element| ty.is_bag() || element.node().is_stored_as_code())
}

/// How each value of a flat collection differs from the one before, as the runtime's `replay!` reads it.
fn script(rust: &RustType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut write = |number: i64| {
        let mut bits = (number << 1 ^ number >> 63).cast_unsigned();
        while bits >= 0x80 {
            bytes.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        bytes.push(bits as u8);
    };
    let (layout, mut known) = (rust.ty.layout(), vec![0; rust.capacity() as usize]);
    for code in 0..rust.ty.count() {
        let (mut words, mut len) = (vec![0; rust.ty.bits().div_ceil(64) as usize], 0);
        decode(layout, code, &mut words, 0);
        for read in Reader::new(layout.collection(), &words, 0) {
            let element = if rust.ty.is_bag() { read } else { get(&words, read, layout.first().node().bits) };
            if std::mem::replace(&mut known[len], element) != element {
                write(len as i64 + 1);
                write(element as i64);
            }
            len += 1;
        }
        write(-(len as i64));
    }
    bytes
}
