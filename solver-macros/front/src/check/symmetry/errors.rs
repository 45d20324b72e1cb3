//! The ways in which rules tell the values of a symmetric type apart, and their words.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Symmetric;
use solver_model::span::Span;

use super::Prover;
use super::shapes::{Count, Item};

/// Why two values do not [agree](super::shapes::agree). A span is missing where a declared place stands.
pub enum Clash {
    /// A value of a symmetric type meets another number; the first span is the former's.
    Number(Symmetric, Option<Span>, Option<Span>),
    /// Values of two symmetric types meet.
    Types(Symmetric, Symmetric, Option<Span>),
    /// Terms that a permutation moves meet terms that it does not, or moves in another way.
    Order(Item, Option<Span>),
}

impl Clash {
    /// Blames `bracket` if nothing inside it can be blamed.
    pub fn within(self, bracket: Option<Span>) -> Self {
        match self {
            Self::Order(item, other) => Self::Order(item, other.or(bracket)),
            clash => clash,
        }
    }
}

/// Whether `item`, which lies at `own`, is a run of terms in its own right, and not the elements of a `[T; Node]`.
fn is_loop(item: &Item, own: Span, other: Option<Span>) -> bool {
    item.count == Count::Unordered || other.is_some_and(|bracket| bracket != own && bracket.contains(own))
}

impl Prover<'_> {
    /// The error for the tokens at `span`, which do as `fact` says. In it and in `help`, `$` stands for the type.
    pub(super) fn refuse(&self, span: Span, symmetric: Option<Symmetric>, fact: &str, help: &str) -> Diagnostic {
        let name = symmetric.as_ref().or(self.looped.as_ref()).unwrap_or(self.first_type).name.clone();
        let (text, fact) = (self.text(span), fact.replace('$', &name));
        Diagnostic::error(span, format!("`{name}` is `symmetric`, but `{text}` {fact}"))
            .help(help.replace('$', &name))
            .help(format!("if the rules are meant to tell its values apart, remove `symmetric` from `{name}`"))
    }

    /// The error for `clash`, which arose in the tokens at `span`.
    pub(super) fn explain(&self, clash: Clash, span: Span) -> Diagnostic {
        match clash {
            Clash::Number(symmetric, _, Some(number)) => self.refuse(
                number,
                Some(symmetric),
                "puts another number where a `$` belongs",
                "take a `$` from a move, from the state or from a loop over `$`; one that is special can be kept in a field",
            ),
            Clash::Number(symmetric, node, None) => self.refuse(
                node.unwrap_or(span),
                Some(symmetric),
                "puts a `$` where a plain number is declared",
                "declare that place with `$`",
            ),
            Clash::Types(first, second, at) => {
                let fact = format!("mixes it with `{}`, whose values are permuted by themselves", second.name);
                self.refuse(at.unwrap_or(span), Some(first), &fact, "use one type in both places")
            }
            Clash::Order(item, other) if item.span.is_some_and(|own| is_loop(&item, own, other)) => self.order_shows(&item, span),
            Clash::Order(item, other) if item.span.is_some() && other == item.span => self.refuse(
                other.unwrap_or(span),
                item.symmetric(),
                "puts a `[T; $]` where another sequence is declared",
                "declare that place as `[T; $]`",
            ),
            Clash::Order(item, other) => self.refuse(
                other.unwrap_or(span),
                item.symmetric(),
                "stands for a `[T; $]`, and may treat its positions differently",
                "build it from copies, as in `(x^N)`, or with `([for s.i in $ => …])`",
            ),
        }
    }

    pub(super) fn order_shows(&self, item: &Item, span: Span) -> Diagnostic {
        self.refuse(
            item.span.unwrap_or(span),
            item.symmetric(),
            "goes in the order of its values, and that order shows",
            "put these terms in a bag, or give them to `in`, `Len`, `Count`, `Sum`, `Min` or `Max`",
        )
    }

    pub(super) fn first_match(&self, span: Span, symmetric: Option<Symmetric>) -> Diagnostic {
        self.refuse(
            span,
            symmetric,
            "takes the first match, in the order of its values",
            "make the choice an argument of the move, or try them all with `for`, `any` or `all`",
        )
    }
}
