//! A crate that is as hard on generated code as a user's can be. The test `generated::guest` builds it.

#![no_std]
#![no_implicit_prelude]
#![deny(warnings, missing_docs, clippy::pedantic, clippy::nursery, rustdoc::all)]
#![forbid(unsafe_code, dead_code, unused_variables, unused_imports, nonstandard_style)]
#![deny(rust_2018_idioms, missing_copy_implementations, missing_debug_implementations, trivial_casts)]
#![deny(trivial_numeric_casts, unnameable_types, unreachable_pub, unused_qualifications, variant_size_differences)]

/// Not the standard one.
#[derive(Clone, Copy, Debug)]
pub struct Result;

/// Not the standard one.
pub mod core {}

/// Not the library.
pub mod solver {}

::renamed::puzzle! {
    /// Outer docs.
    pub mod documented {
        //! Inner docs.

        /// Docs of a const.
        pub const LAST = 2;
        /// Docs of a type.
        type Side = L | R;
        /// Docs of the state.
        state {
            /// Docs of a field.
            text: [' '..='~'; 9],
            at: 0..=LAST,
        }
        /// Docs of the moves.
        moves {
            /// Docs of a move.
            Say('`' | '['),
        }
        /**
         * Docs of the start.
         */
        start ("```[x]<b>") 0;
        /// Docs of a level.
        level Near = ("```[x]<b>") 1;
        goal t._ LAST;
        Try {
            Say('`') t.text 0 = t.text 1;
            Say('[') t.text 1 = t.text 2;
            e._ = Imposs;
        }
        Cost { e._, if L in Side = 7; e._ = 0; }

        /**
            An indented block,
            which is no code.
        */
        variant long {
            pub const LAST = 1000;
            Try {
                Say(s._) t.text s.at, if s.at < LAST = t.text [s.at + 1];
                e._ = Imposs;
            }
        }
    }

    #[graph(routes)]
    pub mod keywords {
        pub const r#match = 1;
        pub const gen = 2;
        type r#enum = r#if | r#else | async | r#true;
        state { r#type: r#fn | r#loop, r#move: r#enum, dyn: 0..=r#match, r#box: [0..=gen; ..=2] }
        moves { r#break, r#yield(r#enum) }
        start r#fn r#if 0 ();
        level r#ref = r#loop async 1 (2);
        Try {
            r#break e.state = e.state;
            r#yield(s.next) s.kind s._ e.rest = s.kind s.next e.rest;
        }
        variant r#mod {}
    }

    pub mod shadows {
        pub const state = 1;
        pub const other = 1;
        pub const f = 1;
        pub const words = 1;
        pub const mv = 1;
        pub const value = 1;
        pub const a0 = 1;
        pub const FIELDS = 1;
        pub const MOVES = "";
        type Result = Ok | Err;
        type Option = Some | None | ALL;
        type u8 = Clone | Copy;
        type usize = Default | Debug;
        type Bag = Atom | Part;
        state {
            words: Result, error: [Option; 2], at: {u8}, atoms: [usize; ..=2], writer: Bag, part: 0..=300, bag: {0..=2},
            Ok: 0..=1, FIELDS: 0..=1, field_7: 0..=1, character: 'a' | 'b', clone: 0..=1, cmp: 0..=1, fmt: 0..=1,
            cost: 0..=1, admit: 0..=1, u64: X | Y, into: 0..=1, to_string: 0..=1, len: 0..=1,
        }
        moves { Ok(Result), Some(Option, 0..=1), Err({u8}), Move(['b' | 'a'; ..=3]), State, clone, cmp, Many({0..=5}) }
        start Ok (Some None) {} () Atom 0 {} 0 0 0 'a' 0 0 0 0 0 X 0 0 0;
        goal e._;
        Try {
            s._ (e._) e.state, if <Len e.state> == 20 = e.state;
            s._ e.state = e.state;
        }
        variant core {}
        variant renamed {}
        variant rules {}
        variant str {}
    }

    /// Names and sizes that clippy has opinions on, in public and in private.
    pub mod opinions {
        type OpinionsWay = WayUp | WayDown | WayOut;
        type HTTP = GET | POST;
        state {
            next: OpinionsWay, from_left: HTTP, as_is: 0..=1, to_mut: 0..=1, default: 0..=1, iter: 0..=1, not: 0..=1,
            foo: 0..=1, a: 0..=1, b: 0..=1, c: 0..=1, d: 0..=1, e: 0..=1, _unused: 0..=1, huge: {0..=0; ..=100_000},
        }
        moves { MoveUp, MoveDown, MoveFar({1..=1; ..=1000}), MoveAll(0..=1, 0..=1, 0..=1, 0..=1, 0..=1, 0..=1, 0..=1, 0..=1) }
        start WayUp GET 0^12 {};
        Try { s._ (e._) e.state = e.state; s._ e.state = e.state; }
        variant opinions {}
    }

    mod private_opinions {
        type Way = WayUp | WayDown | WayOut;
        type HTTP = GET | POST;
        state { next: Way, from_left: HTTP, is_up: 0..=1, to_do: 0..=1, foo: 0..=1 }
        moves { MoveUp, MoveDown, MoveFar({1..=1; ..=1000}) }
        start WayUp GET 0 0 0;
        Try { s._ (e._) e.state = e.state; s._ e.state = e.state; }
        variant private_opinions {}
    }

    /// Nothing here is used.
    mod unused {
        pub const N = 1;
        state { side: L | R }
        moves { Flip }
        start L;
        Try { Flip s._ = R; }
        variant inner {}
    }

    pub mod attributes {
        #[cfg(any())]
        variant absent {}
        #[cfg(not(any()))]
        variant present {}
        state { #[deprecated] #[must_use] old: 0..=1 }
        #[non_exhaustive]
        moves { #[deprecated = "gone"] Old }
        start 0;
        goal 1;
        Try { Old s._ = 1; }
    }

    #[cfg(any())]
    pub mod absent {
        state { x: 0..=1 }
        moves { Go }
        start 0;
        Try { e._ = 1; }
    }
}

/// The name is free, because the puzzle is configured out.
pub mod absent {}

macro_rules! counter {
    ($(#[$attribute:meta])* $visibility:vis $name:ident, $field:ident, $top:expr, $($step:ident = $by:literal),*) => {
        ::renamed::puzzle! {
            $(#[$attribute])*
            $visibility mod $name {
                pub const TOP = $top;
                state { $field: 0..=TOP, words: 0..=1 }
                moves { $($step),* }
                start 0 0;
                goal TOP 0;
                Try {
                    $($step s.n 0, if s.n + $by <= TOP = [s.n + $by] 0;)*
                    e._ = Imposs;
                }
            }
        }
    };
}

counter!(
    /// Written by a macro.
    pub by_macro, count, 2 + 3, One = 1, Two = 2
);

/// Puzzles inside a function.
#[must_use]
pub const fn local() -> u8 {
    counter!(inner, n, 3, Up = 1);
    inner::START.n() + by_macro::START.count()
}

const _: () = {
    ::core::assert!(::core::matches!(keywords::START.r#type(), keywords::Type::r#fn));
    ::core::assert!(keywords::r#mod::r#gen == 2 && attributes::present::GRAPH.len() == 2);
    ::core::assert!(::core::matches!(shadows::core::START.words(), shadows::core::Result::Ok));
};
