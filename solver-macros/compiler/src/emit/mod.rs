//! Writes the Rust module that a puzzle becomes.
//!
//! The module has three layers. The outer one holds the public types and consts beside the user's own names, so it
//! spells every other path in full. The `impl`s lie in a private module with none of the user's names in scope, and
//! the code of the rules in another within that. Logic stays in the runtime; what is written here is types and data.

mod boards;
mod claims;
pub mod code;
mod convert;
mod derivation;
mod docs;
mod lists;
mod moves;
mod names;
mod spelling;
mod state;
mod stubs;
mod tables;
mod types;

use std::cell::RefCell;

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use convert::Conversions;
use names::Names;
pub use names::check_names;
use spelling::{doc, ident, number};
use state::state_literal;
use types::{Site, TypeId};

use crate::Built;
use crate::tokens::{Origins, Source};
use solver_back::derive::Derived;
use solver_back::explore::{Embedded, Explored};
use solver_model::rules::{Constant, ConstantValue, Mode, Module, Rules};
use solver_model::span::Name;

/// So many moves in `SOLUTIONS` may take rustc long enough to work out that it asks whether that will end.
const LONG_SOLUTIONS: usize = 1_000_000;

/// What the modules of one invocation share.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// The path of the runtime crate.
    pub krate: &'a TokenStream,
    /// The user's tokens.
    pub source: &'a Source,
    /// Where they came from.
    pub origins: &'a Origins,
    /// The `compile_error! { … }` that the outermost module is to report, if it has a mistake. Stubs are made of it.
    pub error: Option<&'a TokenStream>,
}

/// One module or variant, around the tokens of its `variants`.
///
/// `functions` is the code of its rules, from `code::rule_functions`. If an error has left that or a part of `built` missing,
/// stubs take the place of whatever needs it.
pub fn module(
    host: Host<'_>,
    module: &Module,
    is_variant: bool,
    functions: Option<&TokenStream>,
    built: &Built,
    variants: TokenStream,
) -> TokenStream {
    let (rules, names) = (&module.rules, Names::new(module, host.source, &mut Vec::new()));
    let functions = functions.filter(|_| !names.any_unknown());
    let (explored, derived) = (functions.and(built.explored.as_ref()), functions.and(built.derived.as_ref()));
    let staged = functions.and(built.staged.as_ref());
    let stages = staged.map(|staged| code::stage_functions(staged, &|span| host.origins.line(span)));
    let conversions = RefCell::default();
    Emitter { host, module, rules, names, conversions, functions, explored, derived, stages }
        .module(is_variant, variants)
}

struct Emitter<'a> {
    host: Host<'a>,
    module: &'a Module,
    rules: &'a Rules,
    names: Names<'a>,
    conversions: RefCell<Conversions>,
    functions: Option<&'a TokenStream>,
    explored: Option<&'a Explored>,
    derived: Option<&'a Derived>,
    /// The code that `why` runs.
    stages: Option<TokenStream>,
}

impl Emitter<'_> {
    fn graph(&self) -> Option<&Embedded> {
        self.explored?.graph.as_ref()
    }

    fn module(&self, is_variant: bool, variants: TokenStream) -> TokenStream {
        let (attributes, allowances) =
            (self.attributes(Some(&self.module.attributes), &self.summary()), self.allowances());
        let visibility = if is_variant {
            Some(quote! { pub })
        } else {
            self.module.visibility.map(|span| self.host.origins.tokens(span))
        };
        let name = self.name(&Name { text: names::module_name(self.module, is_variant), span: self.module.name.span });
        let enums = self.names.enums.iter().map(|symbols| self.enum_item(symbols));
        let constants = self.rules.constants.iter().zip(&self.names.constants).zip(&self.names.constant_types);
        let constants = constants.map(|((constant, name), &ty)| self.constant(constant, name, ty));
        let items = [self.move_item(), self.state_item(), self.starts(), self.graph_constants(), self.claims_test()];
        let (stubs, impls) = (self.stub_items(is_variant), self.impls());
        let place_check = (!is_variant).then(|| self.test_place_check());
        quote! {
            #attributes #allowances
            #visibility mod #name { #(#enums)* #(#items)* #(#constants)* #stubs #impls #place_check #variants }
        }
    }

    /// The few lints that see into a macro's output, where this module would set them off.
    fn allowances(&self) -> TokenStream {
        let Rules { types, state, moves, .. } = self.rules;
        let (fields, names) =
            (state.entries.iter().map(|field| &field.attributes), moves.entries.iter().map(|entry| &entry.attributes));
        let mut attributes = types
            .iter()
            .map(|item| &item.attributes)
            .chain([&state.attributes, &moves.attributes])
            .chain(fields)
            .chain(names);
        let deprecated = attributes.any(|attributes| !self.attributes_named(attributes, "deprecated").is_empty());
        let solutions = self.graph().into_iter().flat_map(|graph| graph.level_solutions.iter().flatten());
        let has_long_levels = solutions.map(|solution| solution.moves.len()).sum::<usize>() > LONG_SOLUTIONS;
        let lints = [("deprecated", deprecated), ("long_running_const_eval", self.needs_patience() || has_long_levels)];
        let lints = lints.into_iter().filter(|&(_, needed)| needed).map(|(lint, _)| ident(lint));
        quote! { #(#[allow(#lints)])* }
    }

    /// The same for clippy. Each is named alone and only where needed, since a user's `#![forbid]` refuses it.
    fn clippy_allowances(&self) -> TokenStream {
        const MAX_PARAMETERS: usize = 7;
        const LARGE_CAPACITY: u64 = 1_000;
        let is_long_list = |tree: TokenTree| {
            let TokenTree::Group(list) = tree else { return false };
            let is_comma = |tree: &TokenTree| matches!(tree, TokenTree::Punct(mark) if mark.as_char() == ',');
            list.delimiter() == Delimiter::Parenthesis
                && list.stream().into_iter().filter(is_comma).count() >= MAX_PARAMETERS
        };
        let has_many = self.names.fields.len() > MAX_PARAMETERS
            || self.functions.into_iter().chain(&self.stages).any(|code| code.clone().into_iter().any(is_long_list));
        let is_large =
            self.names.types.list.iter().any(|ty| ty.capacity() >= LARGE_CAPACITY || ty.ty.bits() >= LARGE_CAPACITY);
        let has_field = |name| self.rules.state.entries.iter().any(|field| field.name.text == name);
        let lints = [
            ("too_many_arguments", has_many),
            ("large_stack_arrays", is_large),
            ("large_stack_frames", is_large),
            ("len_without_is_empty", has_field("len")),
            ("iter_not_returning_iterator", has_field("iter") || has_field("iter_mut")),
        ];
        let lints = lints.into_iter().filter(|&(_, needed)| needed).map(|(lint, _)| ident(lint));
        quote! { #(#[allow(clippy::#lints)])* }
    }

    fn impls(&self) -> TokenStream {
        let (name, krate) = (ident(names::IMPLS), self.host.krate);
        let impls = [
            self.enum_impls(),
            self.move_impls(),
            self.state_impls(),
            self.board_impls(),
            self.trait_impls(),
            self.claims_impl(),
        ];
        let compiled = self.functions.map(|functions| {
            let (fields, moves) = (self.fields(), self.move_helpers());
            quote! { #fields #moves mod rules { use #krate::__private::rules::*; #functions } }
        });
        let stages = self.stages.as_ref().map(|functions| {
            quote! { mod why { use #krate::__private::rules::*; #functions } }
        });
        let (allowances, conversions) = (self.clippy_allowances(), self.conversions.take().items);
        quote! {
            #allowances
            mod #name {
                use #krate::__private::generated::*;
                use super::{Move, State};
                #(#impls)*
                #(#conversions)*
                #compiled
                #stages
            }
        }
    }

    /// `START`, `STARTS`, `LEVELS` and `TITLES`.
    fn starts(&self) -> TokenStream {
        let state = |words: Option<&Vec<u64>>| {
            words.map_or_else(|| self.unknown_value(Site::Module), |words| state_literal(words))
        };
        let attributes =
            self.attributes(self.rules.starts.first().map(|start| &start.attributes), "The start, after `Admiss`.");
        let start = state(self.explored.map(|explored| &explored.starts[0]));
        let starts = self.is_free("STARTS").then(|| {
            let (doc, krate) = (doc("Every start, after `Admiss`. The first is `START`."), self.host.krate);
            quote! { #doc pub const STARTS: &[State] = <State as #krate::Puzzle>::STARTS; }
        });
        let titles = self.is_free("TITLES").then(|| {
            let (doc, krate) = (doc("The title of each of `LEVELS`; empty where it has none."), self.host.krate);
            quote! { #doc pub const TITLES: &[&::core::primitive::str] = <State as #krate::Puzzle>::TITLES; }
        });
        let mut docs = doc("The name and the state of each level, after `Admiss`, in the order written.");
        let mut levels = Vec::new();
        for (place, level) in self.rules.levels.iter().enumerate() {
            let (name, own_docs) = (&level.name.text, self.attributes_named(&level.attributes, "doc"));
            if !own_docs.is_empty() {
                docs.extend([doc(&format!("\n# {}\n", spelling::code(name))), own_docs]);
            }
            let state = state(self.explored.map(|explored| &explored.levels[place]));
            levels.push(quote! { (#name, #state) });
        }
        quote! {
            #attributes
            pub const START: State = #start;
            #starts
            #docs
            pub const LEVELS: &[(&::core::primitive::str, State)] = &[#(#levels),*];
            #titles
        }
    }

    /// Whether no const of the user's hides a generated one of this name.
    fn is_free(&self, name: &str) -> bool {
        self.names.constants.iter().all(|constant| constant.text != name)
    }

    /// Whether the module has a `GRAPH`.
    fn embeds_graph(&self) -> bool {
        matches!(self.rules.graph.mode, Mode::Whole | Mode::Winnable)
    }

    /// `GRAPH`, `SOLUTION`, `SOLUTIONS` and `ROUTES`, as far as the options ask for them.
    fn graph_constants(&self) -> TokenStream {
        if !self.rules.graph.mode.explores() {
            return TokenStream::new();
        }
        let krate = self.host.krate;
        let known = |value: &dyn Fn(&Embedded) -> TokenStream| {
            self.graph().map_or_else(|| self.unknown_value(Site::Module), value)
        };
        let graph = self.embeds_graph().then(|| {
            let doc = doc(match self.rules.graph.mode {
                Mode::Winnable => {
                    "Every state that the start or a level leads to and that can be won, with its best solution."
                }
                _ => "Every state that can be reached from the start or from a level, with its best solution.",
            });
            let graph = known(&|_| quote! { #krate::__private::graph() });
            quote! { #doc pub const GRAPH: #krate::Graph<State> = #graph; }
        });
        let solution_doc = doc("The best solution from the start, if there is one.");
        let solution =
            known(
                &|graph| match graph.solution.as_ref().map(|solution| self.move_list(Site::Module, &solution.moves)) {
                    Some(moves) => quote! { ::core::option::Option::Some(#moves) },
                    None => quote! { ::core::option::Option::None },
                },
            );
        let solutions = self.is_free("SOLUTIONS").then(|| {
            let doc = doc("The best solution of each of `LEVELS`. Each is empty if the rules have no goal.");
            let solutions = known(&|graph| {
                let each = graph
                    .level_solutions
                    .iter()
                    .map(|it| self.move_list(Site::Module, it.as_ref().map_or(&[], |it| &it.moves)));
                quote! { &[#(#each),*] }
            });
            quote! { #doc pub const SOLUTIONS: &[&[Move]] = #solutions; }
        });
        let routes = self.rules.graph.routes.map(|_| {
            let doc = doc("The best path from every state to every other.");
            quote! { #doc pub const ROUTES: #krate::Routes<State> = #krate::__private::routes(); }
        });
        quote! {
            #graph
            #solution_doc
            pub const SOLUTION: ::core::option::Option<&[Move]> = #solution;
            #solutions
            #routes
        }
    }

    fn constant(&self, constant: &Constant, name: &Name, ty: Option<TypeId>) -> TokenStream {
        let (ty, value) = match (&constant.value, ty) {
            (Some(ConstantValue::Number(value)), _) => {
                (quote! { ::core::primitive::i64 }, number(*value).into_token_stream())
            }
            (Some(ConstantValue::Text(text)), _) => {
                (quote! { &::core::primitive::str }, Literal::string(text).into_token_stream())
            }
            (Some(ConstantValue::Term(_, value)), Some(id)) => {
                (self.rust_type(Site::Module, id), self.literal(Site::Module, id, value))
            }
            (Some(ConstantValue::Terms(_, values)), Some(id)) => {
                let values = values.iter().map(|value| self.literal(Site::Module, id, value));
                let ty = self.rust_type(Site::Module, id);
                (quote! { &[#ty] }, quote! { &[#(#values),*] })
            }
            _ => (self.own(Site::Module, names::UNKNOWN), self.unknown_value(Site::Module)),
        };
        let (attributes, name) =
            (self.attributes(Some(&constant.attributes), "A const of the rules."), self.name(name));
        quote! { #attributes pub const #name: #ty = #value; }
    }
}
