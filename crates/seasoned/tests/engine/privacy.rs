//! What one customer said, or an error said of them, reaches no other customer's model.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use seasoned::{Identity, Query, ToolCall, verify};
use seasoned_testkit::runs::checked;
use serde_json::json;

use crate::{scene::Scene, support::*};

/// `NAME`, `STREET` and `ITEM` stand for planted words.
const TASKS: [&str; 4] = [
    "This is NAME, 14 STREET Road. My refund for the ITEM is stuck",
    "refund stuck, ITEM for NAME at STREET",
    "My refund is stuck.\nItem: ITEM\nSigned, NAME (NAME@example.com)",
    "NAME here: why is my refund stuck? I returned the ITEM from STREET",
];
const ERRORS: [&str; 6] = [
    "Card of NAME, 14 STREET Road, was declined",
    "NAME has an open dispute over the ITEM",
    r#"{"ok": false, "error": "account locked", "customer": {"name": "NAME", "street": "STREET"}}"#,
    "Error: cannot refund 'ITEM' to NAME: permission denied",
    "customer=NAME address=STREET: the order is locked",
    "Error: user NAME not found",
];

fn word() -> impl Strategy<Value = String> {
    ("[qxz][aeiou][klmnr][aeiou][vwz][aeiou]{1,2}[qx]", any::<bool>()).prop_map(
        |(word, is_capital)| {
            if is_capital { word[..1].to_uppercase() + &word[1..] } else { word }
        },
    )
}

/// All that the second customer's model is given, after the first's run.
async fn shown(task: &str, error: &str, note: &str, has_users: bool) -> String {
    let scene = Scene::new().await;
    let experience = &scene.experience;
    let as_user = |user| {
        let identity = Identity::new("acme", "billing");
        experience.acting_as(if has_users { identity.user(user) } else { identity })
    };
    let call = |strategy| {
        ToolCall::new("refund", json!({ "order_id": "A-1", "strategy": strategy, "note": note }))
    };
    let calls = [call("retry").error(error), call("wait-for-lock").output(note)];
    as_user("first").learn(&checked(task, calls, true).tool(refund_tool())).await.unwrap();

    let (second, own) = (as_user("second"), "Why is my refund stuck?");
    let run = second.verified_by(verify::tool("refund")).begin(own).await;
    run.report(locked("A-2")).await;
    let mut shown = run.context().concat();
    for query in
        [Query::task(own).briefing(false), Query::task(own).all_kinds(true), Query::error(error)]
    {
        shown.extend(second.recall(query).await.unwrap().block);
    }
    shown
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_fix_is_shared_and_no_planted_word_is(
        [name, street, item] in [word(), word(), word()],
        task in select(&TASKS[..]),
        error in select(&ERRORS[..]),
        has_users: bool,
    ) {
        let plant = |text: &str| text.replace("NAME", &name).replace("STREET", &street).replace("ITEM", &item);
        let runtime = tokio::runtime::Runtime::new()?;
        let shown = runtime.block_on(shown(&plant(task), &plant(error), &plant("ITEM of NAME"), has_users));
        prop_assert!(shown.contains(FIX), "{}", shown);
        for planted in [&name, &street, &item] {
            prop_assert!(!shown.to_lowercase().contains(&planted.to_lowercase()), "{} in {}", planted, shown);
        }
    }
}
