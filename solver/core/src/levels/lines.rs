//! What one line of a level file is, as far as it shows by itself.
//!
//! People put titles right beside their boards, and mistype rows, so the two must be told apart by their looks. To take
//! a row for a title would change a level unseen, whereas a title that is taken for a row gives an error that a `;`
//! mends. So a line that touches a board is a title only if it looks like one.

use super::BoardType;

const BYTE_ORDER_MARK: char = '\u{feff}';
const COMMENT_MARKS: [&str; 3] = [";", "//", "::"];
/// The fields of a collection that never name a level.
const DETAILS: [&str; 6] = ["author", "comment", "comment-end", "copyright", "date", "solution"];

/// Lines that end in LF, CRLF or CR.
#[derive(Clone, Debug)]
pub(super) struct Lines<'a> {
    pub rest: &'a str,
    /// How many have been given.
    pub taken: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, end) = self.rest.split_at(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
        self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
        self.taken = self.taken.saturating_add(1);
        // Files that were joined have a mark at each seam.
        Some(line.trim_start_matches(BYTE_ORDER_MARK))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Blank,
    Comment,
    /// Surely no row: `Level 12`, `Author: me`, `'A name'`, a solution.
    Text,
    /// A title, unless it is just as wide as a row that it touches: `12`, `easy`.
    Label,
    /// A mistyped row, if it touches one: `,,.`, `oo.o`.
    Unclear,
    /// All or most of it is squares.
    Row,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line<'a> {
    /// Without trailing blanks, unless it is all blanks.
    pub text: &'a str,
    pub kind: Kind,
    /// How many squares it would have as a row.
    pub width: usize,
}

impl<'a> Line<'a> {
    pub fn new(ty: BoardType<'_>, whole: &'a str) -> Self {
        let (text, words) = (whole.trim_end(), whole.trim());
        let line = |kind, row: &str| Self { text, kind, width: row.chars().count() };
        if words.is_empty() {
            return Self { text: whole, ..line(Kind::Blank, whole) };
        }
        if COMMENT_MARKS.iter().any(|mark| words.starts_with(mark) && !ty.holds_all(mark)) {
            return line(Kind::Comment, text);
        }
        let (marks, squares) = (count(words, &|it| !it.is_whitespace()), ty.count_squares(words));
        if squares < marks && (field(words).is_some() || is_quoted(ty, words)) {
            return line(Kind::Text, text);
        }
        if squares > marks / 2 || is_run_length(ty, words) {
            return line(Kind::Row, text);
        }
        // A row may have a remark after it, but `*** Level 1 ***` is none.
        let is_comment = |token: &str| COMMENT_MARKS.iter().any(|mark| token.starts_with(mark));
        let is_remark = |token: &&str| is_comment(token) || is_capitalised(token) || look(ty, token) != Kind::Unclear;
        let remark = words.split_whitespace().filter(|token| !ty.holds_all(token)).find(is_remark).unwrap_or(words);
        let row = text[..remark.as_ptr().addr() - text.as_ptr().addr()].trim_end();
        let (is_framed, lead) = (words.chars().next() == words.chars().next_back(), ty.count_squares(row));
        if !row.is_empty() && is_comment(remark) {
            return line(Kind::Row, row);
        }
        if lead > 2 && !is_framed {
            let is_ornament = row.trim_matches(row.chars().next_back().unwrap_or_default()).trim().is_empty();
            return line(if is_ornament || row.contains(char::is_alphabetic) { Kind::Unclear } else { Kind::Row }, row);
        }
        match look(ty, words) {
            Kind::Text if !row.is_empty() && !is_framed => line(Kind::Label, row),
            Kind::Unclear if words.starts_with(|it| ty.holds(it) && !is_letter_or_digit(it)) => line(Kind::Row, text),
            kind => line(kind, text),
        }
    }

    /// Whether it is one character over and over, as under a heading.
    pub fn is_rule(&self) -> bool {
        self.width > 2 && ['-', '=', '_'].iter().any(|&mark| self.words().trim_start_matches(mark).is_empty())
    }

    /// What it says, without a comment's mark.
    pub fn words(&self) -> &'a str {
        let text = self.text.trim();
        match text.chars().next().filter(|_| self.kind == Kind::Comment) {
            Some(':') => text.trim_matches(':').trim(),
            Some(mark) => text.trim_start_matches(mark).trim(),
            None => text,
        }
    }

    /// What follows its `Title:`.
    pub fn stated_title(&self) -> Option<&'a str> {
        field(self.words()).filter(|(key, _)| key.eq_ignore_ascii_case("title")).map(|(_, title)| title)
    }

    /// The title that it gives to a board below it.
    pub fn title(&self) -> Option<&'a str> {
        let words = self.words();
        let is_detail = field(words).is_some_and(|(key, _)| DETAILS.iter().any(|it| key.eq_ignore_ascii_case(it)));
        let is_title = !is_detail && words.contains(is_letter_or_digit) && !(is_solution(words) && words.len() > 4);
        self.stated_title().or(is_title.then_some(words))
    }

    /// The number of a heading such as `12` or `Level 12`.
    pub fn heading_number(&self) -> Option<usize> {
        let digits = ["Level ", "LEVEL ", "level "].iter().find_map(|word| self.text.strip_prefix(word));
        Some(digits.unwrap_or(self.text)).filter(|it| it.len() < 5 && !it.starts_with('+'))?.parse().ok()
    }
}

/// What a line is that has few squares, or none.
fn look(ty: BoardType<'_>, text: &str) -> Kind {
    let first = text.chars().next().unwrap_or_default();
    let (letters, mut words) = (count(text, &is_letter), text.split_whitespace().filter_map(word));
    let odd_squares = count(text, &|it| ty.holds(it) && !it.is_whitespace() && !it.is_alphanumeric() && it != '-');
    let has_blank = text.contains(char::is_whitespace);
    if is_solution(text) {
        return if text.trim_start_matches(first).is_empty() && first.is_lowercase() {
            Kind::Label
        } else {
            Kind::Text
        };
    }
    let ends_in_number = text.split_whitespace().next_back().is_some_and(is_number);
    if words.clone().any(is_capitalised) || first.is_uppercase() && has_blank && ends_in_number {
        return if has_blank || odd_squares == 0 { Kind::Text } else { Kind::Label };
    }
    if words.next().is_some() && letters > 3 * odd_squares {
        return if has_blank { Kind::Text } else { Kind::Label };
    }
    let is_short = text.chars().count() < 3 || text.contains('I') && text.trim_matches(['I', 'V', 'X']).is_empty();
    let is_initial = is_short && is_letter(first) && !first.is_lowercase() && ty.count_squares(text) == 0;
    if is_initial || is_number(text) { Kind::Label } else { Kind::Unclear }
}

fn is_capitalised(word: &str) -> bool {
    word.strip_prefix(char::is_uppercase).is_some_and(|rest| rest.starts_with(char::is_lowercase))
}

/// `token` without its punctuation, if it is a word with three different letters.
fn word(token: &str) -> Option<&str> {
    let word = token.trim_start_matches(['(', '[', '"', '\'', '*', '<']).trim_end_matches(|it| !is_letter_or_digit(it));
    let is_new = |&(at, it): &(usize, char)| it == char::REPLACEMENT_CHARACTER || !word[..at].contains(it);
    let mut letters = word.char_indices().take(40).filter(|&(_, it)| is_letter(it)).filter(is_new);
    (word.starts_with(is_letter_or_digit) && !word.contains('#') && letters.nth(2).is_some()).then_some(word)
}

/// Whether `text` is like `12`, `#12`, `12.`, `1-2` or `L12`.
fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(|it: char| "#([".contains(it) || it.is_uppercase()).unwrap_or(text).trim_start();
    let digits = digits.strip_suffix(['.', ')', ']', ':']).unwrap_or(digits);
    let is_whole = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    digits.split(['.', '-', '/']).all(is_whole) && (digits == "0" || digits.contains(|it| ('1'..='9').contains(&it)))
}

/// Whether `text` is a list of moves in the usual letters, which may be run-length encoded.
fn is_solution(text: &str) -> bool {
    text.contains(char::is_alphabetic) && text.chars().all(|it| "lurdLURD()".contains(it) || it.is_ascii_digit())
}

fn is_quoted(ty: BoardType<'_>, text: &str) -> bool {
    let is_in = |mark| text.starts_with(mark) && text.ends_with(mark) && !ty.holds(mark);
    (is_in('\'') || is_in('"')) && text.contains(is_letter_or_digit)
}

/// The two sides of a line such as `Author: me`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let is_key = key.len() > 3 && key.starts_with(is_letter) && key.chars().all(|it| is_letter(it) || it == '-');
    (is_key && word(key).is_some()).then(|| (key, value.trim()))
}

/// Whether `text` has counts before its squares, or `|` between its rows, as some Sokoban programs write.
pub(super) fn is_run_length(ty: BoardType<'_>, text: &str) -> bool {
    let is_square = |it: char| ty.holds(it) && !it.is_whitespace();
    let is_count = |it: char| it.is_ascii_digit() && !ty.holds(it);
    let is_code = |(a, b): (char, char)| is_count(a) && is_square(b) || is_square(a) && b == '|' && !ty.holds(b);
    text.chars().all(|it| ty.holds(it) || it.is_ascii_digit() || "|()pPbB".contains(it))
        && text.chars().zip(text.chars().skip(1)).any(is_code)
        && !text.ends_with(is_count)
        && !is_number(text)
}

/// A title may be in another encoding, whose letters have been replaced.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

fn is_letter_or_digit(character: char) -> bool {
    is_letter(character) || character.is_numeric()
}

pub(super) fn count(text: &str, test: &dyn Fn(char) -> bool) -> usize {
    text.chars().filter(|&it| test(it)).count()
}
