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
const QUOTES: [char; 9] = ['\'', '"', '‘', '’', '“', '”', '„', '«', '»'];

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
        if squares < marks
            && (field(words).is_some()
                || is_copyright(words)
                || words.contains("://")
                || is_quoted(ty, words) && words.split(' ').any(is_word))
        {
            return line(Kind::Text, text);
        }
        if squares > marks / 2 || is_run_length(ty, words) {
            return line(Kind::Row, text);
        }
        // A row may have a remark after it, but `*** Level 1 ***` is none.
        let is_comment = |token: &str| token.starts_with(';') || token.starts_with("//");
        let remark = words.split_whitespace().find(|it| !ty.holds_all(it) && (is_comment(it) || is_word(it)));
        let row = remark.map_or("", |remark| text[..remark.as_ptr().addr() - text.as_ptr().addr()].trim_end());
        let is_framed = words.starts_with(|it| words.ends_with(it) && !is_letter(it));
        if !row.is_empty() && !is_framed {
            let is_ornament = row.trim_matches(row.chars().next_back().unwrap_or_default()).trim().is_empty();
            let kind = match (look(ty, row.trim()), ty.count_squares(row)) {
                (Kind::Unclear, 1..) if remark.is_some_and(is_comment) => Kind::Row,
                (Kind::Unclear, 3..) if !is_ornament && ty.holds_all(row) && !row.contains(is_letter) => Kind::Row,
                // `(c) Someone`, `2nd level`.
                (Kind::Unclear, 0 | 1)
                    if row.trim().len() < 4 || row.starts_with(|it| ('1'..='9').contains(&it)) && row.len() < 6 =>
                {
                    Kind::Label
                }
                (kind, _) => kind,
            };
            return line(kind, row);
        }
        let begins_row = words.starts_with(|it| ty.holds(it) && !is_letter_or_digit(it)) && !words.contains(' ');
        // Letters and digits are no sign of a title where they are squares.
        let is_spelt_as_row = is_digits(words) && ty.holds_digit()
            || 2 * count(words, &|it| it.is_alphanumeric() && ty.holds(it)) >= marks
                && words.chars().all(char::is_alphanumeric)
                && !is_word(words);
        match look(ty, words) {
            _ if is_spelt_as_row => line(Kind::Unclear, text),
            // It may be the only row of its board.
            Kind::Unclear if begins_row && !is_word(words.trim_start_matches(|it| ty.holds(it))) => {
                line(Kind::Row, text)
            }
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

    /// Whether it is like `Author: me`, `Solution/Moves` or `(c) 2001`.
    pub fn is_detail(&self) -> bool {
        let key = self.words().split(|it: char| ":/(©".contains(it) || it.is_numeric()).next().unwrap_or_default();
        DETAILS.iter().any(|it| key.trim_end().eq_ignore_ascii_case(it)) || is_copyright(self.words())
    }

    /// The title that it gives to a board below it.
    pub fn title(&self) -> Option<&'a str> {
        let words = self.words();
        let is_title =
            !self.is_detail() && words.contains(is_letter_or_digit) && !(is_solution(words) && words.len() > 4);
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
    let (first, letters) = (text.chars().next().unwrap_or_default(), count(text, &is_letter));
    if is_solution(text) {
        let is_one_letter = text.trim_start_matches(first).is_empty() && first.is_lowercase();
        return if is_one_letter { Kind::Label } else { Kind::Text };
    }
    let odd_squares = count(text, &|it| ty.holds(it) && !it.is_whitespace() && !it.is_alphanumeric() && it != '-');
    let (mut words, has_blank) = (text.split_whitespace().filter(|it| is_word(it)), text.contains(char::is_whitespace));
    let is_name = |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    let is_spelt = |name: &str| name.trim_end_matches(|it: char| it == '.' || it.is_numeric()).chars().all(is_letter);
    // `Hello`, `the long way`, `No. 5`.
    if words.clone().any(is_name) && (has_blank || odd_squares == 0) && letters > odd_squares / 2
        || words.clone().next().is_some() && has_blank && letters > 3 * odd_squares
        || text.split_once(' ').is_some_and(|(name, number)| is_name(name) && is_spelt(name) && is_number(number))
    {
        return Kind::Text;
    }
    // `II`, `by me`, `Lv.3`, `'Go'`, `easy`, `12`.
    let is_short = text.chars().count() < 3 || text.contains('I') && text.trim_matches(['I', 'V', 'X']).is_empty();
    let is_initial = is_short && is_letter(first) && !first.is_lowercase();
    let is_phrase = has_three_letters(text) && text.split(' ').all(is_spelt);
    let stops = [' ', '.', '-', '!'];
    let is_plain = text.contains(stops) && text.chars().all(|it| it.is_alphanumeric() || stops.contains(&it));
    let is_abbreviation = first.is_uppercase() && odd_squares < 2 && is_plain && {
        text[first.len_utf8()..].starts_with(char::is_lowercase) && text.len() < 6 || text.ends_with(char::is_numeric)
    };
    let is_label = is_abbreviation || odd_squares == 0 && (is_initial || is_phrase || is_quoted(ty, text));
    if is_label || words.next().is_some() && letters > 2 * odd_squares || is_number(text) {
        Kind::Label
    } else {
        Kind::Unclear
    }
}

/// Whether `token` is spelt as words are, apart from any punctuation around it and a number after it.
fn is_word(token: &str) -> bool {
    let word = token.trim_start_matches(|it| "([*<".contains(it) || QUOTES.contains(&it));
    let word = word.trim_end_matches(|it: char| it.is_numeric() || ".,:;!?)]*>".contains(it) || QUOTES.contains(&it));
    let is_even = |part: &str| {
        let rest = part.strip_prefix(is_letter).unwrap_or("-");
        rest.chars().all(is_letter)
            && !(rest.contains(char::is_lowercase) && rest.contains(char::is_uppercase))
            && (part.starts_with(char::is_uppercase) || !rest.contains(char::is_uppercase))
    };
    let has_vowel = !word.is_ascii() || word.contains(|it: char| "aeiouy".contains(it.to_ascii_lowercase()));
    let parts = || word.split(['-', '_', '/', '\'', '’']).filter(|it| !it.is_empty() && !is_number(it));
    word.starts_with(is_letter) && has_vowel && has_three_letters(word) && parts().all(is_even)
}

/// Whether `text` has three different letters, which a row that is mistyped in one or two ways has not.
fn has_three_letters(text: &str) -> bool {
    let is_new = |&(at, it): &(usize, char)| it == char::REPLACEMENT_CHARACTER || !text[..at].contains(it);
    text.char_indices().take(40).filter(|&(_, it)| is_letter(it)).filter(is_new).nth(2).is_some()
}

/// Whether `text` is like `12`, `#12`, `12.`, `1-2` or `L12`.
fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(|it: char| "#([v".contains(it) || it.is_uppercase()).unwrap_or(text).trim_start();
    let digits = digits.strip_suffix(['.', ')', ']', ':']).unwrap_or(digits);
    let is_whole = |part: &str| (1..5).contains(&part.len()) && is_digits(part);
    digits.split(['.', '-', '/']).all(is_whole) && (digits == "0" || digits.contains(|it| ('1'..='9').contains(&it)))
}

/// Whether `text` is a list of moves in the usual letters, which may be run-length encoded.
pub(super) fn is_solution(text: &str) -> bool {
    text.trim_end_matches(')').ends_with(char::is_alphabetic)
        && text.contains('(') == text.contains(')')
        && text.chars().all(|it| "lurdLURD()".contains(it) || it.is_ascii_digit())
}

fn is_quoted(ty: BoardType<'_>, text: &str) -> bool {
    let is_quote = |it| QUOTES.contains(&it) && !ty.holds(it);
    text.starts_with(is_quote) && text.ends_with(is_quote) && text.contains(is_letter_or_digit)
}

fn is_copyright(text: &str) -> bool {
    ["(c) ", "(C) ", "© "].iter().any(|mark| text.starts_with(mark))
}

/// The two sides of a line such as `Author: me`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let is_key = key.len() > 3 && key.starts_with(is_letter) && key.chars().all(|it| is_letter(it) || it == '-');
    (is_key && is_word(key)).then(|| (key, value.trim()))
}

/// Whether `text` has counts before its squares, or `|` between its rows, as some Sokoban programs write.
pub(super) fn is_run_length(ty: BoardType<'_>, text: &str) -> bool {
    let is_square = |it: char| ty.holds(it) && !it.is_whitespace();
    let is_count = |it: char| it.is_ascii_digit() && !ty.holds_digit();
    let is_code = |(a, b): (char, char)| is_count(a) && is_square(b) || is_square(a) && b == '|' && !ty.holds(b);
    text.chars().all(|it| ty.holds(it) || it.is_ascii_digit() || "|()pPbB".contains(it))
        && text.chars().zip(text.chars().skip(1)).any(is_code)
        && !text.ends_with(is_count)
        && !is_number(text)
}

pub(super) fn is_digits(text: &str) -> bool {
    text.bytes().all(|it| it.is_ascii_digit())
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
