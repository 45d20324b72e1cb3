//! The search for the members of a bag that may match a pattern.
//!
//! A record's code is a number whose digits are its members. So the known members of `(Accept s.r s._ s.b)` give the
//! first code that can match, and the others a mask of those that follow: one shift and one `&` find them all.

use std::slice::from_ref;

use solver_model::rules::{Form, Sort, Term, TermKind, Type, Value};

use crate::lower::Lowerer;
use crate::lower::builder::bits::Bits;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Flow, Next};
use crate::lower::values::codes::{WithTerm, alternatives, code_type, digit_types};
use crate::lower::values::fit::Blame;
use crate::lower::values::items::{Coded, Item, Multiset, Run, Shape};
use crate::plan::Comparison::Lt;
use crate::plan::Operand::{self, Const};
use crate::plan::{Arithmetic, Opcode};

/// What a pattern tells of a member.
enum Template {
    Known(Item),
    /// Any value of this type, whose code counts so many times in the member's.
    Free(Type, u64),
    Record(Vec<Template>),
}

impl Template {
    /// The stride and the base of each digit that is free.
    fn free_digits(&self) -> Vec<(u64, u64)> {
        match self {
            Self::Known(_) => Vec::new(),
            Self::Free(ty, stride) => vec![(*stride, ty.count())],
            Self::Record(members) => members.iter().flat_map(Self::free_digits).collect(),
        }
    }
}

/// The codes of a counted multiset that are worth a look.
struct Window {
    first: Linear,
    len: u64,
    /// If they fit a word: a bit for each of them that may match and is there, and how to make its member.
    found: Option<(Operand, Template)>,
}

impl<'a> Lowerer<'a> {
    /// Tries each different member of a multiset that may match `pattern`, with the multiset that it leaves.
    pub(super) fn search_multiset(
        &mut self,
        multiset: &Multiset,
        pattern: &'a Term,
        then: &mut dyn FnMut(&mut Self, &Item, Multiset) -> End,
    ) -> End {
        let members = self.at_most(&multiset.len, multiset.most);
        if multiset.counted {
            let window = self.window(multiset, from_ref(pattern))?;
            let next: Next<'_, 'a> = &mut |this, from| this.next_in_window(multiset, &window, from);
            return self.search_members(pattern, (members.min(window.len), window.len), next, &mut |this, offset| {
                let rest = this.recounted(multiset, &(&window.first + &offset), &Linear::of(1), Arithmetic::Sub);
                let member = this.member_in_window(multiset, &window, &offset);
                then(this, &member, rest)
            });
        }
        let list = self.list(multiset);
        let next = &mut |this: &mut Self, from: Operand| {
            let place = Linear::from(from);
            this.require(&place, Lt, &multiset.len)?;
            let code = this.listed_code(&list, &place);
            let after = &place + &this.copies_of(multiset, &code);
            this.code.scope.narrow(&after, Bounds::new(0, multiset.lanes));
            Ok((place, after))
        };
        self.search_members(pattern, (members, multiset.lanes), next, &mut |this, place| {
            let (code, rest) = (this.listed_code(&list, &place), this.without_place(multiset, &list, &place)?);
            let member = this.term_of(code, &multiset.element);
            then(this, &member, rest)
        })
    }

    /// Tries each copy of each member of a multiset that may match `pattern`.
    pub(crate) fn each_member(&mut self, multiset: &Multiset, pattern: &'a [Term], then: WithTerm<'_, 'a>) -> End {
        if !multiset.counted {
            let list = self.list(multiset);
            self.code.scope.narrow(&multiset.len, Bounds::new(0, list.most));
            return self.each_index(&multiset.len, &mut |this, place| {
                let code = this.listed_code(&list, &place);
                let member = this.term_of(code, &multiset.element);
                then(this, &member)
            });
        }
        let window = self.window(multiset, pattern)?;
        let next: Next<'_, 'a> = &mut |this, from| this.next_in_window(multiset, &window, from);
        self.search(&Linear::default(), window.len, next, &mut |this, offset| {
            let member = this.member_in_window(multiset, &window, &offset);
            if multiset.width == 1 {
                return then(this, &member);
            }
            let copies = this.copies_of(multiset, &(&window.first + &offset));
            this.each_index(&copies, &mut |this, _| then(this, &member))
        })
    }

    /// The first member of a multiset that is known to have one.
    pub(crate) fn first_member(&mut self, multiset: &Multiset) -> Item {
        let code = if multiset.counted {
            self.next_code(multiset, &Linear::default())
        } else {
            let list = self.list(multiset);
            self.listed_code(&list, &Linear::default())
        };
        self.term_of(code, &multiset.element)
    }

    /// Fails if no value of the members' type can match.
    fn window(&mut self, multiset: &Multiset, pattern: &'a [Term]) -> Flow<Window> {
        let mut first = Linear::default();
        let template = match pattern {
            [term] => self.template(term, &multiset.element, 1, &mut first)?,
            _ => Template::Free(multiset.element.clone(), 1),
        };
        let digits = template.free_digits();
        let len = 1 + digits.iter().map(|(stride, base)| stride * (base - 1)).sum::<u64>();
        if multiset.width > 1 || len > 64 {
            return Ok(Window { first, len, found: None });
        }
        let spread =
            |mask: u64, &(stride, base): &(u64, u64)| (0..base).fold(0, |all, digit| all | mask << (digit * stride));
        self.code.scope.narrow(&first, Bounds::new(0, multiset.lanes - len));
        let there = Bits { size: Const(len), most: len, ..self.count_bits(multiset, &first) };
        let there = self.code.get(there);
        let found = self.code.and(there, Const(digits.iter().fold(1, spread)));
        Ok(Window { first, len, found: Some((found, template)) })
    }

    /// Adds to `first` what the known parts of `pattern` give to a code, in which that of `ty` counts `stride` times.
    fn template(&mut self, pattern: &'a Term, ty: &Type, stride: u64, first: &mut Linear) -> Flow<Template> {
        let known = match &pattern.kind {
            TermKind::Constant(values) if values.len() == 1 => Some(Item::from(&values[0])),
            TermKind::Variable(id) => self.bindings.value(*id).and_then(|items| match items {
                [term] if term.is_single() => Some(term.clone()),
                _ => None,
            }),
            TermKind::Formula(formula) => self.safe_number(formula).map(|number| Coded::number(number).into()),
            _ => None,
        };
        if let Some(term) = known {
            *first = &*first + &(&self.code_of(&term, ty, Blame::Fail)? * stride.into());
            return Ok(Template::Known(self.fit(&term, ty, Blame::Fail)?));
        }
        let free = Ok(Template::Free(ty.clone(), stride));
        let TermKind::Sequence(terms) = &pattern.kind else { return free };
        if let (Form::Union(_), Some(tag)) = (ty.form(), leading_atom(terms)) {
            let mut tagged = alternatives(ty).into_iter().filter(|(_, alternative)| may_begin_with(alternative, tag));
            let (Some((before, alternative)), None) = (tagged.next(), tagged.next()) else { return free };
            *first = first.plus(before * stride);
            return self.template(pattern, &alternative, stride, first);
        }
        let is_one = |term: &Term| match &term.kind {
            TermKind::Constant(values) => values.len() == 1,
            TermKind::Variable(id) => self.bindings.sort(*id) != Sort::Run,
            kind => {
                matches!(kind, TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::Formula(_) | TermKind::OneOf(..))
            }
        };
        let Some(types) = digit_types(ty) else { return free };
        let (placed, mut left) = (terms.iter().take_while(|term| is_one(term)).count(), ty.count());
        let member = |(place, member): (usize, &Type)| {
            left /= member.count();
            match terms[..placed].get(place) {
                Some(term) => self.template(term, member, stride * left, first),
                None => Ok(Template::Free(member.clone(), stride * left)),
            }
        };
        types.iter().enumerate().map(member).collect::<Flow<_>>().map(Template::Record)
    }

    /// The first offset in the window, from `from` on, at which there is a member; and the offset after that.
    fn next_in_window(&mut self, multiset: &Multiset, window: &Window, from: Operand) -> Flow<(Linear, Linear)> {
        let offset = match window.found {
            Some((found, _)) => {
                let later = self.code.shl(Const(u64::MAX), from);
                let later = self.code.and(found, later);
                self.code.op(Opcode::TrailingZeros, &[later], Bounds::new(0, 64)).into()
            }
            None => &self.next_code(multiset, &(&window.first + &from.into())) - &window.first,
        };
        self.require(&offset, Lt, &Linear::of(window.len))?;
        self.code.scope.narrow(&offset, Bounds::new(0, window.len - 1));
        Ok((offset.clone(), offset.plus(1)))
    }

    fn member_in_window(&mut self, multiset: &Multiset, window: &Window, offset: &Linear) -> Item {
        match &window.found {
            Some((_, template)) => self.filled(template, offset),
            None => self.term_of(&window.first + offset, &multiset.element),
        }
    }

    fn filled(&mut self, template: &Template, offset: &Linear) -> Item {
        match template {
            Template::Known(term) => term.clone(),
            Template::Free(ty, stride) => {
                let digit = self.digit(offset, *stride, ty.count());
                self.term_of(digit, ty)
            }
            Template::Record(members) => {
                Shape::Sequence(members.iter().map(|it| self.filled(it, offset)).collect()).into()
            }
        }
    }

    /// The codes of a listed multiset.
    pub(crate) fn list(&mut self, multiset: &Multiset) -> Run {
        let row = self.row(&code_type(&multiset.element), multiset.bits, multiset.len.clone(), multiset.lanes);
        Run { most: multiset.most.min(multiset.lanes), ..row.into() }
    }

    pub(crate) fn listed_code(&mut self, list: &Run, place: &Linear) -> Linear {
        let lane = self.lane(list, place);
        self.code.get(lane).into()
    }
}

/// The constant atom that a pattern begins with.
pub fn leading_atom(pattern: &[Term]) -> Option<&Value> {
    let TermKind::Constant(values) = &pattern.first()?.kind else { return None };
    values.first().filter(|value| value.atom().is_some())
}

/// Whether a value of `ty`, which is no union, may be a sequence that begins with `first`.
pub fn may_begin_with(ty: &Type, first: &Value) -> bool {
    !ty.is_bag() && ty.members().first().is_some_and(|member| member.holds(first))
}
