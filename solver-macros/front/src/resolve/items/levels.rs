//! The `levels` item: a level for each board of a file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use solver_core::levels::{BoardType, Mistake, Problem};
use solver_core::words::grouped;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Attributes, Claim, FileLine, Mode, Quantifier, Start, Type};
use solver_model::span::Name;

use crate::resolve::resolver::Resolver;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_LEVELS: usize = 10_000;
/// The most boards of one file that get an error each.
const MAX_MISTAKES: usize = 200;
/// The work for each byte of the file, and for each square that is kept.
const SQUARE_WORK: usize = 8;

impl Resolver<'_> {
    /// Runs after `Read` and the other levels are known.
    pub fn declare_level_file(&mut self) {
        let Some(item) = self.items.level_file else { return };
        let levels = item.body.as_ref().and_then(|path| self.levels_of(path));
        let Some(mut levels) = self.needed(levels) else { return };
        if self.items.starts.is_empty() {
            self.rules.starts.push(levels[0].clone());
        }
        levels.append(&mut self.rules.levels);
        self.rules.levels = levels;
    }

    /// The levels that have no mistake, if there are any.
    fn levels_of(&mut self, path: &Name) -> Option<Vec<Start>> {
        let (ty, text) = (self.board_type(path)?, self.file_text(path)?);
        self.spend(text.len() * SQUARE_WORK, path.span)?;
        let grid = self.rules.grid.clone().filter(|grid| grid.reads);
        let legend = grid.as_ref().map(|grid| grid.facts());
        let board_type = BoardType::new(ty.layout()).with_legend(legend.as_ref());
        let (mut levels, mut errors) = (Vec::new(), Vec::new());
        for ((title, board), number) in board_type.split(&text).zip(1..) {
            if number > MAX_LEVELS {
                let message = format!("`{}` has more than {} boards", path.text, grouped(MAX_LEVELS as u64));
                return self.fail(Diagnostic::error(path.span, message).help(SPLIT_THE_FILE));
            }
            let origin = |line| FileLine { file: path.text.clone(), line, title: title.into() };
            match board {
                Ok(board) => {
                    let mut words = vec![0; ty.bits().div_ceil(64) as usize];
                    board.pack(&mut words);
                    let value = ty.unpack(&words, 0);
                    let squares: usize = value.contents()?.iter().filter_map(|row| Some(row.contents()?.len())).sum();
                    self.spend(words.len() + squares * SQUARE_WORK, path.span)?;
                    levels.push(Start {
                        name: Name { text: number.to_string(), span: path.span },
                        attributes: Attributes::default(),
                        state: vec![value],
                        origin: Some(origin(board.line())),
                    });
                }
                Err(Mistake { line, problem }) => {
                    errors.push(self.bad_board(path, number, &origin(line), problem, &ty))
                }
            }
        }
        if levels.is_empty() && errors.is_empty() {
            return self.fail(no_board(path, &text, board_type));
        }
        if !errors.is_empty() {
            self.report_bad_boards(path, errors);
        }
        Some(levels).filter(|levels| !levels.is_empty())
    }

    fn board_type(&mut self, path: &Name) -> Option<Type> {
        if self.rules.graph.mode == Mode::Runtime {
            let error = Diagnostic::error(path.span, "levels cannot be checked on a run-time graph");
            return self.fail(error.help(
                "write `#[graph(solutions)]` or `#[graph(test)]` in place of `runtime`, or give the file's text to \
                 `State::read_levels`",
            ));
        }
        let board = self.rules.read.as_ref().map(|read| read.board.clone());
        // If `Read` has a mistake, that is the one to mend.
        let read = self.items.functions.get("Read");
        if board.is_some() || self.rules.broken && (read.is_some() || self.items.has_characters() || self.items.damaged)
        {
            return board;
        }
        let error = Diagnostic::error(path.span, "`levels` needs a function `Read` that turns a board into a state");
        if self.items.grid.is_some() && read.is_none() {
            return self.fail(error.help("a legend gives one: `legend { '.' = ; '#' = walls; … }`"));
        }
        let error = if read.is_some() { error.note("this module's `Read` has another signature") } else { error };
        self.fail(error.help("write `Read(Board) -> State { … }`, with `type Board = [['#' | '.'; ..=W]; ..=H];`"))
    }

    fn file_text(&mut self, path: &Name) -> Option<String> {
        let full = self.source.folder.join(&path.text);
        let is_crate = self.source.folder.join("Cargo.toml").is_file();
        let base = if is_crate { "the crate's Cargo.toml" } else { "the folder of the rules" };
        let error = match read_file(&full) {
            Ok(bytes) if bytes.len() as u64 <= MAX_FILE_BYTES => {
                self.rules.level_file = Some(std::path::absolute(&full).unwrap_or(full).to_string_lossy().into());
                // Only a title can be in another encoding.
                return Some(String::from_utf8_lossy(&bytes).into());
            }
            Ok(_) => {
                let message = format!("`{}` has more than {} bytes", path.text, grouped(MAX_FILE_BYTES));
                Diagnostic::error(path.span, message).help(SPLIT_THE_FILE)
            }
            Err(error) => Diagnostic::error(path.span, format!("cannot read `{}`: {error}", path.text))
                .note(format!("the path leads from {base}, to {}", full.display())),
        };
        self.fail(error)
    }

    fn bad_board(&self, path: &Name, number: usize, origin: &FileLine, problem: Problem, ty: &Type) -> Diagnostic {
        let (name, place) = (&self.module.name.text, origin.describe(&number.to_string()));
        let error = Diagnostic::error(path.span, format!("the level `{number}` of `{name}` ({place}) {problem}"));
        match problem {
            Problem::Stray { character, .. } => {
                error.note(format!("a row may have {}", BoardType::new(ty.layout()).alphabet())).help(match character {
                    '\t' => "write a character for each square: how wide a tab is depends on the editor",
                    char::REPLACEMENT_CHARACTER => SAVE_AS_UTF_8,
                    ';' | '/' => "mend the row: a comment needs a line of its own, outside the board",
                    _ => "mend the row or, if the line is a title, begin it with `;` or `//`",
                })
            }
            Problem::RowLength { .. } => error.note(format!("its board is `{}`", self.rules.spell_type(ty))),
            Problem::RowCount { .. } => error
                .note(format!("its board is `{}`", self.rules.spell_type(ty)))
                .note("a board ends at a blank line, a title or a comment"),
            Problem::RunLength { .. } | Problem::BlankRow | Problem::Heading => error,
            Problem::Legend(refusal) => error.help(refusal.help()),
            Problem::NotText => Diagnostic::error(path.span, format!("{place} {problem}")).help(SAVE_AS_UTF_8),
            Problem::Markup => Diagnostic::error(path.span, format!("{place} {problem}")),
        }
    }

    /// Reports `errors` and leaves the rules whole, so that the other levels are explored in the same build.
    fn report_bad_boards(&mut self, path: &Name, mut errors: Vec<Diagnostic>) {
        if errors.len() > MAX_MISTAKES {
            let rest = errors.split_off(MAX_MISTAKES - 1).len();
            errors.push(Diagnostic::error(path.span, format!("{rest} later boards of `{}` have mistakes", path.text)));
        }
        let was_broken = self.rules.broken;
        errors.into_iter().for_each(|error| self.error(error));
        self.rules.broken = was_broken;
        // These might fail only for lack of the missing levels.
        self.rules.assertions.retain(|assertion| {
            !matches!(
                assertion.claim,
                Claim::Figure { .. }
                    | Claim::States(Quantifier::Reachable, _)
                    | Claim::Steps(Quantifier::Reachable, _)
                    | Claim::Solves(_)
                    | Claim::Unsolvable
            )
        });
    }
}

const SPLIT_THE_FILE: &str = "split it among variants, or read it at run time with `State::read_levels`";
const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

/// The file's bytes, up to one past the limit.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn no_board(path: &Name, text: &str, ty: BoardType<'_>) -> Diagnostic {
    let what = if text.trim_start_matches('\u{feff}').trim().is_empty() { "is empty" } else { "has no board" };
    Diagnostic::error(path.span, format!("`{}` {what}", path.text))
        .note(format!("from line 1 on, no line is a row: one that has only {}", ty.alphabet()))
}
