//! `State::{read, read_levels, show}`, and the build's dependence on a file of levels.

use proc_macro2::TokenStream;
use quote::quote;
use solver_core::grid::{Argument, Layer};
use solver_model::rules::{BoardFunction, Grid};

use super::Emitter;
use super::convert::layout_literal;
use super::spelling::{doc, ident, number};

const READ: &str = "The state that `Read` makes of one board, after `Admiss`. Titles and comments may stand around \
                    it.\n\n# Errors\n\nIf there is not exactly one board, it is not of its type, or the rules refuse it.";
const READ_LEVELS: &str = "The state of each board in the text of a file, as `levels` would give it.";
const SHOW: &str = "The rows that `Show` draws, without trailing blanks and with a line feed between them.\n\n\
                    Where `Show` gives `Imposs`, it prints the state's text form; at a fault, that and the fault.";

impl Emitter<'_> {
    /// The methods, but for those that a field's name hides, and the trait behind them.
    pub(super) fn board_impls(&self) -> TokenStream {
        let krate = self.host.krate;
        let boards = quote! { #krate::__private::boards };
        let (read, show) = (self.rules.read.as_ref(), self.rules.show.as_ref());
        let result = quote! { Result<State, #krate::ReadError> };
        let levels = quote! { impl ::core::iter::Iterator<Item = #result> + ::core::clone::Clone + '_ };
        let methods = [
            ("Read", read, "read", READ, quote! { (rows: &str) -> #result { #boards::read(rows) } }),
            (
                "Read",
                read,
                "read_levels",
                READ_LEVELS,
                quote! { (file: &str) -> #levels { #boards::read_levels(file) } },
            ),
            (
                "Show",
                show,
                "show",
                SHOW,
                quote! { (self) -> impl Display + ::core::marker::Copy { #boards::Shown(self) } },
            ),
        ];
        let methods = methods.into_iter().filter(|&(function, board, name, ..)| {
            (board.is_some() || self.may_have_lost(function)) && self.names.readers.iter().all(|it| it.text != name)
        });
        let methods = methods.map(|(.., name, text, rest)| {
            let (name, doc) = (ident(name), doc(text));
            quote! { impl State { #doc #[inline] pub fn #name #rest } }
        });
        let grid = self.rules.grid.as_ref();
        let is_compiled = |_: &&BoardFunction| self.functions.is_some();
        let read = read.filter(is_compiled).map(|read| run_read(read, grid.is_some_and(|grid| grid.reads), &boards));
        let show = show.filter(is_compiled).map(|show| run_show(show, &boards));
        let grid = grid.map(|grid| grid_literal(grid, &boards));
        let explain = self.functions.and(self.rules.explained_admiss()).map(|_| {
            quote! { #[inline] fn run_explain(self) -> Option<Fault> { rules::explain(self.0).err() } }
        });
        // This makes Cargo watch the file. A const that nothing uses is in no binary.
        let file = self.rules.level_file.iter();
        quote! {
            #(#methods)*
            impl #boards::Boards for State { #grid #read #explain #show }
            #(const _: &[u8] = ::core::include_bytes!(#file);)*
        }
    }

    /// Whether a mistake may be all that keeps the function `name` from being a board's. Its callers then stay quiet.
    fn may_have_lost(&self, name: &str) -> bool {
        let may_have_legend = self.rules.grid.is_some();
        self.rules.broken && (may_have_legend || self.rules.functions.iter().any(|function| function.name.text == name))
    }
}

fn board_type(function: &BoardFunction, boards: &TokenStream) -> TokenStream {
    let layout = layout_literal(function.board.layout());
    quote! { #boards::BoardType::new(#layout) }
}

fn grid_literal(grid: &Grid, boards: &TokenStream) -> TokenStream {
    let index = |index: usize| number(index as u64);
    let optional = |field: Option<usize>| field.map(index).map_or(quote! { None }, |field| quote! { Some(#field) });
    let layers = grid.layers.iter().map(|&Layer { field, min, max }| {
        let [field, min, max] = [field, min, max].map(index);
        quote! { #boards::Layer { field: #field, min: #min, max: #max } }
    });
    let legend = grid.legend.iter().map(|&(character, field)| {
        let field = optional(field);
        quote! { (#character, #field) }
    });
    let arguments = grid.arguments.iter().map(|&Argument { name, place, is_cell }| {
        let [name, place] = [name, place].map(index);
        quote! { #boards::Argument { name: #name, place: #place, is_cell: #is_cell } }
    });
    let (columns, rows, size) = (index(grid.columns), index(grid.rows), optional(grid.facts().size));
    quote! {
        const GRID: Option<&'static #boards::Grid<'static>> = Some(&#boards::Grid {
            columns: #columns,
            rows: #rows,
            size: #size,
            layers: &[#(#layers),*],
            legend: &[#(#legend),*],
            arguments: &[#(#arguments),*],
        });
    }
}

fn run_read(read: &BoardFunction, is_of_legend: bool, boards: &TokenStream) -> TokenStream {
    let legend = is_of_legend.then(|| quote! { .with_legend(<Self as #boards::Boards>::GRID) });
    let (ty, words) = (board_type(read, boards), number(read.board.bits().div_ceil(64).max(1)));
    quote! {
        const READ_TYPE: Option<&'static #boards::BoardType<'static>> = Some(&#ty #legend);
        #[inline]
        fn run_read(board: &#boards::Board<'_>) -> Result<State, Refusal> {
            let mut words = [0; #words];
            board.pack(&mut words);
            rules::read(words)?.map(State).ok_or(Refusal::Impossible)
        }
    }
}

fn run_show(show: &BoardFunction, boards: &TokenStream) -> TokenStream {
    let ty = board_type(show, boards);
    quote! {
        const HAS_SHOW: bool = true;
        #[inline]
        fn run_show(self, out: &mut dyn Write) -> Result<fmt::Result, Refusal> {
            rules::show(self.0)?.map(|words| const { #ty }.write(&words, out)).ok_or(Refusal::Impossible)
        }
    }
}
