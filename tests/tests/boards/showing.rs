//! `State::show`, and boards in pictures.

use reference::sokoban;
use solver::{Picture, Search};

use crate::reading::{PACK, plain};

solver::puzzle! {
    mod bar {
        type Board = [['=' | '"' | '\\' | ' '; ..=4]; ..=2];
        state { length: 0..=3 }
        moves { Grow }
        events { Melt }
        start 0;
        goal 1;
        Try { Grow 0 = 1; Melt 1 = 0; e._ = Imposs; }
        Show(State) -> Board { 2 = Imposs; s.n = (('='^[2 * s.n]) ("  \"\\")); }
    }

    mod hidden {
        type Board = [['x'; ..=3]; ..=1];
        state { show: 0..=3, read: bool }
        moves { Stay }
        start 1 true;
        Try { Stay {..} = {..}; }
        Read(Board) -> State { t._ = 2 false; }
        Show(State) -> Board { s.n s._ = (('x'^s.n)); }
    }

    mod helpers {
        state { n: 0..=3 }
        moves { Stay }
        start 1;
        Try { Stay s.n = <Show <Read s.n>>; }
        Read(int) -> int { s.n = s.n; }
        Show(int) -> int { s.n = s.n; }
    }
}

impl helpers::State {
    fn show(self) -> u8 {
        self.n()
    }
}

#[test]
fn levels_are_shown_as_the_file_has_them() {
    for (_, level) in sokoban::LEVELS {
        assert!(PACK.contains(&format!("\n{}\n", level.show())), "{}", level.show());
    }
    assert_eq!("((\" a  \") () (\"b \"))".parse::<plain::State>().unwrap().show().to_string(), " a\n\nb");
}

#[test]
fn a_state_that_is_not_drawn_still_prints() {
    let shown = |length| bar::State::new(length).unwrap().show().to_string();
    assert_eq!(shown(2), "2");
    assert!(shown(3).starts_with("3\n`Show` went wrong: "), "{}", shown(3));
}

#[test]
fn the_users_own_names_hide_the_generated_ones() {
    assert_eq!((hidden::START.show(), hidden::START.read(), helpers::START.show()), (1, true, 1));
    assert!(hidden::State::read_levels("x").eq([Ok(hidden::State::new(2, false).unwrap())]));
}

#[test]
fn pictures_have_rows_that_line_up_and_dashed_events() {
    let picture = Picture::of::<bar::State>().unwrap();
    let (dot, mermaid) = (picture.dot(), picture.mermaid());
    assert!(dot.contains(r#"s1 [label="==\l  \"\\\lgoal\l""#), "{dot}");
    assert!(dot.contains(r#"[label=" Melt ", dir=back, style=dashed]"#), "{dot}");
    assert!(
        mermaid.contains("#61;#61;<br>#nbsp;#nbsp;#quot;#92;<br>goal") && mermaid.contains("s1 -.->|"),
        "{mermaid}"
    );
    assert!(mermaid.contains("text-align:left\n  class s0,s1 board"), "{mermaid}");
}

#[test]
fn a_space_is_drawn_with_its_own_states_and_goals() {
    let level = sokoban::LEVELS[1].1;
    let (all, winnable) = (Search::new(level).explore().unwrap(), Search::new(level).winnable().unwrap());
    assert!(winnable.len() < all.len());
    for (space, dead_ends) in [(&all, all.len() - winnable.len()), (&winnable, 0)] {
        let dot = Picture::of_space(space).unwrap().dot();
        assert_eq!((dot.matches(['@', '+']).count(), dot.matches("dead end").count()), (space.len(), dead_ends));
    }
    let elsewhere = Search::new(bar::START).until(|state| state.length() == 3).winnable().unwrap();
    assert!(Picture::of_space(&elsewhere).unwrap().dot().contains("start, dead end"));
}

#[test]
fn a_winnable_graph_is_drawn_without_dead_ends() {
    let dot = Picture::with_limit::<sokoban::State>(usize::MAX).unwrap().dot();
    assert!(dot.contains("sokoban: winnable states") && dot.contains("level 6") && !dot.contains("dead end"));
    assert_eq!(dot.matches(['@', '+']).count(), sokoban::GRAPH.len());
}
