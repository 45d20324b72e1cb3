//! Finds the boards of a text, and their titles. What a line is depends on the lines beside it.

use super::lines::{Kind, Line, Lines, is_digits, is_solution};
use super::{Board, BoardType, Mistake, Problem};

/// What DOS editors put after the last line.
const END_OF_FILE: char = '\u{1a}';
/// How often one board may be cut by lines of spaces and still be told as one. It keeps reading linear.
const MAX_GAPS: usize = 4;

/// The boards of a text, each after its title, which is empty if it has none.
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    ty: BoardType<'a>,
    /// The text from `line` on, and from after `below` on.
    here: Lines<'a>,
    ahead: Lines<'a>,
    /// The line that is being read, and those beside it. Outside the text they are blank.
    above: Line<'a>,
    line: Line<'a>,
    below: Line<'a>,
    /// The title so far of the next board, and whether a `Title:` with no blank line after it gave that.
    title: (&'a str, bool),
    count: usize,
    /// Whether the last board was more than a number.
    follows_board: bool,
}

impl<'a> Boards<'a> {
    pub(super) fn new(ty: BoardType<'a>, text: &'a str) -> Self {
        let here = Lines { rest: text.trim_end_matches(END_OF_FILE), taken: 0 };
        let mut ahead = here.clone();
        let [line, below] = [(); 2].map(|()| Line::new(ty, ahead.next().unwrap_or_default()));
        Self {
            ty,
            here,
            ahead,
            above: Line::default(),
            line,
            below,
            title: ("", false),
            count: 0,
            follows_board: false,
        }
    }

    fn advance(&mut self) {
        self.here.next();
        (self.above, self.line) = (self.line, self.below);
        self.below = Line::new(self.ty, self.ahead.next().unwrap_or_default());
    }

    fn mistake(&self, problem: Problem) -> Mistake {
        Mistake { line: self.here.taken + 1, problem }
    }

    /// Whether the line is a row, or is meant as one, given whether the line above is.
    fn is_row(&self, follows_row: bool) -> bool {
        let Self { ty, above, line, below, .. } = self;
        let (precedes_row, is_between) = (below.kind == Kind::Row, follows_row && below.kind == Kind::Row);
        let lines_up = follows_row && above.width == line.width
            || matches!(below.kind, Kind::Row | Kind::Unclear) && below.width == line.width;
        let is_text = |line: &Line<'_>| matches!(line.kind, Kind::Comment | Kind::Text | Kind::Label);
        let number = line.words().trim_start_matches(['#', '(', '[']).trim_end_matches(['.', ')', ']']).parse();
        let is_level_number = number == Ok(self.count) || number == Ok(self.count + 1);
        match line.kind {
            Kind::Text => false,
            // Bare numbers cannot be a file's titles if the first would be a row.
            Kind::Unclear if is_level_number && is_digits(line.words()) && ty.holds_digit() && !ty.holds('1') => false,
            // Either would cut one board in two.
            Kind::Blank => is_between && lines_up && above.width == below.width && ty.holds_all(line.text),
            // A row that begins with a slip, or is commented out.
            Kind::Comment => {
                let (text, words) = (line.text.trim(), line.words());
                let is_slip = text.starts_with(';') && (follows_row || !is_level_number);
                let fits = lines_up && !text.contains(' ') && (is_between || is_slip);
                let is_squares = !words.is_empty() && ty.holds_all(words) && !line.is_rule();
                is_squares && (fits || is_between && !words.contains(char::is_alphanumeric))
            }
            Kind::Label => lines_up && !is_level_number,
            // A rule under a heading, or over one.
            Kind::Row if line.is_rule() && !follows_row && !precedes_row => {
                ty.rows.max < 2 || !is_text(above) && !is_text(below)
            }
            _ if !follows_row && self.may_underline() && above.text.chars().count() == line.width => false,
            Kind::Unclear => follows_row || precedes_row || lines_up,
            Kind::Row => true,
        }
    }

    /// Whether the line is a rule under a title, and has neither the width nor a character of the line below.
    fn may_underline(&self) -> bool {
        let Self { above, line, below, .. } = self;
        let is_alike = below.width == line.width || below.text.contains(|it| line.words().starts_with(it));
        line.is_rule() && matches!(above.kind, Kind::Text | Kind::Label) && !is_alike
    }

    /// Whether the line is all squares, but more likely the number of the level below it, or the rule under its title.
    fn is_heading(&self, follows_row: bool) -> bool {
        let is_more = |line: &Line<'_>| line.kind == Kind::Row && line.heading_number().is_none();
        let Some(number) = self.line.heading_number().filter(|_| self.above.kind != Kind::Comment) else {
            return !follows_row && self.below.kind == Kind::Row && self.may_underline();
        };
        if follows_row || self.below.kind == Kind::Row {
            let is_next = number == self.count + usize::from(follows_row);
            return is_next && is_more(&self.below) && self.below.width.abs_diff(self.line.width) > 1;
        }
        let mut later = self.ahead.clone().map(|text| Line::new(self.ty, text)).skip_while(|it| it.kind != Kind::Row);
        self.follows_board
            || later.next().is_some_and(|first| !is_digits(first.text))
            || later.next().is_some_and(|second| second.kind == Kind::Row)
    }

    /// Reads the board that begins at the line.
    ///
    /// Lines of spaces part two boards, unless one of those is refused and together they are not.
    fn board(&mut self) -> Result<Board<'a>, Mistake> {
        let board = self.rows()?;
        let (mut whole, mut ahead, gap) = (board.clone(), self.clone(), self.mistake(Problem::BlankRow));
        let mut mistake = board.misfit();
        for _ in 0..MAX_GAPS {
            let end = ahead.here.taken;
            while ahead.line.kind == Kind::Blank && ahead.line.width > 0 && self.ty.holds_all(ahead.line.text) {
                ahead.advance();
            }
            let next = (ahead.here.taken > end && ahead.is_row(false)).then(|| ahead.rows().ok()).flatten();
            let Some(next) = next.filter(|next| mistake.is_some() || next.misfit().is_some()) else { break };
            whole.height = next.line() + next.height - whole.line();
            if whole.misfit().is_none() {
                (*self, mistake) = (ahead.clone(), Some(gap));
            }
        }
        mistake.map_or(Ok(board), Err)
    }

    /// Reads the rows from the line on.
    fn rows(&mut self) -> Result<Board<'a>, Mistake> {
        let mut board = Board { ty: self.ty, lines: self.here.clone(), height: 0, width: 0 };
        let mut mistake = None;
        while board.height == 0 || self.is_row(true) {
            let follows_row = board.height > 0;
            let problem =
                board.add(self.line.text).or_else(|| self.is_heading(follows_row).then_some(Problem::Heading));
            mistake = mistake.or(problem.map(|problem| self.mistake(problem)));
            self.advance();
        }
        self.follows_board = board.height > 1 || !is_digits(self.above.text);
        mistake.map_or(Ok(board), Err)
    }

    /// Passes a line that is no row, and may be the title of the next board.
    fn pass_text(&mut self) {
        self.title = match (self.line.stated_title(), self.line.title()) {
            _ if self.line.kind == Kind::Blank => (self.title.0, false),
            (Some(title), _) => (title, true),
            _ if self.above.is_detail() && is_solution(self.line.words()) => self.title,
            (None, Some(title)) if !self.title.1 => (title, false),
            _ => self.title,
        };
        self.advance();
    }

    /// Passes the lines just below a board, and gives its title.
    fn title_after_board(&mut self) -> &'a str {
        let (above, is_stated_above) = core::mem::take(&mut self.title);
        let mut stated = None;
        while self.line.kind != Kind::Blank && !self.is_row(false) && self.foreign_format().is_none() {
            if let (None, Some(title)) = (stated, self.line.stated_title()) {
                (stated, self.title) = (Some(title), ("", false));
                self.advance();
            } else {
                self.pass_text();
            }
        }
        match (stated, self.line.kind) {
            (None | Some(""), _) => above,
            (Some(title), Kind::Blank) => {
                self.title = ("", false);
                title
            }
            // Where each board has its `Title:` above it, this one is the next board's.
            (Some(title), _) if is_stated_above && !self.title.1 => {
                self.title = (title, true);
                above
            }
            (Some(title), _) => title,
        }
    }

    /// Why nothing from the line on can be read.
    fn foreign_format(&self) -> Option<Problem> {
        let text = self.line.text.trim_start();
        let is_tag = self.count == 0 && text.starts_with('<') && text.ends_with('>') && !self.ty.holds_all(text);
        if text.contains('\0') && !self.ty.holds('\0') {
            return Some(Problem::NotText);
        }
        (is_tag && (text.starts_with("<?xml") || text.contains("</"))).then_some(Problem::Markup)
    }
}

impl<'a> Iterator for Boards<'a> {
    type Item = (&'a str, Result<Board<'a>, Mistake>);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.here.rest.is_empty() {
            if let Some(problem) = self.foreign_format() {
                self.here.rest = "";
                return Some(("", Err(self.mistake(problem))));
            }
            if self.is_row(false) {
                self.count += 1;
                let board = self.board();
                return Some((self.title_after_board(), board));
            }
            self.pass_text();
        }
        None
    }
}
