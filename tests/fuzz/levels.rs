//! Any text gives boards or mistakes, each at a line of the text, and every line that is plainly a row is in one.
//! Seed it with `examples/levels`.

#![no_main]

solver::puzzle! {
    /// Its state is its board.
    #[graph(runtime)]
    mod rows {
        type Board = [['#' | ' ' | '-' | '$' | '@' | '.' | 'é'; ..=12]; ..=8];
        state { board: Board }
        moves { Stay }
        start ();
        Try { Stay {..} = {..}; }
        Read(Board) -> State { t.board = t.board; }
        Show(State) -> Board { t.board = t.board; }

        #[graph(runtime)]
        variant digits { type Board = [['0'..='9' | ':' | 'L'; 2..=5]; ..=4]; }
    }

    #[graph(runtime)]
    mod drawn {
        grid 6 x 4;
        state { size: Size, man: Cell, walls: {Cell} }
        legend { ' ' | '.' = ; '@' = man; '#' = walls; }
        moves { Stay }
        start { size: (1 1), man: 0, walls: {} };
        Try { Stay {..} = {..}; }
    }
}

fn check<T>(text: &str, levels: impl Iterator<Item = Result<T, solver::ReadError>>) -> Option<Vec<T>> {
    let lines = text.split(['\n', '\r']).count();
    let levels: Vec<_> = levels.collect();
    let errors = levels.iter().filter_map(|level| level.as_ref().err());
    errors.for_each(|error| assert!(error.line() <= lines && !error.to_string().is_empty()));
    levels.into_iter().map(Result::ok).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text, rows::digits::State::read_levels(text));
    check(text, drawn::State::read_levels(text));
    let Some(levels) = check(text, rows::State::read_levels(text)) else { return };
    let shown: Vec<_> = levels.iter().map(|level| level.show().to_string()).collect();
    let is_row = |line: &&str| line.contains(['#', '$', '@']) && line.chars().all(|it| "# -$@.é".contains(it));
    let kept = shown.iter().flat_map(|rows| rows.lines()).filter(is_row).count();
    assert!(kept >= text.split(['\n', '\r']).filter(is_row).count());
    for (level, rows) in levels.iter().zip(&shown) {
        assert_eq!(rows::State::read(rows).map(|again| again.show().to_string()).as_ref(), Ok(rows), "{level}");
    }
});
