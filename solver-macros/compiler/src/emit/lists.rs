//! Lists of moves: `Move::ALL` and `SOLUTION`.
//!
//! A short list is written out. A long one would be a flood of tokens, so it is a loop or a byte string.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use solver_core::code::{decode, encode};
use solver_core::codec::Reader;
use solver_model::rules::{MAX_LISTED_MOVES, Move, MoveName, Type};
use solver_model::words::grouped;

use super::Emitter;
use super::names::IMPLS;
use super::spelling::number;
use super::types::{RustType, Site, TypeId, variant};

/// The most names and atoms in a list that is written out.
const WRITTEN_OUT: u64 = 256;
/// How many calls and turns of a loop rustc evaluates in one const before it asks whether that will end.
const PATIENCE: u64 = 1_900_000;

/// The most atoms in a value of `ty`, or more.
fn size(ty: &Type) -> u64 {
    let members = ty.members().iter().map(size).fold(0, u64::saturating_add).max(1);
    ty.packing().map_or(members, |collection| collection.max.saturating_mul(members))
}

/// The most atoms in the arguments of one of these moves, or more.
fn arguments_size(entry: &MoveName) -> u64 {
    entry.arguments.iter().map(size).sum()
}

/// Statements that make an array of all the values of each of some types.
#[derive(Default)]
struct ValueTables {
    made: Vec<TypeId>,
    statements: TokenStream,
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

    /// A slice of the moves at these places.
    pub(super) fn move_list(&self, site: Site, moves: &[u64]) -> TokenStream {
        if self.is_short(moves.len()) {
            let moves = moves.iter().map(|&index| self.move_literal(site, &self.rules.move_at(index)));
            return quote! { &[#(#moves),*] };
        }
        let (krate, len) = (self.host.krate, number(moves.len()));
        if !self.rules.is_wide() {
            let places: Vec<u8> = moves.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect();
            let places = Literal::byte_string(&places);
            return quote! { &#krate::__private::generated::pick::<Move, #len>(Move::ALL, #places) };
        }
        let (impls, mut script) = (self.own(site, IMPLS), Vec::new());
        moves.iter().for_each(|&index| write_number(&mut script, index.cast_signed()));
        let script = Literal::byte_string(&script);
        quote! { &#impls::moves_at::<#len>(#script) }
    }

    /// Whether rustc must be told that evaluating `SOLUTION` or `Move::ALL` ends.
    pub(super) fn needs_patience(&self) -> bool {
        let solution = self.graph().and_then(|graph| graph.solution.as_ref());
        self.rules.is_wide() || solution.is_some_and(|solution| solution.moves.len() as u64 > PATIENCE)
    }

    /// The value of `Move::ALL`, or of another `constant` with the same moves.
    pub(super) fn all_moves(&self, constant: &str) -> TokenStream {
        let count = self.rules.move_count();
        if count > MAX_LISTED_MOVES {
            let (name, count, most) = (&self.module.name.text, grouped(count), grouped(MAX_LISTED_MOVES));
            let message = format!(
                "`{constant}` lists up to {most} moves, and `{name}` has {count}: use `state.legal_moves()` instead"
            );
            return quote! { ::core::panic!(#message) };
        }
        if self.is_short(count as usize) || count == self.rules.moves.entries.len() as u64 {
            let moves = self.rules.all_moves().into_iter().map(|mv| self.move_literal(Site::Impls, &mv));
            return quote! { &[#(#moves),*] };
        }
        let (filler, mut tables) = (self.move_literal(Site::Impls, &self.rules.move_at(0)), ValueTables::default());
        let entries = 0..self.rules.moves.entries.len();
        let loops = entries.map(|place| self.each(&self.arguments(place), &mut tables, &|it| self.variant(place, it)));
        let all = filled(&filler, count, &loops.collect());
        let tables = tables.statements;
        quote! { &{ #tables #all } }
    }

    /// Loops that add to `all` what `make` makes of each choice of values of these types. rustc evaluates them far
    /// faster than it would work each value out from its code.
    fn each(
        &self,
        types: &[TypeId],
        tables: &mut ValueTables,
        make: &dyn Fn(&[TokenStream]) -> TokenStream,
    ) -> TokenStream {
        let names: Vec<_> = (0..types.len()).map(|place| format_ident!("a{place}")).collect();
        let value = make(&names.iter().map(|name| quote!(#name)).collect::<Vec<_>>());
        types.iter().zip(&names).rev().fold(quote! { all[at] = #value; at += 1; }, |inner, (&id, name)| {
            let (table, count) = (self.table(id, tables), number(self.rust(id).ty.count()));
            quote! {{
                let mut code = 0;
                while code < #count { let #name = #table[code]; code += 1; #inner }
            }}
        })
    }

    /// The name of an array of every value of a type.
    fn table(&self, id: TypeId, tables: &mut ValueTables) -> TokenStream {
        let (rust, name) = (self.rust(id), format_ident!("values_{}", id.0));
        if tables.made.contains(&id) {
            return quote! { #name };
        }
        let (count, first) = (rust.ty.count(), || self.literal(Site::Impls, id, &rust.ty.value_at(0)));
        let values = if count == 1 || count * size(&rust.ty) <= WRITTEN_OUT / 8 {
            let values = rust.ty.values().map(|value| self.literal(Site::Impls, id, &value));
            quote! { [#(#values),*] }
        } else if rust.ty.atoms().is_some() {
            let (value, end) = (self.decode(id, &quote! { at as u64 }), number(count));
            filled(&first(), count, &quote! { while at < #end { all[at] = #value; at += 1; } })
        } else if let Some(enumeration) = rust.enumeration {
            let loops = (0..rust.members.len()).map(|place| {
                let path = self.variant_path(Site::Impls, enumeration, place);
                self.each(self.variant_members(id, place), tables, &|members| variant(&path, members))
            });
            filled(&first(), count, &loops.collect())
        } else if rust.holder().is_none() {
            filled(&first(), count, &self.each(&rust.members, tables, &|members| quote! { (#(#members,)*) }))
        } else {
            let (script, count, capacity) =
                (Literal::byte_string(&script(rust)), number(count), number(rust.capacity()));
            let (elements, whole) = (self.table(rust.members[0], tables), rust.hold(&quote! { list }));
            quote! { replay!(#script, #count, #capacity, #elements, |list| #whole) }
        };
        let (ty, count) = (self.rust_type(Site::Impls, id), number(count));
        tables.made.push(id);
        tables.statements.extend(quote! { let #name: [#ty; #count] = #values; });
        quote! { #name }
    }
}

/// An array of `count` values, which `loops` put in `all` from `at` on.
fn filled(filler: &TokenStream, count: u64, loops: &TokenStream) -> TokenStream {
    let count = number(count);
    quote! {{ let (mut all, mut at) = ([#filler; #count], 0); #loops let _ = at; all }}
}

/// Adds a number to a `Script` of the runtime.
fn write_number(bytes: &mut Vec<u8>, number: i64) {
    let mut bits = (number << 1 ^ number >> 63).cast_unsigned();
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

/// How each value of a collection differs from the one before, as the runtime's `replay!` reads it.
fn script(rust: &RustType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut write = |number| write_number(&mut bytes, number);
    let (layout, mut known) = (rust.ty.layout(), vec![0; rust.capacity() as usize]);
    for code in 0..rust.ty.count() {
        let (mut words, mut len) = (vec![0; rust.ty.bits().div_ceil(64) as usize], 0);
        decode(layout, code, &mut words, 0);
        for read in Reader::new(layout.collection(), &words, 0) {
            let element = if rust.ty.is_bag() { read } else { encode(layout.first(), &words, read) };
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
