//! OpenAI's and Anthropic's message lists, and benchmarks' results.

use seasoned_traces::Harvester;
use serde_json::{Value, json};

use crate::session::*;

fn user(text: &str) -> [Value; 1] {
    [json!({"role": "user", "content": text})]
}

fn call(name: &str, arguments: Value, output: &str) -> [Value; 2] {
    let function = json!({"name": name, "arguments": arguments.to_string()});
    [
        json!({"role": "assistant", "tool_calls": [{"id": "call_1", "function": function}]}),
        json!({"role": "tool", "tool_call_id": "call_1", "content": output}),
    ]
}

fn bash(command: &str, output: &str) -> [Value; 2] {
    call("bash", json!({"command": command}), output)
}

fn two_requests() -> Vec<Value> {
    [&user("Build the site")[..], &bash("make", ""), &user("Publish the site"), &bash("./up", "")]
        .concat()
}

#[test]
fn a_list_reads_the_same_in_every_layout() {
    let list = two_requests();
    let wrapped = json!({"messages": list});
    for file in [json!(list).to_string(), format!("{wrapped:#}"), lines(&list), lines(&[wrapped])] {
        assert_eq!(tasks(&runs(&file)), ["Build the site", "Publish the site"], "{file}");
    }
}

#[test]
fn equal_conversations_in_one_file_are_different_runs() {
    let runs = runs(lines(&[json!(two_requests()), json!(two_requests())]));
    assert_eq!(runs.len(), 4);
    assert_ne!(runs[0].run_id, runs[2].run_id);
}

#[test]
fn an_episode_with_a_reward_stays_whole() {
    let episode = |reward: Value| json!({"task_id": 3, "reward": reward, "traj": two_requests()});
    let file = json!([episode(1.0.into()), episode(0.5.into()), episode(false.into())]).to_string();
    let runs = runs(&file);
    assert_eq!(verdicts(&runs), [Some(true), Some(false), Some(false)]);
    assert_eq!((calls(&runs[0]).len(), runs[0].task_id.as_deref()), (2, Some("3")));
    let lenient = read(&Harvester::new().min_reward(0.5), file).0;
    assert_eq!(verdicts(&lenient), [Some(true), Some(true), Some(false)]);
}

#[test]
fn with_no_status_a_failure_is_read_from_the_output_and_a_success_proves_nothing() {
    let list = [
        &user("Sort the report")[..],
        &bash("cat old.log", "Traceback and error: of long ago"),
        &bash("jq . a.json", "bash: jq: command not found"),
        &bash("apt-get install jq", "done"),
        &bash("jq . a.json", "{}"),
    ];
    let harvester = Harvester::new().verified_by("jq . a.json").unwrap();
    let runs = read(&harvester, json!(list.concat()).to_string()).0;
    assert_eq!(fixes(&runs[0]), ["jq: command not found → `apt-get install jq`"]);
    assert_eq!(verdicts(&runs), [None]);
}

#[test]
fn anthropics_blocks_and_commands_in_prose_are_calls() {
    let session = Session::default().user("Build it all").fails("make", "make: not found");
    let list: Vec<_> = session.0.iter().map(|event| &event["message"]).collect();
    assert!(calls(&runs(json!(list).to_string())[0])[0].failed());

    let list = json!([
        {"role": "user", "content": "Build it all"},
        {"role": "assistant", "content": "I will.\n```bash\nmake\n```"},
        {"role": "user", "content": "<returncode>2</returncode>\n<output>\nno rule\n</output>"},
    ]);
    let runs = runs(list.to_string());
    let made = &calls(&runs[0])[0];
    assert_eq!((&made.arguments["command"], made.exit_code), (&json!("make"), Some(2)));
}

#[test]
fn a_customers_details_reach_neither_the_task_nor_an_error() {
    let profile = json!({"name": {"first_name": "Noor", "last_name": "Vale"}, "address1": "4 Elm Row",
        "guests": [{"first_name": "Idris"}], "cards": [{"id": "card_blue"}]});
    let list = [
        &user("I'm Pia Lund, id pia_l_204. Move Idris on booking K7TQ2B to 4 Elm Row")[..],
        &call("get_user", json!({"user_id": "pia_l_204"}), &profile.to_string()),
        &call("move_guest", json!({}), "Error: card_blue of Noor has expired"),
    ];
    let runs = runs(json!({"reward": 1, "traj": list.concat()}).to_string());
    assert_eq!(runs[0].task, "I'm <name>, id <id>. Move <name> on booking <id> to <address>");
    assert_eq!(calls(&runs[0])[1].output.as_deref(), Some("Error: <id> of <name> has expired"));
}

#[test]
fn a_coding_task_keeps_its_codes() {
    let task = "This is Python: mend E0432 and TS2304 on port 54321";
    assert_eq!(tasks(&Session::default().user(task).ok("make").runs()), [task]);
}
