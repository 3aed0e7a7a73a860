//! The kinds of call that only OpenAI's Responses API has.

use serde_json::{Value, json};

use crate::session::*;

fn shell(results: &[(&str, i32, &str)]) -> [Value; 2] {
    let commands: Vec<_> = results.iter().map(|it| it.0).collect();
    let result = |(_, code, stderr): &(&str, i32, &str)| json!({"stdout": "", "stderr": stderr, "outcome": {"type": "exit", "exit_code": code}});
    let output: Vec<_> = results.iter().map(result).collect();
    [
        json!({"type": "shell_call", "call_id": "s", "action": {"commands": commands}}),
        json!({"type": "shell_call_output", "call_id": "s", "output": output}),
    ]
}

fn list(items: &[Value]) -> String {
    let request = json!({"role": "user", "content": "Mend the tax report"});
    json!({"input": ([&[request], items].concat())}).to_string()
}

#[test]
fn each_command_of_a_shell_call_has_its_own_result() {
    let commands = [("pytest", 2, NO_YAML), ("pip install pyyaml", 0, ""), ("pytest", 0, "")];
    let runs = tested(list(&shell(&commands)));
    assert_eq!((fixes(&runs[0]), verdicts(&runs)), (vec![YAML_FIX.into()], vec![Some(true)]));
}

#[test]
fn a_call_that_may_edit_undoes_a_pass_and_a_search_does_not() {
    let patch = json!({"type": "update_file", "path": "tax.py", "diff": "-a\n+b"});
    let mcp = |server| json!({"type": "mcp_call", "id": "m", "server_label": server, "name": "apply", "output": ""});
    for (item, verdict) in [
        (json!({"type": "apply_patch_call", "call_id": "p", "operation": patch}), None),
        (mcp("files"), None),
        (json!({"type": "computer_call", "call_id": "c"}), None),
        (json!({"type": "list_and_mend_call", "id": "c"}), None),
        (mcp("seasoned"), Some(true)),
        (json!({"type": "web_search_call", "id": "w"}), Some(true)),
        (json!({"type": "file_search_call", "id": "f"}), Some(true)),
    ] {
        let [call, output] = shell(&[("pytest", 0, "")]);
        assert_eq!(verdicts(&tested(list(&[call, output, item.clone()]))), [verdict], "{item}");
    }
}
