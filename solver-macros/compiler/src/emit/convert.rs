//! Code that takes Rust values to and from their bits and their codes.
//!
//! A type's layout and its functions are written once, and only if something asks for them.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use solver_core::layout::{Layout, Node};
use solver_model::rules::{AtomType, Form, Kind};

use super::Emitter;
use super::spelling::{ident, number};
use super::types::{Holder, Site, TypeId, integer_type, member_names, variant};

/// The items that have been asked for.
#[derive(Default)]
pub(super) struct Conversions {
    names: HashSet<String>,
    pub(super) items: Vec<TokenStream>,
}

impl Emitter<'_> {
    /// The item called `name`, which `write` gives the first time.
    fn item(&self, name: String, write: impl FnOnce(&Ident) -> TokenStream) -> Ident {
        let ident = ident(&name);
        if self.conversions.borrow_mut().names.insert(name) {
            let item = write(&ident);
            self.conversions.borrow_mut().items.push(item);
        }
        ident
    }

    /// The const that holds the name of each symbol.
    pub(super) fn symbols(&self) -> Ident {
        let symbols = &self.rules.symbols;
        self.item("SYMBOLS".into(), |name| quote! { const #name: &[&str] = &[#(#symbols),*]; })
    }

    /// The const that holds a type's layout.
    pub(super) fn layout(&self, id: TypeId) -> Ident {
        self.item(format!("TYPE_{}", id.0), |name| {
            let layout = layout_literal(self.rust(id).ty.layout());
            quote! { const #name: Layout = #layout; }
        })
    }

    /// The runtime's description of a field or an argument.
    pub(super) fn part(&self, owner: &TokenStream, id: TypeId) -> TokenStream {
        let (layout, symbols) = (self.layout(id), self.symbols());
        quote! { Part { owner: Owner::#owner, layout: #layout, symbols: #symbols } }
    }

    /// An expression for the value that lies at bit `at` of the slice `words`.
    pub(super) fn read(&self, id: TypeId, words: &TokenStream, at: &TokenStream) -> TokenStream {
        let rust = self.rust(id);
        if rust.ty.node().is_stored_as_code() {
            let bits = number(rust.ty.bits());
            return self.decode(id, &quote! { get(#words, #at, #bits) });
        }
        let function = self.item(format!("read_{}", id.0), |name| {
            let (ty, words) = (self.rust_type(Site::Impls, id), quote! { words });
            let body = if rust.holder().is_some() {
                let (element, read) = (rust.members[0], quote! { read });
                let element =
                    if rust.ty.is_bag() { self.decode(element, &read) } else { self.read(element, &words, &read) };
                let (layout, capacity) = (self.layout(id), number(rust.capacity()));
                rust.hold(&quote! { read_all!(#layout, words, at, #capacity, |read| #element) })
            } else {
                let members = self.member_places(id).map(|(member, at)| self.read(member, &words, &at));
                quote! { (#(#members,)*) }
            };
            quote! { #[inline] const fn #name(words: &[u64], at: u64) -> #ty { #body } }
        });
        quote! { #function(#words, #at) }
    }

    /// Each member of a record, and the bit at which it lies if the record lies at `at`.
    fn member_places(&self, record: TypeId) -> impl Iterator<Item = (TypeId, TokenStream)> {
        self.rust(record).members.iter().scan(0, |at, &member| {
            let offset = number(std::mem::replace(at, *at + self.rust(member).ty.bits()));
            Some((member, quote! { at + #offset }))
        })
    }

    /// An expression for the value whose code, a `u64`, is given by `code`.
    pub(super) fn decode(&self, id: TypeId, code: &TokenStream) -> TokenStream {
        let rust = self.rust(id);
        let function = |body: &dyn Fn() -> TokenStream| {
            let function = self.item(format!("decode_{}", id.0), |name| {
                let (ty, body) = (self.rust_type(Site::Impls, id), body());
                quote! { #[inline] const fn #name(code: u64) -> #ty { #body } }
            });
            quote! { #function(#code) }
        };
        if let Some(enumeration) = rust.enumeration {
            return function(&|| self.decode_variant(id, enumeration));
        }
        let value = |atoms: &AtomType| match atoms.ranges[..] {
            [(0, _)] => quote! { ((#code) as i64) },
            [(low, _)] if !atoms.layout().is_raw() => {
                let low = number(low);
                quote! { ((#code) as i64 + #low) }
            }
            _ => {
                let layout = self.layout(id);
                quote! { atom_value(&#layout, #code) }
            }
        };
        match rust.ty.atoms().map(|atoms| (atoms, value(atoms))) {
            Some((atoms, value)) if atoms.kind == Kind::Number => {
                let integer = integer_type(atoms);
                quote! { #value as #integer }
            }
            Some((atoms, value)) if atoms.kind == Kind::Bool => quote! { #value != 0 },
            Some((_, value)) => quote! { character(#value) },
            None if rust.holder().is_none() => function(&|| {
                let members = self.digits(&rust.members, &quote! { code });
                quote! { (#(#members,)*) }
            }),
            None => {
                let (layout, words) = (self.layout(id), number(rust.ty.bits().div_ceil(64)));
                self.read(id, &quote! { &decoded::<#words>(#layout, #code) }, &quote! { 0 })
            }
        }
    }

    /// The members of the record whose code is the variable `code`.
    pub(super) fn digits(&self, members: &[TypeId], code: &TokenStream) -> Vec<TokenStream> {
        let mut stride: u64 = members.iter().map(|&id| self.rust(id).ty.count()).product();
        let member = |&id: &TypeId| {
            stride /= self.rust(id).ty.count();
            self.decode(id, &digit(code, stride, self.rust(id).ty.count()))
        };
        members.iter().map(member).collect()
    }

    /// The first code of each variant of an enum, and one past the last.
    fn variant_codes(&self, id: TypeId) -> Vec<u64> {
        let ty = &self.rust(id).ty;
        if ty.atoms().is_some() {
            return (0..=ty.count()).collect();
        }
        let mut codes = vec![0];
        for alternative in ty.members() {
            codes.push(codes[codes.len() - 1] + alternative.count());
        }
        codes
    }

    fn decode_variant(&self, id: TypeId, enumeration: usize) -> TokenStream {
        let codes = self.variant_codes(id);
        let arms = codes.windows(2).enumerate().map(|(place, pair)| {
            let (first, last) = (number(pair[0]), number(pair[1] - 1));
            let members = self.digits(self.variant_members(id, place), &quote! { (code - #first) });
            let value = variant(&self.variant_path(Site::Impls, enumeration, place), &members);
            match pair[1] - pair[0] {
                _ if place + 2 == codes.len() => quote! { _ => #value },
                1 => quote! { #first => #value },
                _ => quote! { #first..=#last => #value },
            }
        });
        quote! { match code { #(#arms),* } }
    }

    /// An expression for the code of the variable `value`, or else its `Flaw`.
    pub(super) fn encode(&self, id: TypeId, value: &Ident) -> TokenStream {
        let rust = self.rust(id);
        match rust.ty.form() {
            Form::Atom(Kind::Symbol) => return quote! { Ok::<u64, Flaw>(#value as u64) },
            Form::Atom(_) => {
                let layout = self.layout(id);
                return quote! { atom_code(&#layout, #value as i64) };
            }
            _ => {}
        }
        let function = self.item(format!("encode_{}", id.0), |name| {
            let body = if let Some(enumeration) = rust.enumeration {
                let arms =
                    self.variant_codes(id).into_iter().take(rust.members.len()).enumerate().map(|(place, first)| {
                        let (names, pattern) = self.variant_pattern(enumeration, place);
                        let code = self.code_of_members(first, self.variant_members(id, place), &names);
                        quote! { #pattern => #code }
                    });
                quote! { Ok(match value { #(#arms),* }) }
            } else if rust.holder().is_none() {
                let names = member_names(rust.members.len());
                let code = self.code_of_members(0, &rust.members, &names);
                quote! { let (#(#names,)*) = value; Ok(#code) }
            } else {
                let (layout, words) = (self.layout(id), number(rust.ty.bits().div_ceil(64)));
                let write = self.write(id, &ident("value"), &quote! { 0 });
                quote! { let words = &mut [0; #words]; #write; Ok(encode(#layout, words, 0)) }
            };
            let ty = self.rust_type(Site::Impls, id);
            quote! { #[inline] const fn #name(value: #ty) -> Result<u64, Flaw> { #body } }
        });
        quote! { #function(#value) }
    }

    /// `first` plus the code of the record whose members are the variables `names`. It returns a `Flaw`.
    pub(super) fn code_of_members(&self, first: u64, members: &[TypeId], names: &[Ident]) -> TokenStream {
        let mut stride: u64 = members.iter().map(|&id| self.rust(id).ty.count()).product();
        let terms = members.iter().zip(names).map(|(&id, name)| {
            stride /= self.rust(id).ty.count();
            let (code, factor) = (self.encode(id, name), (stride > 1).then(|| number(stride)).into_iter());
            quote! { attempt!(#code) #(* #factor)* }
        });
        let first = (first > 0 || members.is_empty()).then(|| number(first));
        let terms = first.into_iter().map(|first| quote! { #first }).chain(terms);
        quote! { #(#terms)+* }
    }

    /// An expression that packs the variable `value` at bit `at` of `words`, or returns its `Flaw`.
    fn write(&self, id: TypeId, value: &Ident, at: &TokenStream) -> TokenStream {
        let given = if self.rust(id).holder().is_some() {
            quote! { #value.as_slice() }
        } else {
            quote! { #value }
        };
        self.write_given(id, value, &given, (&quote! { words }, at), None)
    }

    /// The same, where a collection is `given` as a slice, and the flaw may be converted.
    pub(super) fn write_given(
        &self,
        id: TypeId,
        value: &Ident,
        given: &TokenStream,
        (words, at): (&TokenStream, &TokenStream),
        convert: Option<TokenStream>,
    ) -> TokenStream {
        let (rust, convert) = (self.rust(id), convert.into_iter());
        if rust.ty.node().is_stored_as_code() {
            let (code, bits) = (self.encode(id, value), number(rust.ty.bits()));
            return quote! { put(#words, #at, #bits, attempt!(#code #(, #convert)*)) };
        }
        let function = self.item(format!("write_{}", id.0), |name| {
            let element = ident("element");
            let (ty, body) = match rust.holder() {
                Some(holder) => {
                    let (layout, ty) = (self.layout(id), self.rust_type(Site::Impls, rust.members[0]));
                    let (lane, add) = match holder {
                        Holder::Bag => (None, self.encode(rust.members[0], &element)),
                        _ => (Some(quote! { , lane }), self.write(rust.members[0], &element, &quote! { lane })),
                    };
                    (quote! { &[#ty] }, quote! { write_all!(#layout, value, words, at, |element #lane| #add); })
                }
                None => {
                    let names = member_names(rust.members.len());
                    let writes = self.member_places(id).zip(&names).map(|((id, at), name)| self.write(id, name, &at));
                    (self.rust_type(Site::Impls, id), quote! { let (#(#names,)*) = value; #(#writes;)* })
                }
            };
            quote! { #[inline] const fn #name(value: #ty, words: &mut [u64], at: u64) -> Result<(), Flaw> { #body Ok(()) } }
        });
        quote! { attempt!(#function(#given, #words, #at) #(, #convert)*) }
    }
}

/// An expression for `layout`, where `Layout`, `Node`, `Form` and `Kind` are in scope.
pub(super) fn layout_literal(layout: Layout<'_>) -> TokenStream {
    let nodes = layout.nodes.iter().map(|&Node { form, nodes, ranges, count, bits }| {
        let form = match form {
            Form::Atom(kind) => format!("Atom(Kind::{kind:?})"),
            _ => format!("{form:?}"),
        };
        let form: TokenStream = form.parse().expect("a form prints as it is written");
        let [nodes, ranges, count, bits] = [nodes.into(), ranges.into(), count, bits].map(|figure: u64| number(figure));
        quote! { Node { form: Form::#form, nodes: #nodes, ranges: #ranges, count: #count, bits: #bits } }
    });
    let (lows, highs) = (layout.ranges.iter().map(|it| number(it.0)), layout.ranges.iter().map(|it| number(it.1)));
    quote! { Layout { nodes: &[#(#nodes),*], ranges: &[#((#lows, #highs)),*] } }
}

/// A digit of `code` that counts in `stride`s and has `radix` values. Clippy denies `% 1`.
fn digit(code: &TokenStream, stride: u64, radix: u64) -> TokenStream {
    let (divisor, modulus) = (number(stride), number(radix));
    match (stride, radix) {
        (_, 1) => quote! { 0 },
        (1, _) => quote! { #code % #modulus },
        _ => quote! { #code / #divisor % #modulus },
    }
}
