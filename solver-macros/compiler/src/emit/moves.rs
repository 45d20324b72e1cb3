//! `Move`: the enum, its traits, and the `match` from a move to its rules.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use solver_model::rules::{Form, Kind, MAX_LISTED_MOVES};
use solver_model::words::shortened;

use super::Emitter;
use super::spelling::{code, doc, ident, number};
use super::stubs::is_half_typed;
use super::types::{Site, TypeId, derives, member_names, variant};

const ALL: &str = "Every move, in move order. With more than 65,536, to use it is an error: see `State::legal_moves`.";

/// One entry of `moves`, as an arm of a `match`.
struct Arm {
    place: usize,
    /// The names that `pattern` binds.
    arguments: Vec<Ident>,
    pattern: TokenStream,
}

impl Arm {
    /// An expression for the move's place within its entry, as a `Result`.
    fn ordinal(&self) -> TokenStream {
        let (function, arguments) = (format_ident!("ordinal_{}", self.place), &self.arguments);
        quote! { #function(#(#arguments),*) }
    }
}

impl Emitter<'_> {
    /// The variant for the entry at `place`, with these arguments.
    pub(super) fn variant(&self, place: usize, arguments: &[impl quote::ToTokens]) -> TokenStream {
        let name = ident(&self.names.moves[place].text);
        variant(&quote! { Move::#name }, arguments)
    }

    /// The types of the arguments of the entry at `place`, if all are known.
    pub(super) fn arguments(&self, place: usize) -> Vec<TypeId> {
        self.names.arguments[place].iter().flatten().copied().collect()
    }

    fn arms(&self) -> impl Iterator<Item = Arm> {
        self.names.arguments.iter().enumerate().map(|(place, types)| {
            let arguments = member_names(types.len());
            Arm { place, pattern: self.variant(place, &arguments), arguments }
        })
    }

    /// Whether the derived order is move order. It is unless some characters are listed out of Unicode's order.
    fn derives_order(&self) -> bool {
        let mut ascends = true;
        for ty in self.rules.moves.entries.iter().flat_map(|entry| &entry.arguments) {
            ty.walk(&mut |inner| {
                ascends &= inner.form() != Form::Atom(Kind::Character) || inner.layout().ranges.is_sorted();
            });
        }
        self.functions.is_none() || ascends
    }

    pub(super) fn move_item(&self) -> TokenStream {
        if self.lacks_moves() {
            return self.unknown_type("Move");
        }
        let text =
            "A move of the puzzle. Its order is move order.\n\nIt prints and parses in the notation of the rules.";
        let attributes = self.attributes(Some(&self.rules.moves.attributes), text);
        let entries = self.rules.moves.entries.iter().enumerate().filter(|(_, entry)| !is_half_typed(entry));
        let variants = entries.map(|(place, entry)| {
            let spelt: Vec<String> = entry.arguments.iter().map(|ty| self.rules.show_type(ty)).collect();
            let spelt = if spelt.is_empty() { String::new() } else { format!("({})", spelt.join(", ")) };
            let text = format!("The move {}.", code(&format!("{}{spelt}", entry.name.text)));
            let (attributes, name) =
                (self.attributes(Some(&entry.attributes), &text), self.name(&self.names.moves[place]));
            let types: Vec<_> =
                self.names.arguments[place].iter().map(|&id| self.rust_type(Site::Module, id)).collect();
            let variant = variant(&name, &types);
            quote! { #attributes #variant }
        });
        let variants = variants.chain(self.guessed_moves());
        let derives = derives(self.derives_order());
        quote! { #attributes #derives pub enum Move { #(#variants),* } }
    }

    pub(super) fn move_impls(&self) -> TokenStream {
        if self.lacks_moves() {
            return TokenStream::new();
        }
        let (doc, all) = (doc(ALL), self.body(|| self.all_moves("Move::ALL")));
        let write = self.body(|| quote! { parts(*self, |name, arguments| write_move(out, name, arguments)) });
        let parse = self.body(|| {
            let arguments = self.rules.moves.entries.iter().flat_map(|entry| &entry.arguments);
            let scratch = number(arguments.map(|ty| ty.bits().div_ceil(64)).max().unwrap_or(0));
            quote! { parse_move::<State>(text, MOVES, &mut [0; #scratch]) }
        });
        let macros = self.macros();
        // Unlike a panic in the const, this is an error under `cargo check` too. `for` puts the test off until a use.
        let listed = (self.rules.move_count() > MAX_LISTED_MOVES).then(|| quote! { where for<'a> Move: Listed });
        let order = (!self.derives_order()).then(|| quote! { #macros::move_order!(Move, parts); });
        quote! {
            impl Move #listed {
                #doc
                pub const ALL: &'static [Move] = #all;
            }
            impl Text for Move {
                #[inline]
                fn write(&self, out: &mut dyn Write, _: bool) -> fmt::Result { #write }
                #[inline]
                fn parse(text: &str) -> Result<Move, ParseError> { #parse }
            }
            #macros::text_form!(Move);
            #order
        }
    }

    /// The runtime's description of the moves, and the functions that take a move apart.
    pub(super) fn move_helpers(&self) -> TokenStream {
        let names = self.rules.move_places().enumerate().map(|(place, (entry, first))| {
            let (name, first) = (&entry.name.text, number(first));
            let arguments = self.arguments(place).into_iter().zip(1u32..).map(|(id, argument)| {
                let argument = number(argument);
                self.part(&quote! { Argument(#name, #argument) }, id)
            });
            quote! { MoveName { name: #name, first: #first, arguments: &[#(#arguments),*] } }
        });
        let parts = self.arms().map(|Arm { place, arguments, pattern }| {
            let place = number(place);
            quote! { #pattern => visit(&MOVES[#place], &[#(&#arguments),*]) }
        });
        let ordinals = self.arms().filter(|arm| !arm.arguments.is_empty()).map(|arm| self.ordinal_function(&arm));
        let decoders = self.rules.is_wide().then(|| self.move_decoders());
        quote! {
            #decoders
            const MOVES: &[MoveName] = &[#(#names),*];
            fn parts<R>(mv: Move, visit: impl FnOnce(&MoveName, &[&dyn Argument]) -> R) -> R {
                match mv { #(#parts),* }
            }
            #(#ordinals)*
        }
    }

    /// The functions from places in move order to moves, which stand in for a list.
    fn move_decoders(&self) -> TokenStream {
        let arms = self.rules.move_places().enumerate().map(|(place, (entry, first))| {
            let (first, last) = (number(first), number(first + entry.count() - 1));
            let mv = self.variant(place, &self.digits(&self.arguments(place), &quote! { (index - #first) }));
            if place + 1 == self.rules.moves.entries.len() { quote!(_ => #mv) } else { quote!(#first..=#last => #mv) }
        });
        quote! {
            #[inline]
            const fn move_at(index: u64) -> Move { match index { #(#arms),* } }

            pub(super) const fn moves_at<const N: usize>(places: &'static [u8]) -> [Move; N] {
                let (mut script, mut moves, mut at) = (Script(places), [move_at(0); N], 0);
                while at < N {
                    moves[at] = move_at(script.read() as u64);
                    at += 1;
                }
                moves
            }
        }
    }

    /// The function from an entry's arguments to the move's place within it, unless one is outside its type.
    fn ordinal_function(&self, Arm { place, arguments, .. }: &Arm) -> TokenStream {
        let (function, ids) = (format_ident!("ordinal_{place}"), self.arguments(*place));
        let (types, code) =
            (ids.iter().map(|&id| self.rust_type(Site::Impls, id)), self.code_of_members(0, &ids, arguments));
        quote! { #[inline] const fn #function(#(#arguments: #types),*) -> Result<u64, Flaw> { Ok(#code) } }
    }

    /// The body of `State::step`.
    pub(super) fn step(&self) -> TokenStream {
        let arms = self.arms().map(|arm| {
            let (pattern, function) =
                (&arm.pattern, super::code::move_function(&self.rules.moves.entries[arm.place], arm.place));
            if arm.arguments.is_empty() {
                return quote! { #pattern => rules::#function(self.0, 0) };
            }
            let entry = &self.rules.moves.entries[arm.place];
            let types: Vec<_> = entry.arguments.iter().map(|ty| self.rules.show_type(ty)).collect();
            let (ordinal, culprit) =
                (arm.ordinal(), shortened(format!("{}({})", entry.name.text, types.join(", ")), 80));
            quote! {
                #pattern => match #ordinal {
                    Ok(ordinal) => rules::#function(self.0, ordinal),
                    Err(_) => Err(outside!(#culprit)),
                }
            }
        });
        quote! {
            let next = match mv { #(#arms),* };
            match next { Ok(words) => Ok(State(words)), Err(refusal) => Err(refusal) }
        }
    }

    /// The body of `Puzzle::move_place`.
    pub(super) fn move_place(&self) -> TokenStream {
        let arms = self.arms().zip(self.rules.move_places()).map(|(arm, (_, first))| {
            let (pattern, first, ordinal) = (&arm.pattern, number(first), arm.ordinal());
            match (arm.arguments.is_empty(), arm.place) {
                (true, _) => quote! { #pattern => Some(#first) },
                (false, 0) => quote! { #pattern => #ordinal.ok() },
                (false, _) => quote! { #pattern => Some(#first + #ordinal.ok()?) },
            }
        });
        quote! { match mv { #(#arms),* } }
    }
}
