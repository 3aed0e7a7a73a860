//! `seasoned eval retrieval`, and the gate that keeps search from getting worse.

use std::env;

use serde_json::{Value, json};

use crate::shell::{Ran, Shell};

/// Model-written notes and questions.
const GATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/retrieval.json");

fn scores(format: &str, file: Value) -> Vec<Value> {
    let shell = Shell::new();
    shell.write("set.json", file.to_string());
    shell.run(&["--json", "eval", "retrieval", "--format", format, "set.json"]).exits(0).json()
}

#[test]
fn scores_are_shares_of_the_queries_in_each_category() {
    let scores = scores(
        "own",
        json!({
            "documents": [{"id": "a", "text": "red apple"}, {"id": "b", "text": "red brick wall"}],
            "queries": [
                {"query": "apple", "relevant": ["a"], "category": "easy"},
                {"query": "red apple", "relevant": ["b"], "category": "hard"},
                {"query": "banana", "relevant": ["a"], "category": "hard"},
                {"query": "wall", "relevant": ["b"]},
            ],
        }),
    );
    let row = |it: &Value| {
        json!([it["category"], it["queries"], it["recall_at_1"], it["recall_at_5"], it["mrr"]])
    };
    assert_eq!(
        scores.iter().map(row).collect::<Vec<_>>(),
        [
            json!([null, 4, 0.5, 0.75, 0.625]),
            json!(["easy", 1, 1.0, 1.0, 1.0]),
            json!(["hard", 2, 0.0, 0.5, 0.25]),
        ]
    );
}

#[test]
fn locomo_and_longmemeval_are_read_in_their_own_formats() {
    let said = |text| json!([{"speaker": "A", "dia_id": "D0:0", "text": text}]);
    let locomo = scores(
        "locomo",
        json!([{
            "conversation": {
                "speaker_a": "A",
                "session_1": said("I painted."), "session_1_date_time": "1:56 pm on 8 May, 2023",
                "session_2": said("I painted."), "session_2_date_time": "9:00 am on 2 July, 2023",
            },
            "qa": [
                {"question": "What was painted in July 2023?", "evidence": ["D2:1; D9:4"], "category": 2},
                {"question": "What was never said?", "evidence": ["D1:1"], "category": 5},
            ],
        }]),
    );
    let said = |text| json!([{"role": "user", "content": text}]);
    let question = |id| {
        json!({
            "question_id": id, "question_type": "temporal", "question": "Where did I swim a week ago?",
            "question_date": "2023/05/30 (Tue) 23:40", "answer_session_ids": ["s2"],
            "haystack_session_ids": ["s1", "s2"],
            "haystack_dates": ["2023/01/02 (Mon) 08:00", "2023/05/23 (Tue) 08:00"],
            "haystack_sessions": [said("I swim here."), said("I swim here.")],
        })
    };
    let longmemeval = scores("longmemeval", json!([question("1"), question("2_abs")]));
    for all in [&locomo[0], &longmemeval[0]] {
        assert_eq!((&all["queries"], &all["recall_at_1"]), (&json!(1), &json!(1.0)));
    }
}

#[test]
fn a_query_that_names_no_document_is_refused_by_place() {
    let shell = Shell::new();
    shell.write("set.json", r#"{"documents": [], "queries": [{"query": "x", "relevant": ["b"]}]}"#);
    let refused = shell.run(&["eval", "retrieval", "set.json"]).exits(1).stderr;
    assert!(
        refused.contains("set.json: /queries/0/relevant: no document has the id \"b\""),
        "{refused}"
    );
}

/// The overall R@1 and MRR of each search in the ablation.
fn gate(embedder: &str, search: &str) -> (f64, f64) {
    let shell = Shell::new();
    let mut command =
        shell.command(&["--json", "--embedder", embedder, "eval", "retrieval", "--ablate", GATE]);
    // The model is in the developer's own cache.
    command.envs(env::var_os("HOME").map(|home| ("HOME", home)));
    let rows = Ran::of(&mut command, "").exits(0).json();
    let all = rows.iter().find(|it| it["search"] == search && it["category"].is_null()).unwrap();
    (all["recall_at_1"].as_f64().unwrap(), all["mrr"].as_f64().unwrap())
}

#[test]
fn search_by_words_and_dates_has_not_got_worse() {
    let (words, dated) = (gate("off", "words"), gate("off", "words+dates"));
    assert!(dated.0 >= 0.65 && dated.1 >= 0.7, "{dated:?}");
    assert!(dated.0 > words.0);
}

#[test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
fn search_by_meaning_with_minilm_has_not_got_worse() {
    let both = gate("local", "words+meaning+dates");
    assert!(both.0 >= 0.9, "{both:?}");
}
