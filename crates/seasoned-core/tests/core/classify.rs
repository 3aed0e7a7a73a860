//! Reading how a live call ended.

use std::sync::Arc;

use seasoned_core::{
    capture::{
        call::{Capture, Tables},
        classify::{self, Classifier, Ending},
    },
    model::run::ToolCall,
};

use crate::agent::capture;

fn classified(output: &str) -> ToolCall {
    let mut call = ToolCall::shell("make").output(output);
    Capture::default().classify(&mut call);
    call
}

#[test]
fn an_exit_code_is_read_where_tools_put_it() {
    for output in [
        "exit=3\nboom",
        "exit=3 boom",
        "Exit code 3\nboom",
        "boom\nExit Code: 3\nSignal: (none)",
        "boom\nexit status 3\n",
        "boom\n[Command finished with exit code 3]",
        "Chunk ID: 1d70\nWall time: 0.1 seconds\nProcess exited with code 3\nOutput:\nexit status 1",
        r#"{"exit_code":3,"stdout":"exit=0"}"#,
        r#"{"returncode":"3"}"#,
        r#"{"output":"boom","metadata":{"exit_code":3}}"#,
    ] {
        assert_eq!(classified(output).exit_code, Some(3), "{output}");
    }
}

#[test]
fn printing_a_log_or_a_script_is_no_failure() {
    for output in [
        "start\nExit code 3\nend",
        "#!/bin/sh\nexit 3",
        "the job ended with exit code 3",
        r#"{"code":404}"#,
    ] {
        assert!(!classified(output).failed(), "{output}");
    }
}

#[test]
fn a_json_field_can_be_named() {
    let call = ToolCall::shell("make").output(r#"{"job":{"rc":2}}"#);
    assert_eq!(classify::json_field("job.rc").classify(&call), Some(Ending::Exited(2)));
}

#[test]
fn a_reported_exit_code_is_left_alone() {
    let mut call = ToolCall::shell("cat log").exit_code(0).output("exit=3");
    Capture::default().classify(&mut call);
    assert!(!call.failed());
}

#[test]
fn the_first_classifier_to_answer_decides() {
    let classifiers: [Arc<dyn Classifier>; 2] =
        [Arc::new(|_: &ToolCall| Some(true)), Arc::new(classify::exit_code_in_text())];
    let mut call = ToolCall::shell("deploy").output("exit=0\nquota is used up");
    let tables = Tables { classifiers: classifiers.into(), ..Tables::default() };
    Capture::new(Default::default(), tables).classify(&mut call);
    assert_eq!(capture(call).failure().unwrap().symptom().line.unwrap(), "quota is used up");
}

#[test]
fn the_symptom_comes_from_the_text_inside_a_json_result() {
    let call = classified(
        r#"{"exit_code":1,"stdout":"building\n","stderr":"sh: 1: protoc: not found\n"}"#,
    );
    assert_eq!(capture(call).failure().unwrap().symptom().line.unwrap(), "protoc: not found");
}
