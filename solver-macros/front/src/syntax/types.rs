//! Types and signatures.

use solver_model::diagnostic::Diagnostic;
use solver_model::span::Span;
use solver_model::tokens::{Bracket, TokenKind};

use super::{Length, Parser, Signature, Slots, Type, TypeKind};

const UNION_HELP: &str = "`|` parts the atoms of a type, as in `type Side = L | R;`";
const RECORD_HELP: &str = "commas part the members of a record's type, as in `(Side, 0..=9)`";

impl Parser<'_> {
    /// `(slots) -> slots`.
    pub(super) fn signature(&mut self) -> Option<Signature> {
        let first = self.at;
        self.join();
        let arguments = self.inside(Self::slots)?;
        if !self.eat("->") {
            return self.expected_with("`->`", |error| error.help("say what the function gives: `-> T | F`, say"));
        }
        let results = self.slots()?;
        Some(Signature::Given { span: self.since(first), arguments, results })
    }

    /// Types between commas, up to the end of a bracket or a function's body.
    pub(super) fn slots(&mut self) -> Option<Slots> {
        let mut slots = Slots::default();
        while !self.at_end() && !self.is_body() {
            if slots.repeats {
                let error = Diagnostic::error(self.here(), "only the last slot may have a `*`");
                return self.fail(error.help("put the earlier one in a sequence: `[T]` for `T*`"));
            }
            if self.keyword(0).is_some() && self.is_at(1, ":") {
                let error = Diagnostic::error(self.here(), "arguments have no names, only types");
                return self.fail(error.help(format!("remove `{}:`", self.text(self.here()))));
            }
            slots.types.push(self.ty()?);
            if self.is("*") {
                self.join();
                slots.repeats = self.eat("*");
            }
            if !self.eat(",") && !self.at_end() && !self.is_body() {
                return self.expected(if self.end == self.items_end { "`,` or `{`" } else { "`,` or `)`" });
            }
        }
        Some(slots)
    }

    /// Whether the next braces hold a function's sentences, and not a bag type among its results.
    pub(super) fn is_body(&mut self) -> bool {
        self.end == self.items_end
            && self.bracket(0) == Some(Bracket::Curly)
            && self.peeking(|parser| {
                parser.skip();
                !(parser.is(",") || parser.is("*") || parser.bracket(0) == Some(Bracket::Curly))
            })
    }

    /// The right side of `type`.
    pub(super) fn named_type(&mut self) -> Option<Type> {
        let ty = self.ty()?;
        if self.bracket(0) == Some(Bracket::Curly)
            && self.keyword(1).is_some()
            && self.is_at(2, ":")
            && !self.is_at(2, "::")
        {
            return self.inside(Self::refuse_named_member).and(None);
        }
        let goes_on = self.is(",") || self.kind().is_some_and(|kind| !matches!(kind, TokenKind::Punctuation(_)));
        if goes_on && !matches!(ty.kind, TypeKind::Sequence(..) | TypeKind::Bag(..)) && !self.starts_item() {
            return self.expected_with("`|` or `;`", |error| error.help(UNION_HELP));
        }
        Some(ty)
    }

    pub(super) fn ty(&mut self) -> Option<Type> {
        let ty = self.union(true)?;
        if self.is("<") {
            let help = "a sequence is `[T; ..=N]`, a bag is `{T; ..=N}` and a set is `{T}`";
            let help = if ty.name() == Some("Option") { "write a union: `None | (Some, T)`" } else { help };
            return self.fail(Diagnostic::error(ty.span, "types take no parameters").help(help));
        }
        Some(ty)
    }

    fn union(&mut self, is_outermost: bool) -> Option<Type> {
        let (first, has_leading_bar) = (self.at, self.eat("|"));
        let mut alternatives = Vec::new();
        loop {
            match self.alternative(is_outermost && self.at == first)? {
                Type { kind: TypeKind::Union(inner), .. } => alternatives.extend(inner),
                ty => alternatives.push(ty),
            }
            if self.is("||") {
                let error = Diagnostic::error(self.here(), "expected `|`, found `||`");
                return self.fail(error.help("one `|` parts the alternatives of a type"));
            }
            if !self.eat("|") {
                break;
            }
        }
        match &alternatives[..] {
            [only] if !(has_leading_bar && matches!(only.kind, TypeKind::Record(_))) => alternatives.pop(),
            _ => Some(Type { span: self.since(first), kind: TypeKind::Union(alternatives) }),
        }
    }

    fn alternative(&mut self, is_outermost: bool) -> Option<Type> {
        let first = self.at;
        let kind = match self.bracket(0) {
            Some(Bracket::Square) if self.is_sequence(is_outermost) => self.collection(TypeKind::Sequence)?,
            Some(Bracket::Curly) => self.collection(TypeKind::Bag)?,
            Some(Bracket::Round) if self.holds(Self::is_part_of_type) => self.inside(Self::parenthesised)?,
            _ if self.at_end() || self.is(";") || self.is(",") || self.is("..") => {
                return self.expected_with("a type", |error| error.help("such as `L | R`, `0..=9` or `[0..=9; 3]`"));
            }
            _ => {
                self.refuse_foreign_record()?;
                let low = self.bound()?;
                if self.is("..") { TypeKind::Range(low, self.range_end()?) } else { TypeKind::One(low) }
            }
        };
        Some(Type { span: self.since(first), kind })
    }

    /// Whether the next token shows that its brackets hold a type, and not a number.
    fn is_part_of_type(&self) -> bool {
        self.is(",") || self.is(";") || self.is("|") || self.is("..=") || self.is("..") && self.keyword(2).is_none()
    }

    /// Whether the next brackets are a sequence type, and not a number, as in `[-1]..=1`.
    fn is_sequence(&mut self, is_outermost: bool) -> bool {
        self.holds(Self::is_part_of_type)
            || self.peeking(|parser| {
                let (first, is_name) = (parser.at, parser.keyword(1).is_some());
                parser.skip();
                let is_bound = parser.is("..") || parser.is("|") || parser.tokens[first - 1].text == "|";
                !is_bound && (is_outermost || is_name && parser.at == first + 3 && parser.operator().is_none())
            })
    }

    /// A record, or one type.
    fn parenthesised(&mut self) -> Option<TypeKind> {
        let (open, mut members) = (self.at - 1, Vec::new());
        while !self.at_end() {
            self.refuse_named_member()?;
            members.push(self.union(false)?);
            if !self.at_end() && !self.eat(",") {
                return self.expected_with("`,` or `)`", |error| error.help(RECORD_HELP));
            }
        }
        if members.len() > 1 {
            return Some(TypeKind::Record(members));
        }
        if self.tokens[self.at - 1].text == "," {
            let error = Diagnostic::error(Span::token(open).to(self.here()), "a record has two members or more");
            return self.fail(error.help("write the one type with no parentheses and no comma"));
        }
        members.pop().map(|only| only.kind)
    }

    fn refuse_named_member(&mut self) -> Option<()> {
        if self.keyword(0).is_none() || !self.is_at(1, ":") || self.is_at(1, "::") {
            return Some(());
        }
        let error = Diagnostic::error(self.here(), "a record's members have no names, only types");
        self.fail(error.help("write `(A, B)` or, in a union, `(Tag, A, B)`"))
    }

    /// Refuses `Ready(Rm)` and `(Ready Rm)`.
    fn refuse_foreign_record(&mut self) -> Option<()> {
        let first = self.at;
        if self.bracket(0) == Some(Bracket::Round) && self.keyword(1).is_some() && self.keyword(2).is_some() {
            self.skip();
            let error = Diagnostic::error(self.since(first), "commas part the members of a record's type");
            return self.fail(error.help(format!("write `{}`", self.text(self.since(first)).replace(' ', ", "))));
        }
        if self.keyword(0).is_none() || self.bracket(1) != Some(Bracket::Round) || self.starts_signature() {
            return Some(());
        }
        let tag = self.text(self.here());
        self.at += 1;
        self.skip();
        let members = self.text(self.since(first + 2));
        let spelling = if members == ")" { tag } else { format!("({tag}, {members}") };
        let error = Diagnostic::error(self.since(first), "a record has its tag inside the parentheses");
        self.fail(error.help(format!("write `{spelling}`")))
    }

    /// A sequence, bag or set type.
    fn collection(&mut self, kind: fn(Box<Type>, Option<Length>) -> TypeKind) -> Option<TypeKind> {
        self.inside(|parser| {
            parser.refuse_named_member()?;
            let element = Box::new(parser.union(false)?);
            if parser.at_end() {
                return Some(kind(element, None));
            }
            if !parser.eat(";") {
                let length = "a length follows `;`, as in `[T; 3]` or `{T; ..=3}`";
                return parser.expected_with("`|` or `;`", |error| error.help(UNION_HELP).help(length));
            }
            let min = if parser.is("..") { None } else { Some(parser.bound()?) };
            let length = match min {
                Some(length) if !parser.is("..") => Length::Exactly(length),
                _ => Length::Between(min, parser.range_end()?),
            };
            Some(kind(element, Some(length)))
        })
    }
}
