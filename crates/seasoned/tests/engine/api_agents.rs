//! Agents whose tools are APIs, on default settings.

use seasoned::{Conversation, EarlierTurn, Query, Tool, ToolCall, verify};
use seasoned_testkit::runs::checked;
use serde_json::json;

use crate::{
    look::{hint, learn_all, lessons},
    scene::Scene,
    support::*,
};

const REQUEST: &str = "My refund for the kettle is stuck";

#[tokio::test]
async fn one_error_gets_its_hint_by_every_route_whatever_its_ids() {
    let scene = Scene::new().await;
    let experience = &scene.experience;
    experience.learn(&stuck_refund(REQUEST, "A-88231")).await.unwrap();
    for order in ["A-88231", "B-17", "550e8400-e29b-41d4-a716-446655440000", "9912"] {
        assert!(hint(experience, &lock_error(order)).await.concat().contains(FIX), "{order}");
        let run = experience.verified_by(verify::tool("refund")).begin("Where is my money?").await;
        assert!(run.report(locked(order)).await.is_some_and(|it| it.contains(FIX)), "{order}");
    }
    assert_eq!(hint(experience, "order B-17 is already refunded").await, [""; 0]);
}

#[tokio::test]
async fn a_json_failure_or_a_result_that_has_not_come_verifies_nothing() {
    let scene = Scene::new().await;
    let experience = &scene.experience;
    for (output, is_verified) in [
        (r#"{"isError": true}"#, false),
        (r#"{"ok": false}"#, false),
        (r#"{"error": "locked"}"#, false),
        (r#"{"status": "error"}"#, false),
        (r#"{"status": 429}"#, false),
        (r#"{"status": "pending"}"#, false),
        (r#"{"status": 200, "error": null}"#, true),
    ] {
        let run = experience.verified_by(verify::tool("refund")).begin(REQUEST).await;
        run.report(refund("A-1", "retry").output(output)).await;
        assert_eq!(run.finish().await.verified(), is_verified, "{output}");
    }
    let run = experience.verified_by(verify::tool("shell")).begin("Run the tests").await;
    run.report(ToolCall::shell("pytest").output("Command running in background with ID: b1")).await;
    assert!(!run.finish().await.verified());
}

#[tokio::test]
async fn a_chats_lesson_belongs_to_its_request_and_a_later_turn_can_overcome_a_failure() {
    for keeps_conversation in [true, false] {
        let (scene, chat) = (Scene::new().await, Conversation::default());
        let experience = &scene.experience;
        let learner = experience.verified_by(verify::tool("refund"));
        let first = learner.begin(REQUEST).tools([refund_tool()]).within(&chat).await;
        first.report(locked("A-1")).await;
        assert!(!first.finish().await.verified());

        let begin = learner.begin("yes please").tools([refund_tool()]);
        let second = match keeps_conversation {
            true => begin.within(&chat).await,
            false => begin.after(REQUEST, vec![locked("A-1")]).await,
        };
        second.report(refunded("A-1")).await;
        let lesson = experience.lesson(second.finish().await.learned.unwrap().id).await.unwrap();
        assert_eq!(
            (&*lesson.task, &*lesson.fixes[0].remedy[0].text),
            (REQUEST, "strategy=wait-for-lock")
        );
        assert!(experience.recall("yes please").await.unwrap().lessons.is_empty());
    }
}

#[tokio::test]
async fn a_document_and_a_query_can_tell_of_a_chats_earlier_turns() {
    let scene = Scene::new().await;
    let mut run = checked("yes please", [refunded("A-1")], true).tool(refund_tool());
    run.earlier.push(EarlierTurn::new(REQUEST, vec![locked("A-1")]));
    let id = scene.experience.learn(&run).await.unwrap().id;
    let recall = scene
        .experience
        .recall(Query::task("go ahead").after(REQUEST).briefing(false))
        .await
        .unwrap();
    assert_eq!((recall.lessons[0].lesson.id, &*recall.lessons[0].lesson.task), (id, REQUEST));
    assert!(recall.block.unwrap().contains(FIX));
}

#[tokio::test]
async fn an_intent_is_shown_in_place_of_the_task() {
    let scene = Scene::new().await;
    let experience = &scene.experience;
    experience.learn(&stuck_refund(REQUEST, "A-1").intent("stuck refund")).await.unwrap();
    let block =
        experience.recall(Query::task(REQUEST).briefing(false)).await.unwrap().block.unwrap();
    assert!(block.contains("Task: stuck refund\n") && !block.contains("kettle"), "{block}");
    assert_eq!(lessons(experience).await[0].task, REQUEST);
}

/// A topic's tool, its customers' words, its error, and the option that works.
const TOPICS: [(&str, &str, &str, &str); 20] = [
    ("refund", "my refund is stuck", "the ledger row is locked", "wait"),
    ("ship", "the parcel never shipped", "the carrier is not available", "ground"),
    ("reset_password", "I cannot reset my password", "the link has expired", "sms"),
    ("cancel_plan", "cancel my subscription", "the plan is in its first period", "prorate"),
    ("issue_invoice", "the invoice is missing", "the tax number is required", "consumer"),
    ("change_address", "I moved to a new address", "the address is not verified", "manual"),
    ("apply_coupon", "my coupon does not work", "the code cannot be combined", "replace"),
    ("exchange", "exchange it for a larger size", "the item is out of stock", "backorder"),
    ("claim_warranty", "it broke under warranty", "the receipt is not found", "serial"),
    ("merge_accounts", "I have two accounts to merge", "both have an open balance", "carry"),
    ("export_data", "I want a copy of my data", "the archive is too large", "split"),
    ("unlock_account", "my login is blocked", "too many attempts", "override"),
    ("redeem_points", "my loyalty points vanished", "the balance is pending", "provisional"),
    ("book_pickup", "arrange a courier pickup", "no slot is free", "locker"),
    ("update_card", "update my payment card", "the card was declined", "challenge"),
    ("gift_wrap", "add gift wrapping", "the order is already packed", "repack"),
    ("match_price", "a competitor has a lower price", "the seller is not approved", "credit"),
    ("pause_plan", "pause deliveries for my holiday", "the next period is closed", "skip"),
    ("unsubscribe", "stop the newsletter emails", "the list is read only", "suppress"),
    ("send_manual", "I need the assembly instructions", "the language is not supported", "english"),
];

fn ticket(number: usize) -> String {
    let (words, order) = (TOPICS[number % 20].1, 10_000 + number);
    let item = ["kettle", "jacket", "camera", "drill", "lamp", "monitor", "tent"][number % 7];
    match number / 20 % 3 {
        0 => format!(
            "Ticket #{number}. Hello support team, {words}. It is about the {item}, order A-{order}. Thank you."
        ),
        1 => format!(
            "Ticket #{number}. Order A-{order} ({item}): {words}. Please help as soon as you can."
        ),
        _ => format!(
            "Ticket #{number}. Hello, I bought a {item} from you and {words}. Thank you for your help."
        ),
    }
}

#[tokio::test]
async fn among_many_templated_tickets_a_new_one_gets_its_topics_fix() {
    let scene = Scene::new().await;
    let experience = &scene.experience;
    let run = |number: usize| {
        let (tool, _, error, option) = TOPICS[number % 20];
        let call = |mode| ToolCall::new(tool, json!({ "order_id": number, "mode": mode }));
        let schema = json!({ "properties": { "mode": { "enum": ["standard", option] } } });
        let calls = [call("standard").error(error), call(option).output("done")];
        checked(&ticket(number), calls, true).tool(Tool::new(tool, schema))
    };
    learn_all(experience, (0..1000).map(run)).await;
    let mut missed = Vec::new();
    for number in 1000..1200 {
        let block = experience.recall(&*ticket(number)).await.unwrap().block.unwrap_or_default();
        if !block.contains(&format!("`mode={}`", TOPICS[number % 20].3)) {
            missed.push(format!("{}\n{block}", ticket(number)));
        }
    }
    assert!(missed.len() <= 10, "{} of 200, such as {}", missed.len(), missed[0]);
}
