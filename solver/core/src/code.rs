//! A value's *code*: its place in the order of its type. Move order and the order of a bag follow from it.
//!
//! Alternatives go as they are listed, records member by member, and collections the shorter first and then element
//! by element. So in `{'a' | 'b' | 'c'}`, the codes 0 to 7 are `{} {"a"} {"b"} {"c"} {"ab"} {"ac"} {"bc"} {"abc"}`.

use crate::bits::{get, put};
use crate::codec::{Reader, Writer};
use crate::layout::{Form, Layout, MAX_CODED_WORDS};

/// Room to lay out one value of any type that has codes.
pub type Scratch = [u64; MAX_CODED_WORDS];

/// The code of the value that lies at bit `at`. Its type must have few enough values.
pub const fn encode(layout: Layout<'_>, words: &[u64], at: u64) -> u64 {
    match layout.node().form {
        Form::Atom(_) | Form::Union(_) => get(words, at, layout.node().bits),
        Form::Record(mut left) => {
            let (mut member, mut at, mut code) = (layout.first(), at, 0);
            while left > 0 {
                code = code * member.node().count + encode(member, words, at);
                (at, member, left) = (at + member.node().bits, member.next(), left - 1);
            }
            code
        }
        form => {
            let (collection, kinds) = (layout.collection(), layout.first().node().count);
            let (mut reader, mut len, mut code) = (Reader::new(collection, words, at), 0, 0);
            while reader.read().is_some() {
                code += if len < collection.min { 0 } else { arrangements(form, kinds, len) };
                len += 1;
            }
            let (mut reader, mut least) = (Reader::new(collection, words, at), 0);
            while let Some(read) = reader.read() {
                let element = if let Form::Sequence(..) = form { encode(layout.first(), words, read) } else { read };
                code += skipped(form, kinds, len, least, element);
                (least, len) = (least_after(form, element), len - 1);
            }
            code
        }
    }
}

/// Lays out the value that has `code`, over the zeros at bit `at`.
pub const fn decode(layout: Layout<'_>, mut code: u64, words: &mut [u64], at: u64) {
    match layout.node().form {
        Form::Atom(_) | Form::Union(_) => put(words, at, layout.node().bits, code),
        Form::Record(mut left) => {
            let (mut member, mut at, mut stride) = (layout.first(), at, layout.node().count);
            while left > 0 {
                stride /= member.node().count;
                decode(member, code / stride, words, at);
                (code, at, member, left) = (code % stride, at + member.node().bits, member.next(), left - 1);
            }
        }
        form => {
            let (collection, kinds) = (layout.collection(), layout.first().node().count);
            let (mut writer, mut len, mut least) = (Writer::new(collection, at), collection.min, 0);
            while code >= arrangements(form, kinds, len) {
                (code, len) = (code - arrangements(form, kinds, len), len + 1);
            }
            while len > 0 {
                let element = leading(form, kinds, len, least, code);
                code -= skipped(form, kinds, len, least, element);
                (least, len) = (least_after(form, element), len - 1);
                if !matches!(form, Form::Sequence(..)) {
                    let _fits = writer.insert(words, element);
                } else if let Ok(lane) = writer.lane() {
                    decode(layout.first(), element, words, lane);
                }
            }
            let _fits = writer.finish(words);
        }
    }
}

/// The value that has `code`, laid out in words of its own.
#[inline]
pub const fn decoded<const N: usize>(layout: Layout<'_>, code: u64) -> [u64; N] {
    let mut words = [0; N];
    decode(layout, code, &mut words, 0);
    words
}

/// The least code that may follow `element` in a collection.
const fn least_after(form: Form, element: u64) -> u64 {
    match form {
        Form::Set => element + 1,
        Form::Bag(..) => element,
        _ => 0,
    }
}

/// How many lists of `len` elements begin with a code from `least` up to `element`, but not with that.
const fn skipped(form: Form, kinds: u64, len: u64, least: u64, element: u64) -> u64 {
    match form {
        Form::Sequence(..) => element * arrangements(form, kinds, len - 1),
        _ => arrangements(form, kinds - least, len) - arrangements(form, kinds - element, len),
    }
}

/// The first element of the list that has `code`, among those of `len` elements from `least` on.
const fn leading(form: Form, kinds: u64, len: u64, least: u64, code: u64) -> u64 {
    let (mut low, mut high) = (least, if let Form::Set = form { kinds - len } else { kinds - 1 });
    while low < high {
        let middle = high - (high - low) / 2;
        (low, high) = if skipped(form, kinds, len, least, middle) <= code { (middle, high) } else { (low, middle - 1) };
    }
    low
}

/// How many collections of this form have `len` elements, out of so many kinds; `u64::MAX` if there are more.
const fn arrangements(form: Form, kinds: u64, len: u64) -> u64 {
    let places = match form {
        Form::Bag(..) => kinds as u128 + len as u128 - 1,
        Form::Set => kinds as u128,
        _ => return kinds.saturating_pow(if len < 64 { len as u32 } else { 64 }),
    };
    let chosen = if 2 * (len as u128) < places { len as u128 } else { places - len as u128 };
    let (mut ways, mut taken) = (1u128, 0);
    while taken < chosen {
        ways = ways.saturating_mul(places - taken) / (taken + 1);
        if ways >= u64::MAX as u128 {
            return u64::MAX;
        }
        taken += 1;
    }
    ways as u64
}

/// How many collections of this form there are over so many kinds of element; `u64::MAX` if there are more.
pub(crate) fn count_collections(form: Form, kinds: u64) -> u64 {
    match form {
        Form::Sequence(min, max) | Form::Bag(min, max) if kinds == 1 => u64::from(max - min) + 1,
        Form::Sequence(min, max) => {
            (min..=max).take(65).fold(0, |count, len| arrangements(form, kinds, len.into()).saturating_add(count))
        }
        Form::Bag(min, max) if min == max => arrangements(form, kinds, max.into()),
        Form::Bag(min, max) => {
            // Bags of up to `len` elements are as many as bags of exactly `len` over one more kind.
            let up_to = |len: u32| arrangements(form, kinds.saturating_add(1), len.into());
            Some(up_to(max))
                .filter(|&all| all < u64::MAX)
                .map_or(u64::MAX, |all| all - min.checked_sub(1).map_or(0, up_to))
        }
        _ => arrangements(Form::Sequence(0, 0), 2, kinds),
    }
}
