//! Writes a plan as Rust: one `const fn` for each of its functions, and the few that the public methods call.
//!
//! The code stands in a module of its own, where only `solver::__private::rules` is in scope.

mod audit;
mod body;
mod claims;
mod expression;
mod stages;
mod successors;

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use solver_back::lower::snake_case;
use solver_back::plan::{Moves, Piece, Plan, Routine, RoutineId, Site, SiteId, size};
use solver_core::fault::FaultKind;
use solver_model::rules::{MoveName, Rules};

use self::expression::word;
pub use self::stages::stage_functions;
use super::convert::layout_literal;

/// The function that makes the moves of the entry at `place` in `moves`.
pub fn move_function(name: &MoveName, place: usize) -> Ident {
    format_ident!("step_{}_{place}", snake_case(&name.name.text))
}

/// The most statements of `Admiss` that are written out after moves, in all.
const MOST_INLINED_ADMISS: usize = 256;

/// The code of the rules. Beside each [`move_function`] it has `admit`, `is_goal`, `cost` and `successors`.
/// If the rules call for them, it has `estimate`, `read`, `show`, `matches`, `matches_step`, `AUDIT`, `next_try`
/// and `step_at` too.
pub fn rule_functions(plan: &Plan, rules: &Rules) -> TokenStream {
    let mut code = Code::new(plan);
    let words = Literal::usize_unsuffixed(plan.state_words);
    let steps = plan.moves.chunk_by(|a, b| a.name == b.name).map(|moves| code.step(rules, moves)).collect::<Vec<_>>();
    let (successors, cost) = (code.successors(rules), code.cost());
    let admit = plan.admit.map_or_else(
        || quote! { Ok(state) },
        |admit| {
            let admiss = &code.names[admit];
            quote! { ops::admitted(#admiss(state)) }
        },
    );
    // A call would copy the state in and out, which costs more than a short `Admiss` does.
    let inline = match plan.admit.map(|admit| size(&plan.routines[admit].body) * plan.moves.len()) {
        Some(..=MOST_INLINED_ADMISS) => quote! { #[cfg_attr(not(debug_assertions), inline(always))] },
        _ => quote! { #[inline] },
    };
    let then_admit = plan.admit.map(|_| {
        quote! {
            #inline
            const fn then_admit(tried: Result<Packed, Refusal>) -> Result<Packed, Refusal> {
                match tried { Ok(next) => admit(next), refused => refused }
            }
        }
    });
    let goal = code.names[plan.goal].clone();
    let functions: Vec<_> = code.wanted().into_iter().map(|id| code.routine(id)).collect();
    let (claims, optional) = (code.claims(rules), code.optional_functions());
    let data = code.data();
    quote! {
        type Packed = [u64; #words];

        #(#steps)*

        #inline
        pub(super) const fn admit(state: Packed) -> Result<Packed, Refusal> { #admit }

        #then_admit

        #[inline]
        pub(super) const fn is_goal(state: Packed) -> Result<bool, Fault> { ops::matched(#goal(state)) }

        #cost
        #successors
        #claims
        #optional
        #(#functions)*
        #data
    }
}

/// The names of a plan's functions, and the data that those written so far refer to.
struct Code<'p> {
    plan: &'p Plan,
    names: Vec<Ident>,
    inlines_moves: bool,
    /// Whether each routine is one that no search runs.
    is_rare: Vec<bool>,
    is_roomier: Vec<bool>,
    tables: Vec<bool>,
    maps: Vec<bool>,
    types: Vec<bool>,
    /// The number of each fault. At run time, sites differ only in kind and culprit.
    numbers: HashMap<(FaultKind, &'p str), usize>,
    faults: Vec<&'p Site>,
}

impl<'p> Code<'p> {
    fn new(plan: &'p Plan) -> Self {
        let mut taken = HashSet::new();
        let name = |(id, routine): (usize, &'p Routine)| match !routine.inner
            && !routine.is_task
            && taken.insert(&routine.name)
        {
            true => format_ident!("{}", routine.name),
            // No register's name ends like this.
            false => format_ident!("{}_f{id}", routine.name),
        };
        let names = plan.routines.iter().enumerate().map(name).collect();
        let (tables, maps) = (vec![false; plan.tables.len()], vec![false; plan.maps.len()]);
        let mut is_rare = vec![false; plan.routines.len()];
        plan.claims
            .iter()
            .flatten()
            .chain(&plan.read)
            .chain(&plan.explain)
            .chain(&plan.show)
            .for_each(|&id| is_rare[id] = true);
        let mut is_roomier = vec![false; plan.routines.len()];
        plan.routines.iter().filter_map(|routine| routine.roomier).for_each(|id| is_roomier[id] = true);
        let types = vec![false; plan.types.len()];
        Self {
            plan,
            names,
            inlines_moves: successors::inlines_moves(plan),
            is_rare,
            is_roomier,
            tables,
            maps,
            types,
            numbers: HashMap::new(),
            faults: Vec::new(),
        }
    }

    /// The routines that have code.
    fn wanted(&self) -> Vec<RoutineId> {
        let routines = (0..self.plan.routines.len()).map(RoutineId);
        routines.filter(|&id| !self.plan.routines[id].body.is_empty()).collect()
    }

    /// A call of one of the functions of `moves`, for the move at `ordinal` among them.
    fn call(&self, routine: RoutineId, moves: &Moves, ordinal: TokenStream) -> TokenStream {
        let name = &self.names[routine];
        if moves.count > 1 {
            quote! { #name(state, #ordinal) }
        } else {
            quote! { #name(state) }
        }
    }

    /// What comes of `Try` for one of `moves`, and then of `Admiss`.
    fn attempt(&self, moves: &Moves, ordinal: TokenStream) -> TokenStream {
        self.then_admit(self.call(moves.attempt, moves, ordinal))
    }

    fn then_admit(&self, tried: TokenStream) -> TokenStream {
        if self.plan.admit.is_none() {
            return tried;
        }
        quote! { then_admit(#tried) }
    }

    fn step(&self, rules: &Rules, all: &[Moves]) -> TokenStream {
        let (last, others) = all.split_last().expect("a name has moves");
        let name = move_function(&rules.moves.entries[last.name], last.name);
        let mut tried = self.call(last.attempt, last, quote! { ordinal });
        if !others.is_empty() {
            let ordinals = (0..).map(Literal::usize_unsuffixed);
            let calls = others.iter().zip(ordinals).map(|(moves, ordinal)| {
                let call = self.call(moves.attempt, moves, TokenStream::new());
                quote! { #ordinal => #call }
            });
            tried = quote! { match ordinal { #(#calls,)* _ => #tried } };
        }
        let (ordinal, body) =
            (if all.len() as u64 + last.count > 2 { quote!(ordinal) } else { quote!(_) }, self.then_admit(tried));
        quote! {
            #[inline]
            pub(super) const fn #name(state: Packed, #ordinal: u64) -> Result<Packed, Refusal> { #body }
        }
    }

    fn cost(&self) -> TokenStream {
        let arms = self.plan.moves.iter().filter_map(|moves| {
            let (first, last) =
                (Literal::u64_unsuffixed(moves.first), Literal::u64_unsuffixed(moves.first + moves.count - 1));
            let call = self.call(moves.cost?, moves, quote! { index - #first });
            Some(if moves.count > 1 {
                quote! { #first..=#last => #call }
            } else {
                quote! { #first => #call }
            })
        });
        let body = match self.plan.moves.first().and_then(|moves| moves.cost) {
            Some(_) => {
                quote! { (state: Packed, index: u64) -> Result<u32, Fault> { ops::priced(match index { #(#arms,)* _ => Ok(1) }) } }
            }
            None => quote! { (_: Packed, _: u64) -> Result<u32, Fault> { Ok(1) } },
        };
        quote! { #[inline] pub(super) const fn cost #body }
    }

    /// `estimate`, `read`, `explain` and `show`, which give `None` for `Imposs`.
    fn optional_functions(&self) -> TokenStream {
        let function = |(name, id): (&str, Option<RoutineId>)| {
            let (name, routine, own) = (format_ident!("{name}"), &self.plan.routines[id?], &self.names[id?]);
            let [takes, gives] = [routine.registers[routine.parameters[0]].words, routine.results[0]].map(value_type);
            Some(quote! {
                #[inline]
                pub(super) const fn #name(words: #takes) -> Result<Option<#gives>, Fault> { ops::given(#own(words)) }
            })
        };
        let Plan { estimate, read, explain, show, .. } = *self.plan;
        [("estimate", estimate), ("read", read), ("explain", explain), ("show", show)]
            .into_iter()
            .filter_map(function)
            .collect()
    }

    fn fault(&mut self, site: SiteId) -> Ident {
        let site = &self.plan.sites[site];
        let number = self.numbers.entry((site.kind, &site.culprit)).or_insert_with(|| {
            self.faults.push(site);
            self.faults.len() - 1
        });
        format_ident!("FAULT_{number}")
    }

    fn data(&self) -> TokenStream {
        let tables = marked(&self.tables).into_iter().map(|id| {
            let (name, words) = (format_ident!("TABLE_{id}"), self.plan.tables[id].iter().map(|&it| word(it, false)));
            let len = Literal::usize_unsuffixed(words.len());
            quote! { const #name: [u64; #len] = [#(#words),*]; }
        });
        let maps = marked(&self.maps).into_iter().map(|id| {
            let (name, arms) = (format_ident!("recode{id}"), self.plan.maps[id].iter().map(map_arm));
            quote! {
                #[inline]
                const fn #name(code: u64, otherwise: u64) -> u64 { match code as i64 { #(#arms,)* _ => otherwise } }
            }
        });
        let faults = self.faults.iter().enumerate().map(|(number, Site { kind, culprit, .. })| {
            let (name, kind) = (format_ident!("FAULT_{number}"), format_ident!("{}", format!("{kind:?}")));
            quote! { const #name: Refusal = ops::fault(&FaultSite { kind: FaultKind::#kind, culprit: #culprit }); }
        });
        let layouts = marked(&self.types).into_iter().map(|id| {
            let (name, layout) = (format_ident!("LAYOUT_{id}"), layout_literal(self.plan.types[id].layout()));
            quote! { const #name: Layout = #layout; }
        });
        quote! { #(#tables)* #(#maps)* #(#layouts)* #(#faults)* }
    }
}

/// The type of an array of so many words, or of a word.
fn value_type(words: usize) -> TokenStream {
    let len = Literal::usize_unsuffixed(words);
    if words == 0 { quote!(u64) } else { quote!([u64; #len]) }
}

fn map_arm(piece: &Piece) -> TokenStream {
    let (low, high) = (Literal::i64_unsuffixed(piece.low), Literal::i64_unsuffixed(piece.high));
    if piece.low == piece.high {
        let result = word(piece.low.wrapping_add(piece.shift) as u64, false);
        return quote! { #low => #result };
    }
    let shift = word(piece.shift as u64, false);
    quote! { #low..=#high => code.wrapping_add(#shift) }
}

fn marked(marks: &[bool]) -> Vec<usize> {
    (0..marks.len()).filter(|&place| marks[place]).collect()
}
