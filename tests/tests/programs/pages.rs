//! `graph --format json`, `info --json`, and what the web page holds. `tests/web` runs the page in a browser.

use serde_json::{Value, json};

use crate::process::{Ran, example, puzzles};

fn graph(args: &[&str]) -> Value {
    puzzles(&[&[args[0], "graph", "--format", "json"], &args[1..]].concat()).ending(0).json()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn count(graph: &Value, test: impl Fn(&Value) -> bool) -> usize {
    list(&graph["states"]).iter().filter(|state| test(state)).count()
}

/// The moves that hints make from a state, which must end at a goal and cost its distance.
#[track_caller]
fn follow_hints(graph: &Value, from: &Value) -> Vec<String> {
    let state_of = |id: &Value| &graph["states"][id.as_u64().unwrap() as usize];
    let (mut state, mut moves, mut cost) = (state_of(from), Vec::new(), 0);
    while let Some(hint) = state["hint"].as_str() {
        let edge = list(&state["edges"]).iter().find(|edge| edge["move"] == hint).unwrap();
        moves.push(hint.to_string());
        cost += edge["cost"].as_u64().unwrap();
        state = state_of(&edge["to"]);
    }
    assert_eq!((&state["goal"], &state_of(from)["distance"]), (&json!(true), &json!(cost)));
    moves
}

/// The JSON in a page, as a browser would find its end.
fn page_data(page: &Ran) -> Value {
    let (_, rest) = page.out.split_once(r#"id="data">"#).unwrap();
    let (data, _) = rest.split_once("</script>").unwrap();
    assert!(!data.contains('<'), "{data}");
    serde_json::from_str(data).unwrap()
}

#[test]
fn json_lists_each_state_with_its_moves() {
    let found = graph(&["missionaries"]);
    let start = json!({
        "id": 0, "state": r#"L ("MMMCCC") ()"#, "fields": {"boat": "L", "left": r#"("MMMCCC")"#, "right": "()"},
        "depth": 0, "goal": false, "dead_end": false, "distance": 11, "hint": "CC",
        "edges": [
            {"move": "CC", "to": 1, "cost": 1}, {"move": "MC", "to": 12, "cost": 1}, {"move": "C", "to": 13, "cost": 1},
        ],
    });
    assert_eq!(found["states"][0], start);
    assert_eq!((&found["whole"], &found["total_states"], &found["starts"]), (&json!(true), &json!(16), &json!([0])));
    assert_eq!(follow_hints(&found, &json!(0)).join(" "), "CC C CC C MM MC MM C CC M MC");
}

#[test]
fn the_graph_and_info_agree_with_each_other_and_with_solve() {
    let origins: [&[&str]; 6] = [
        &["bridge"],
        &["pegs"],
        &["queens.three"],
        &["two_phase_commit"],
        &["sokoban", "--level", "1"],
        &["missionaries", "--from", r#"L ("MC") ("MC")"#],
    ];
    for args in origins {
        let run = |command| puzzles(&[&[args[0], command, "--json"], &args[1..]].concat()).json();
        let (found, info, solved) = (graph(args), run("info"), run("solve"));
        let states = list(&found["states"]);
        let counts = json!([
            states.len(),
            states.iter().map(|state| list(&state["edges"]).len()).sum::<usize>(),
            count(&found, |state| state["goal"] == true),
            count(&found, |state| state["dead_end"] == true),
            count(&found, |state| state["goal"] == false && state["edges"] == json!([])),
        ]);
        let told =
            ["states", "transitions", "goals", "dead_ends", "deadlocks"].map(|key| info[key].as_u64().unwrap_or(0));
        assert_eq!(counts, json!(told), "{args:?}");
        assert_eq!((&states[0]["state"], &states[0]["distance"]), (&info["start"], &solved["cost"]), "{args:?}");
        assert_eq!(info["solution"]["cost"], solved["cost"], "{args:?}");
        if found["levels"] == json!([]) {
            assert_eq!(states.iter().filter_map(|state| state["depth"].as_u64()).max(), info["depth"].as_u64());
        }
    }
}

#[test]
fn a_cut_graph_keeps_each_levels_solution_and_says_what_it_is() {
    let ran = puzzles(&["sokoban", "graph", "--format", "json", "--limit", "600"]).ending(0);
    assert!(ran.err.contains("cut to 600 states of a larger graph"), "{}", ran.err);
    let (found, info) = (ran.json(), puzzles(&["sokoban", "info", "--json"]).ending(0).json());
    assert_eq!((&found["whole"], list(&found["states"]).len()), (&json!(false), 600));
    assert_eq!((&info["winnable_only"], &info["dead_ends"]), (&json!(true), &json!(null)));
    assert_eq!(list(&found["levels"]).len(), reference::sokoban::LEVELS.len());
    for (level, told) in list(&found["levels"]).iter().zip(list(&info["levels"])) {
        assert_eq!(level["name"], told["name"]);
        assert_eq!(follow_hints(&found, &level["id"]).len(), told["length"]);
    }

    let tiny = graph(&["sliding", "--limit", "3"]);
    assert_eq!((&tiny["total_states"], list(&tiny["states"]).len()), (&json!(181_440), 3));
    assert!(list(&tiny["states"][2]["edges"]).iter().any(|edge| edge["to"].is_null()));
    assert_eq!(graph(&["missionaries", "--limit", "16"])["whole"], true);
}

#[test]
fn a_graph_too_large_to_explore_has_distances_along_its_solution() {
    let found = graph(&["sliding.fifteen", "--limit", "20", "--from", "(1 5 2 3 4 0 6 7 8 9 10 11 12 13 14 15)"]);
    assert_eq!(follow_hints(&found, &json!(0)), ["Up", "Left"]);
    assert_eq!((&found["total_states"], count(&found, |state| state["dead_end"].is_null())), (&json!(null), 17));
}

#[test]
fn every_level_of_a_file_is_listed() {
    let run = |command: &[&str], file| example("puzzles", &[&["sokoban"], command, &["--board", "-"]].concat(), file);
    let pack = "#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####\n";
    let found = run(&["graph", "--format", "json"], pack).ending(0).json();
    assert_eq!(found["levels"], json!([{"name": "1", "id": 0}, {"name": "2", "id": 1}]));
    assert_eq!(found["states"][0]["board"], "#####\n#@$.#\n#####");
    assert_eq!((&found["states"][0]["distance"], &found["states"][1]["dead_end"]), (&json!(1), &json!(true)));
    let levels = &run(&["info", "--json"], pack).ending(0).json()["levels"];
    assert_eq!((&levels[0]["length"], &levels[1]["status"]), (&json!(1), &json!("unsolvable")));
    assert_eq!(run(&["graph", "--format", "html"], "#####\n# $.#\n#####").fails_with(&["standard input"]).out, "");
}

#[test]
fn a_large_level_does_not_hide_the_dead_ends_of_a_small_one() {
    let large = "############\n#          #\n# * * * *  #\n#          #\n# * *  @$. #\n#          #\n############";
    let pack = format!("{large}\n\n######\n#@$. #\n######\n");
    let args = ["sokoban", "graph", "--format", "json", "--limit", "40", "--board", "-"];
    let found = example("puzzles", &args, pack).ending(0).json();
    assert_eq!(
        (follow_hints(&found, &json!(0)), follow_hints(&found, &json!(1))),
        (vec!["Right".into()], vec!["Right".into()])
    );
    assert!(count(&found, |state| state["dead_end"].is_null()) > 0);
    assert_eq!(count(&found, |state| state["dead_end"] == true && state["board"] == "######\n#  +$#\n######"), 1);
}

#[test]
fn events_are_marked_and_a_fault_is_an_error() {
    let found = example("awkward", &["lift", "graph", "--format", "json"], "").ending(0).json();
    let moving = list(&found["states"]).iter().find(|state| state["state"] == "Moving 1").unwrap();
    assert_eq!((&moving["hint"], &moving["edges"][0]["event"]), (&json!("Arrive"), &json!(true)));
    assert_eq!(found["starts"], json!([0, 1]));
    let faulty = example("awkward", &["graph", "--format", "json", "--from", "3 ()"], "");
    assert_eq!(faulty.fails_with(&["the rules went wrong", "Fall"]).out, "");
}

#[test]
fn info_gives_one_object_when_its_budget_is_spent() {
    let found = puzzles(&["sliding.fifteen", "info", "--json", "--max-states", "100"]).fails_with(&["budget"]).json();
    assert_eq!((&found["status"], &found["moves"], &found["states"]), (&json!("error"), &json!(4), &json!(null)));
    assert_eq!(puzzles(&["lights_out", "info", "--json", "--level", "Blok"]).ending(2).json()["status"], "error");
}

#[test]
fn the_users_text_cannot_end_the_pages_data() {
    let data = page_data(&example("pages", &["shown", "graph", "--format", "html"], "").ending(0));
    for text in ["</script><img src=x onerror=alert(1)>", "<!--<script>", "/* data */ &amp;"] {
        assert!(list(&data["texts"]).contains(&json!(text)), "{text} is not in {}", data["texts"]);
    }
    let found = example("awkward", &["graph", "--format", "json"], "").ending(0).json();
    let goal = list(&found["states"]).iter().find(|state| state["goal"] == true).unwrap();
    assert_eq!(goal["state"], r#"0 ("\"\u{1b}")"#);
}

#[test]
fn check_writes_its_verdict_as_a_page() {
    let failed = example("pages", &["spin_lock", "check", "--format", "html"], "").ending(1);
    let verdict = &page_data(&failed)["verdict"];
    let failure = &verdict["failures"][0];
    assert_eq!((&failure["states"], &failure["loop_start"]), (&json!([0, 1, 2, 3, 1]), &json!(1)));
    assert_eq!(verdict["text"], failed.err.trim_end());
    assert_eq!(page_data(&puzzles(&["missionaries", "check", "--format", "html"]).ending(0))["verdict"]["holds"], true);
}
