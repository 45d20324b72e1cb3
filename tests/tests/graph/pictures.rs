//! DOT and Mermaid text.

use insta::assert_snapshot;
use reference::{hanoi, missionaries, sliding, two_phase_commit};
use solver::{FaultKind, Picture, PictureError};

solver::puzzle! {
    /// Every mark, and text that means something to Graphviz, HTML, Markdown or Mermaid.
    mod marks {
        state { text: [' '..='é'; ..=60] }
        moves { Say('"' | '|'), Back }
        start ("\\N \"a\" &lt;  <b>x</b>");
        level Other = ("`*a*` _b_ $$x$$ fa:fa-car #35; %%{init}%% a rest that wraps");
        goal ("é");

        Try {
            Say('"') (s._ s._ e._) = ("é");
            Say('|') ('\\' e._) = ("]");
            Say(s._) ("]") = ("]");
            Back ("é") = ("1. x");
            e._ = Imposs;
        }

        Cost {
            Back e._ = 0;
            e._ = 2;
        }

        #[graph(runtime)]
        variant at_run_time {}

        variant embedded {}
    }

    /// Labels that are long and full of punctuation.
    mod corridor {
        state { map: ['*' | '@'; 130] }
        moves { Right }
        start ('@' '*'^129);
        Try { Right (e.1 "@*" e.2), if <Len e.1> < 99 = (e.1 "*@" e.2); e._ = Imposs; }
    }

    mod heading {
        state { what: direction | speed, way: LR | RL }
        moves { Turn }
        start direction LR;
        Try { Turn e._ = speed RL; }
    }

    #[graph(runtime)]
    mod faulty {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s.n = [s.n + 1]; }
    }
}

#[test]
fn the_seed() {
    let picture = Picture::of::<missionaries::State>().unwrap();
    assert!(picture.is_whole());
    assert_snapshot!("seed_dot", picture.dot());
    assert_snapshot!("seed_mermaid", picture.mermaid());
}

#[test]
fn marks_and_users_text() {
    let picture = Picture::of::<marks::State>().unwrap();
    assert_snapshot!("marks_dot", picture.dot());
    assert_snapshot!("marks_mermaid", picture.mermaid());
}

#[test]
fn a_run_time_graph_is_drawn_like_an_embedded_one() {
    let at_run_time = Picture::of::<marks::at_run_time::State>().unwrap().dot();
    assert!(at_run_time.contains("dead end"));
    assert_eq!(at_run_time.replace("at_run_time", "embedded"), Picture::of::<marks::embedded::State>().unwrap().dot());
}

#[test]
fn a_large_graph_is_cut_to_its_best_solution() {
    let picture = Picture::of::<sliding::State>().unwrap();
    assert!(!picture.is_whole());
    assert_eq!(picture.dot().matches("penwidth").count(), 31);
    assert!(picture.dot().contains(" of 181440 states, around the best solution"));
    assert_snapshot!("cut_mermaid", Picture::with_limit::<reference::bridge::State>(12).unwrap().mermaid());
}

#[test]
fn the_limit_is_exact() {
    assert!(Picture::with_limit::<missionaries::State>(16).unwrap().is_whole());
    assert!(!Picture::with_limit::<missionaries::State>(15).unwrap().is_whole());
    assert!(!Picture::with_limit::<missionaries::State>(12).unwrap().is_whole());
    for limit in [0, 11] {
        let refusal = Picture::with_limit::<missionaries::State>(limit).unwrap_err();
        assert_eq!(refusal, PictureError::TooLong { states: 12, limit });
    }
    assert!(Picture::with_limit::<hanoi::State>(usize::MAX).unwrap().is_whole());
}

#[test]
fn a_large_graph_with_no_solution_is_refused_with_advice() {
    let refusal = Picture::of::<two_phase_commit::State>().unwrap_err();
    assert_eq!(refusal, PictureError::TooLarge { limit: 100 });
    assert!(refusal.to_string().contains("draw a smaller variant"));
}

#[test]
fn a_fault_is_an_error() {
    let refusal = Picture::of::<faulty::State>().unwrap_err();
    assert!(matches!(refusal, PictureError::Fault(fault) if fault.kind() == FaultKind::Misfit), "{refusal}");
    assert!(refusal.to_string().ends_with("state: 3\n  move:  Up\n  start: 0\n  path:  Up Up Up"), "{refusal}");
}

#[test]
fn mermaid_gets_no_more_text_than_it_takes() {
    let text = Picture::of::<corridor::State>().unwrap().mermaid();
    assert!((25_000..=50_000).contains(&text.encode_utf16().count()) && text.contains("s99(") && text.contains('…'));
}

#[test]
fn a_label_is_never_taken_for_a_mermaid_statement() {
    assert!(Picture::of::<heading::State>().unwrap().mermaid().contains("direction#32;LR"));
}
