//! The language's types and values in Rust.

use std::collections::HashMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use solver_model::id;
use solver_model::rules::{AtomType, Form, Kind, Type, Value};
use solver_model::sorting::sort_by_key;

use super::Emitter;
use super::names::{Enum, UNKNOWN};
use super::spelling::{code, doc, ident, number};

id! {
    /// A place in [`RustTypes::list`].
    TypeId
}

/// A type of the rules, with the enums that stand for it and for the types inside it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RustType {
    pub(super) ty: Type,
    /// Its place among the module's enums, if it is a union or a type of symbols.
    pub(super) enumeration: Option<usize>,
    /// A collection's element, a record's members, or for each alternative of a union the record after its tag.
    pub(super) members: Vec<TypeId>,
}

/// The Rust types of one module, each once.
#[derive(Default)]
pub(super) struct RustTypes {
    pub(super) list: Vec<RustType>,
    ids: HashMap<RustType, TypeId>,
}

impl RustTypes {
    pub(super) fn add(&mut self, ty: RustType) -> TypeId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.list.push(ty.clone());
            TypeId(self.list.len() - 1)
        })
    }
}

/// What holds a collection's elements in Rust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Array,
    Sequence,
    Bag,
}

impl RustType {
    pub(super) fn holder(&self) -> Option<Holder> {
        match self.ty.form() {
            Form::Atom(_) | Form::Record(_) | Form::Union(_) => None,
            Form::Sequence(min, max) if min == max => Some(Holder::Array),
            Form::Sequence(..) => Some(Holder::Sequence),
            Form::Bag(..) | Form::Set => Some(Holder::Bag),
        }
    }

    /// The most elements in a collection.
    pub(super) fn capacity(&self) -> u64 {
        self.ty.packing().map_or(1, |collection| collection.max)
    }

    /// An expression for this collection, from one that gives an array of elements and how many of them count.
    pub(super) fn hold(&self, elements_and_len: &TokenStream) -> TokenStream {
        match self.holder() {
            Some(Holder::Sequence) => quote! { sequence(#elements_and_len) },
            Some(Holder::Bag) => quote! { bag(#elements_and_len) },
            _ => quote! { #elements_and_len.0 },
        }
    }

    /// The terms inside `value` in the order that Rust sees them.
    pub(super) fn contents<'v>(&self, value: &'v Value) -> Vec<&'v Value> {
        let mut terms: Vec<_> = value.contents().unwrap_or_default().iter().collect();
        if self.ty.is_bag() {
            sort_by_key(&mut terms, |term| self.ty.members()[0].code(term).map(u64::cast_signed));
        }
        terms
    }
}

/// The smallest integer type that holds all the numbers, unsigned if it can be.
pub(super) fn integer_type(atoms: &AtomType) -> Ident {
    let (low, high) = (atoms.ranges[0].0, atoms.ranges[atoms.ranges.len() - 1].1);
    let holds =
        |bits: &u32| if low >= 0 { high >> bits == 0 } else { low >> (bits - 1) == -1 && high >> (bits - 1) <= 0 };
    format_ident!("{}{}", if low >= 0 { "u" } else { "i" }, [8, 16, 32].into_iter().find(holds).unwrap_or(64))
}

/// Where a type or a value is written.
#[derive(Clone, Copy)]
pub(super) enum Site {
    /// In the user's module, where any name may be one of theirs.
    Module,
    /// In the private module of `impl`s.
    Impls,
}

/// A variant of an enum, with its members if it has any.
pub(super) fn variant(path: &impl ToTokens, members: &[impl ToTokens]) -> TokenStream {
    if members.is_empty() {
        quote! { #path }
    } else {
        quote! { #path(#(#members),*) }
    }
}

impl Emitter<'_> {
    pub(super) fn rust(&self, id: TypeId) -> &RustType {
        &self.names.types.list[id]
    }

    /// The path of an item of the user's module.
    pub(super) fn own(&self, site: Site, item: &str) -> TokenStream {
        let item = ident(item);
        match site {
            Site::Module => quote! { #item },
            Site::Impls => quote! { super::#item },
        }
    }

    /// The path of `Sequence` or `Bag`.
    fn collection(&self, site: Site, holder: Holder) -> TokenStream {
        let (krate, name) = (self.host.krate, ident(if holder == Holder::Bag { "Bag" } else { "Sequence" }));
        match site {
            Site::Module => quote! { #krate::#name },
            Site::Impls => quote! { #name },
        }
    }

    /// The path of the variant at `place` in an enum.
    pub(super) fn variant_path(&self, site: Site, enumeration: usize, place: usize) -> TokenStream {
        let Enum { name, variants, .. } = &self.names.enums[enumeration];
        let (ty, variant) = (self.own(site, &name.text), ident(&variants[place].1));
        quote! { #ty::#variant }
    }

    /// The types that the variant at `place` holds.
    pub(super) fn variant_members(&self, id: TypeId, place: usize) -> &[TypeId] {
        self.rust(id).members.get(place).map_or(&[], |&record| &self.rust(record).members)
    }

    /// The Rust type, unless a mistake has left it unknown.
    pub(super) fn rust_type(&self, site: Site, id: impl Into<Option<TypeId>>) -> TokenStream {
        let Some(rust) = id.into().map(|id| self.rust(id)) else { return self.own(site, UNKNOWN) };
        if let Some(enumeration) = rust.enumeration {
            return self.own(site, &self.names.enums[enumeration].name.text);
        }
        let (members, capacity) = (rust.members.iter().map(|&id| self.rust_type(site, id)), number(rust.capacity()));
        let primitive = match (rust.ty.atoms(), rust.holder()) {
            (Some(atoms), _) if atoms.kind == Kind::Number => integer_type(atoms),
            (Some(atoms), _) => ident(if atoms.kind == Kind::Bool { "bool" } else { "char" }),
            (None, None) => return quote! { (#(#members,)*) },
            (None, Some(Holder::Array)) => return quote! { [#(#members)*; #capacity] },
            (None, Some(holder)) => {
                let collection = self.collection(site, holder);
                return quote! { #collection<#(#members)*, #capacity> };
            }
        };
        match site {
            Site::Module => quote! { ::core::primitive::#primitive },
            Site::Impls => quote! { #primitive },
        }
    }

    /// A value, written out.
    pub(super) fn literal(&self, site: Site, id: TypeId, value: &Value) -> TokenStream {
        let (rust, terms) = (self.rust(id), self.rust(id).contents(value));
        let literals = |ids: &[TypeId], terms: &[&Value]| -> Vec<_> {
            ids.iter().cycle().zip(terms).map(|(&id, term)| self.literal(site, id, term)).collect()
        };
        if let Some(enumeration) = rust.enumeration {
            let alternative = rust.ty.members().iter().position(|it| Some(it.tag()) == value.tag());
            let place = alternative.or_else(|| Some(rust.ty.code(value)? as usize)).unwrap_or_default();
            let members = literals(self.variant_members(id, place), terms.get(1..).unwrap_or_default());
            return variant(&self.variant_path(site, enumeration, place), &members);
        }
        let terms = literals(&rust.members, &terms);
        match (value.atom(), rust.holder()) {
            (Some(atom), _) if atom.kind == Kind::Bool => (atom.value != 0).into_token_stream(),
            (Some(atom), _) => {
                let character = char::from_u32(atom.value as u32).filter(|_| atom.kind == Kind::Character);
                character.map_or_else(|| number(atom.value), Literal::character).into_token_stream()
            }
            (None, None) => quote! { (#(#terms,)*) },
            (None, Some(Holder::Array)) => quote! { [#(#terms),*] },
            (None, Some(holder)) => {
                let collection = self.collection(site, holder);
                quote! { #collection::new([#(#terms),*]) }
            }
        }
    }

    /// The enum for a union or a type of symbols.
    pub(super) fn enum_item(&self, enumeration: &Enum<'_>) -> TokenStream {
        let alternatives = self.rust(enumeration.ty).ty.members();
        let what = if alternatives.is_empty() { "A type of symbols" } else { "A type of symbols and tagged records" };
        let text = format!("{what}, in the order that the puzzle lists them.");
        let (attributes, name) = (self.attributes(enumeration.attributes, &text), self.name(&enumeration.name));
        let variants = enumeration.variants.iter().enumerate().map(|(place, (symbol, name))| {
            let members = self.variant_members(enumeration.ty, place);
            let doc = doc(&match members {
                [] => format!("The symbol {}.", code(symbol)),
                _ => format!("The record {}.", code(&self.rules.show_type(&alternatives[place]))),
            });
            let members: Vec<_> = members.iter().map(|&id| self.rust_type(Site::Module, id)).collect();
            let variant = variant(&ident(name), &members);
            quote! { #doc #variant }
        });
        let derives = derives(true);
        quote! { #attributes #derives #[derive(::core::fmt::Debug)] pub enum #name { #(#variants),* } }
    }

    /// The path of the macros that write `impl`s. Inside a module that has an unknown attribute, rustc drops the calls of
    /// an imported macro, and then misses what they would have implemented.
    pub(super) fn macros(&self) -> TokenStream {
        let krate = self.host.krate;
        quote! { #krate::__private::generated }
    }

    /// `Display` for each enum.
    pub(super) fn enum_impls(&self) -> TokenStream {
        let (mut symbols, mut unions, macros) = (Vec::new(), Vec::new(), self.macros());
        for (enumeration, Enum { name, ty, variants, .. }) in self.names.enums.iter().enumerate() {
            let name = self.own(Site::Impls, &name.text);
            if self.rust(*ty).members.is_empty() {
                symbols.push(name);
                continue;
            }
            let arms = (0..variants.len()).map(|place| {
                let (members, pattern) = self.variant_pattern(enumeration, place);
                let place = number(place);
                quote! { #place: #pattern => [#(#members),*] }
            });
            let (layout, symbols) = (self.layout(*ty), self.symbols());
            unions.push(quote! { #macros::union!(#name, #layout, #symbols, #(#arms),*); });
        }
        quote! { #macros::symbols!(#(#symbols),*); #(#unions)* }
    }

    /// Names for the members of the variant at `place`, and the pattern that binds them.
    pub(super) fn variant_pattern(&self, enumeration: usize, place: usize) -> (Vec<Ident>, TokenStream) {
        let names = member_names(self.variant_members(self.names.enums[enumeration].ty, place).len());
        let pattern = variant(&self.variant_path(Site::Impls, enumeration, place), &names);
        (names, pattern)
    }
}

/// Names for so many members or arguments.
pub(super) fn member_names(count: usize) -> Vec<Ident> {
    (0..count).map(|place| format_ident!("a{place}")).collect()
}

/// The traits of a plain value, with or without an order.
pub(super) fn derives(ordered: bool) -> TokenStream {
    let order = ordered.then(|| quote! { #[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)] });
    quote! {
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
        #order
    }
}
