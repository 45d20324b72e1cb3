//! `State`: its constructor, its readers and its traits.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use solver_back::lower::count_tries;
use solver_model::rules::Role;

use super::Emitter;
use super::spelling::{code, doc, ident, number};
use super::types::{Holder, Site, TypeId, derives};

/// A `State` with these words.
pub(super) fn state_literal(words: &[u64]) -> TokenStream {
    let words = words.iter().map(|word| format!("{word:#x}").parse::<Literal>().expect("this is a literal"));
    quote! { State([#(#words),*]) }
}

impl Emitter<'_> {
    /// How many words a state has. A stub has one, however large its fields.
    pub(super) fn words(&self) -> Literal {
        number(if self.functions.is_some() { self.rules.state_words() } else { 1 })
    }

    pub(super) fn state_item(&self) -> TokenStream {
        let text = "A state of the puzzle, packed into words. Every value is well typed.\n\n\
                    It prints and parses as its fields side by side, in the notation of the rules; `{:#}` names them.";
        let (attributes, derives) = (self.attributes(Some(&self.rules.state.attributes), text), derives(true));
        let words = self.words();
        quote! { #attributes #derives pub struct State([::core::primitive::u64; #words]); }
    }

    pub(super) fn state_impls(&self) -> TokenStream {
        let (new, readers) = (self.constructor(), self.readers());
        let (step, is_goal) = (self.body(|| self.step()), self.body(|| quote! { rules::is_goal(self.0) }));
        let write = self.body(|| quote! { write_state(out, FIELDS, &self.0, named) });
        let parse = self.body(|| quote! { parse_state(text, FIELDS).map(State) });
        let step_doc = doc(
            "The state that `mv` leads to. This works on any state, in the graph or not.\n\n# Errors\n\n\
                            If `Try` or `Admiss` refuses, or the rules fault. An argument outside its type is a fault.",
        );
        let goal_doc = doc("Whether any goal matches this state.\n\n# Errors\n\nIf the rules fault.");
        let macros = self.macros();
        let legal_moves = self.names.readers.iter().all(|reader| reader.text != "legal_moves").then(|| {
            let doc = doc("Each legal move with the state that it leads to, in move order; or the fault of a move.");
            let moves = quote! { ::core::iter::FusedIterator<Item = Result<(Move, State), Fault>> };
            quote! { #doc #[inline] pub fn legal_moves(self) -> impl #moves + ::core::clone::Clone { Puzzle::legal_moves(self) } }
        });
        quote! {
            impl State {
                #new
                #(#readers)*
                #step_doc
                #[inline]
                pub const fn step(self, mv: Move) -> Result<State, Refusal> { #step }
                #legal_moves
                #goal_doc
                #[inline]
                pub const fn is_goal(self) -> Result<bool, Fault> { #is_goal }
            }
            impl Text for State {
                #[inline]
                fn write(&self, out: &mut dyn Write, named: bool) -> fmt::Result { #write }
                #[inline]
                fn parse(text: &str) -> Result<State, ParseError> { #parse }
            }
            #macros::text_form!(State);
        }
    }

    /// Each field's type and first bit, if all are known.
    fn typed_fields(&self) -> impl Iterator<Item = (TypeId, Literal)> {
        self.names.fields.iter().flatten().copied().zip(self.rules.field_places().map(|(_, at)| number(at)))
    }

    /// The runtime's description of the fields.
    pub(super) fn fields(&self) -> TokenStream {
        let fields = self.rules.state.entries.iter().zip(self.typed_fields()).map(|(field, (id, at))| {
            let name = &field.name.text;
            self.part(&quote! { Field(#name, #at) }, id)
        });
        quote! { const FIELDS: &[Part] = &[#(#fields),*]; }
    }

    /// The element of a field that `State::new` takes as a slice.
    fn sliced(&self, field: Option<TypeId>) -> Option<TypeId> {
        let field = self.rust(field?);
        matches!(field.holder()?, Holder::Sequence | Holder::Bag).then(|| field.members[0])
    }

    fn constructor(&self) -> TokenStream {
        if self.lacks_fields() {
            return self.unknown_constructor();
        }
        let names: Vec<Ident> =
            self.names.readers.iter().enumerate().map(|(place, name)| parameter(place, &name.text)).collect();
        let types = self.names.fields.iter().map(|&field| match self.sliced(field) {
            Some(element) => {
                let element = self.rust_type(Site::Impls, element);
                quote! { &[#element] }
            }
            None => self.rust_type(Site::Impls, field),
        });
        let body = self.body(|| {
            let (values, words) = ((0..names.len()).map(|place| format_ident!("a{place}")), self.words());
            let (values, places) = (values.collect::<Vec<_>>(), (0usize..).map(number));
            let writes = self.typed_fields().zip(&values).zip(places).map(|(((id, at), value), place)| {
                let lend = (self.rust(id).holder() == Some(Holder::Array)).then(|| quote! { & });
                let refuse = quote! { |flaw| FIELDS[#place].refuse(flaw) };
                self.write_given(
                    id,
                    value,
                    &quote! { #lend #value },
                    (&quote! { &mut words }, &quote! { #at }),
                    Some(refuse),
                )
            });
            // A function of its own, where no field's name can hide another name.
            let types = types.clone();
            let pack = quote! {
                #[inline(always)]
                const fn __pack(#(#values: #types),*) -> Result<State, InvalidState> {
                    let mut words = [0; #words];
                    #(#writes;)*
                    Ok(State(words))
                }
            };
            quote! { #pack __pack(#(#names),*) }
        });
        let doc =
            doc("The state with these fields. A bag's members may come in any order, and `Admiss` is not run.\n\n\
                       # Errors\n\nIf a field is not of its type.");
        quote! { #doc #[inline] pub const fn new(#(#names: #types),*) -> Result<State, InvalidState> { #body } }
    }

    fn readers(&self) -> impl Iterator<Item = TokenStream> {
        let fields = self.rules.state.entries.iter().zip(self.rules.field_places());
        fields.zip(self.names.readers.iter().zip(&self.names.fields)).map(|((field, (ty, at)), (name, &id))| {
            let text = format!("The field {}.", code(&format!("{}: {}", field.name.text, self.rules.show_type(ty))));
            let attributes = self.attributes(Some(&field.attributes), &text);
            let (name, ty, at) = (self.name(name), self.rust_type(Site::Impls, id), number(at));
            let body = self.body(|| id.iter().map(|&id| self.read(id, &quote! { &self.0 }, &quote! { #at })).collect());
            quote! { #attributes #[inline] pub const fn #name(self) -> #ty { #body } }
        })
    }

    /// The value of `Puzzle::MOVES`. rustc evaluates any const that this names, whether it is used or not.
    fn puzzle_moves(&self) -> TokenStream {
        if self.rules.is_wide() { self.all_moves("Puzzle::MOVES") } else { quote!(Move::ALL) }
    }

    /// The items of `Puzzle` whose defaults would try every move, or need a list of them.
    fn moves_by_place(&self, is_narrowed: bool) -> TokenStream {
        let tries = (is_narrowed || self.rules.is_wide()).then(|| {
            quote! {
                #[inline]
                fn next_try(self, from: u64) -> Option<u64> { rules::next_try(self.0, from) }
                #[inline]
                fn step_at(self, index: u64) -> Result<State, Refusal> { rules::step_at(self.0, index).map(State) }
            }
        });
        let unlisted = self.rules.is_wide().then(|| {
            let hinted = self.graph().and_then(|graph| graph.tables.hinted.as_deref()).unwrap_or_default();
            let hinted = self.move_list(Site::Impls, hinted);
            quote! {
                const HINTED: &'static [Move] = #hinted;
                #[inline]
                fn move_at(index: u64) -> Move { move_at(index) }
            }
        });
        quote! { #tries #unlisted }
    }

    /// `Puzzle`, `Compiled` and `Explored`.
    pub(super) fn trait_impls(&self) -> TokenStream {
        let (name, words) = (&self.module.name.text, self.words());
        let bits = number(if self.functions.is_some() { self.rules.state_bits() } else { 0 });
        let (has_cost, has_goal) =
            (self.rules.function(&solver_model::rules::Role::Cost).is_some(), !self.rules.goals.is_empty());
        let tables = self.graph().map(|graph| super::tables::consts(&graph.tables, self.host.krate));
        let krate = self.host.krate;
        let stages = self
            .stages
            .as_ref()
            .map(|_| quote! { const STAGES: Option<#krate::__private::Stages> = Some(why::STAGES); });
        let derivation = self.derived.map(|derived| super::derivation::derivation(derived, self.host));
        let explored = self.embeds_graph().then(|| quote! { impl Explored for State {} });
        let is_winnable = self.rules.graph.mode == solver_model::rules::Mode::Winnable;
        let winnable = is_winnable.then(|| quote! { const WINNABLE_ONLY: bool = true; });
        let later_starts = self.explored.iter().flat_map(|it| &it.starts[1..]).map(|start| state_literal(start));
        let (moves, move_place) = (self.body(|| self.puzzle_moves()), self.body(|| self.move_place()));
        let admit = self.body(|| quote! { rules::admit(self.0).map(State) });
        let successors = self
            .body(|| quote! { rules::successors(self.0, #[inline(always)] |index, next| visit(index, State(next))) });
        let estimate = self.rules.function(&Role::Estimate).map(|_| {
            let body = self.body(|| quote! { rules::estimate(self.0) });
            quote! {
                const HAS_ESTIMATE: bool = true;
                #[inline]
                fn estimate(self) -> Result<Option<u64>, Fault> { #body }
            }
        });
        let solved = self.graph().filter(|_| !self.embeds_graph() && self.is_free("SOLUTIONS")).map(|_| {
            quote! {
                const START_SOLUTION: Option<&'static [Move]> = super::SOLUTION;
                const LEVEL_SOLUTIONS: &'static [&'static [Move]] = super::SOLUTIONS;
            }
        });
        let titles = self.rules.levels.iter().map(solver_model::rules::Start::title);
        let (least, most) = self.functions.map_or((0, 0), |_| count_tries(self.rules));
        let is_narrowed = self.functions.is_some() && least < self.rules.move_count();
        let tries = is_narrowed.then(|| quote! { const TRIES: (u64, u64) = (#least, #most); });
        let by_place = self.functions.map(|_| self.moves_by_place(is_narrowed));
        let count = number(self.rules.move_count());
        let place = if self.rules.move_count() <= 1 << u16::BITS { quote!(u16) } else { quote!(u64) };
        let cost = self.body(|| quote! { rules::cost(self.0, index) });
        quote! {
            impl Puzzle for State {
                type Move = Move;
                const NAME: &'static str = #name;
                const START: State = super::START;
                const STARTS: &'static [State] = &[super::START #(, #later_starts)*];
                const MOVES: &'static [Move] = #moves;
                const LEVELS: &'static [(&'static str, State)] = super::LEVELS;
                const TITLES: &'static [&'static str] = &[#(#titles),*];
                #solved
                #[inline]
                fn step(self, mv: Move) -> Result<State, Refusal> { State::step(self, mv) }
                #[inline]
                fn is_goal(self) -> Result<bool, Fault> { State::is_goal(self) }
                #[inline]
                fn admit(self) -> Result<State, Refusal> { #admit }
                #[inline]
                fn move_place(mv: Move) -> Option<u64> { #move_place }
                #by_place
            }
            impl Compiled for State {
                type Words = [u64; #words];
                type Place = #place;
                const MOVE_COUNT: u64 = #count;
                #tries
                const BITS: u32 = #bits;
                const HAS_COST: bool = #has_cost;
                const HAS_GOAL: bool = #has_goal;
                #derivation
                #stages
                #winnable
                #tables
                #[inline]
                fn to_words(self) -> [u64; #words] { self.0 }
                #[inline]
                fn from_words(words: [u64; #words]) -> State { State(words) }
                #[inline]
                fn successors(self, mut visit: impl FnMut(u64, State)) -> Result<(), (u64, Fault)> { #successors }
                #[inline]
                fn cost_at(self, index: u64) -> Result<u32, Fault> { #cost }
                #estimate
            }
            #explored
        }
    }
}

/// The parameter of `State::new` for a field. One with a capital could be taken for a const or a variant.
fn parameter(place: usize, field: &str) -> Ident {
    if field.starts_with(char::is_uppercase) {
        Ident::new(&format!("field_{place}"), Span::mixed_site())
    } else {
        ident(field)
    }
}
