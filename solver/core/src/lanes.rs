//! Rows of codes, each in a *lane* of the same width, worked on a word at a time.
//!
//! Compiled rules call these with a constant width, so that each folds to a few instructions.

use crate::bits::{get, mask, shl, shr};

/// For each width, a word with 1 in every whole lane.
pub const ONES: &[u64] = &{
    let mut ones = [0; 65];
    let mut width = 1;
    while width <= 64 {
        ones[width as usize] = mask(64 / width * width) / mask(width);
        width += 1;
    }
    ones
};

/// The top bit of each lane that holds `code`.
#[inline(always)]
const fn holding(word: u64, width: u64, code: u64) -> u64 {
    let ones = ONES[width as usize];
    let tops = ones << (width - 1);
    let (rest, differences) = (tops - ones, word ^ code.wrapping_mul(ones));
    !(((differences & rest) + rest) | differences) & tops
}

/// The first lane from `from` on that holds `code`, or one past the whole lanes. The code must fit a lane.
#[inline]
pub const fn find(word: u64, width: u64, code: u64, from: u64) -> u64 {
    (holding(word, width, code) & shl(u64::MAX, from.wrapping_mul(width))).trailing_zeros() as u64 / width
}

/// [`find`] in a row of `len` lanes that begins at bit `at`; `len` if there is none.
#[inline]
pub const fn find_in(words: &[u64], at: u64, width: u64, code: u64, mut from: u64, len: u64) -> u64 {
    while from < len {
        let found = holding(get(words, at + from * width, 64), width, code);
        if found != 0 {
            let lane = from + found.trailing_zeros() as u64 / width;
            return if lane < len { lane } else { len };
        }
        from += 64 / width;
    }
    len
}

/// How many of the first `len` lanes hold `code`.
#[inline]
pub const fn count(word: u64, width: u64, code: u64, len: u64) -> u64 {
    if code > mask(width) {
        0
    } else {
        (holding(word, width, code) & mask(len.wrapping_mul(width))).count_ones() as u64
    }
}

/// [`count`] in a row that begins at bit `at`.
#[inline]
pub const fn count_in(words: &[u64], at: u64, width: u64, code: u64, len: u64) -> u64 {
    if width == 1 && code == 1 {
        return ones_in(words, at, len);
    }
    let (mut done, mut found) = (0, 0);
    while done < len {
        found += count(get(words, at + done * width, 64), width, code, len - done);
        done += 64 / width;
    }
    found
}

/// How many of the `len` bits from bit `at` on are set. Most words of a large set are empty.
#[inline]
const fn ones_in(words: &[u64], at: u64, len: u64) -> u64 {
    let (mut place, last) = ((at / 64) as usize, ((at + len) / 64) as usize);
    let (mut wanted, mut found) = (u64::MAX << (at % 64), 0);
    while place <= last && place < words.len() {
        if place == last {
            wanted &= !(u64::MAX << ((at + len) % 64));
        }
        if words[place] != 0 {
            found += (words[place] & wanted).count_ones() as u64;
        }
        (place, wanted) = (place + 1, u64::MAX);
    }
    found
}

/// How many of the first `len` lanes hold less than `code`.
#[inline]
pub const fn rank(words: &[u64], width: u64, code: u64, len: u64) -> u64 {
    let (mut lane, mut less) = (0, 0);
    while lane < len {
        less += ((get(words, lane * width, width) as i64) < code as i64) as u64;
        lane += 1;
    }
    less
}

/// The sum of all lanes.
#[inline]
pub const fn total(words: &[u64], width: u64) -> u64 {
    let (mut at, mut sum) = (0, 0);
    while at < words.len() as u64 * 64 {
        let word = get(words, at, 64);
        let mut bit = 0;
        while bit < width {
            sum += ((word & ONES[width as usize] << bit).count_ones() as u64) << bit;
            bit += 1;
        }
        at += 64 / width * width;
    }
    sum
}

/// The first `len` lanes, last first.
#[inline]
pub const fn reverse(word: u64, width: u64, len: u64) -> u64 {
    const fn swap(word: u64, by: u64, low: u64) -> u64 {
        (word & low) << by | word >> by & low
    }
    let mirrored = match width {
        1 => word.reverse_bits(),
        2 => swap(word.reverse_bits(), 1, ONES[2]),
        4 => swap(word.swap_bytes(), 4, ONES[8] * 15),
        8 => word.swap_bytes(),
        _ => {
            let (mut lane, mut reversed) = (0, 0);
            while lane < len {
                reversed = shl(reversed, width) | shr(word, lane * width) & mask(width);
                lane += 1;
            }
            return reversed;
        }
    };
    shr(mirrored, 64 - len * width)
}
