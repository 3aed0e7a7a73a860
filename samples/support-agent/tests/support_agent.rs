//! Runs the sample as a user does.
#![allow(clippy::unwrap_used)]

use std::process::Command;

#[test]
fn the_second_ticket_is_told_the_strategy_and_nothing_of_the_first() {
    let done = Command::new(env!("CARGO_BIN_EXE_support-agent")).output().unwrap();
    assert!(done.status.success(), "{done:?}");
    let output = String::from_utf8(done.stdout).unwrap();
    let (first, second) = output.split_once("Run 2").unwrap();
    let calls =
        |text: &str| (text.matches("refund(A-").count(), text.matches("\"ok\":false").count());
    assert_eq!((calls(first), calls(second)), ((2, 1), (1, 0)), "{output}");
    assert!(second.contains("`strategy=wait-for-lock`"), "{second}");
    for private in ["Customerone", "Sample Street", "kettle", "4812"] {
        assert!(first.contains(private) && !second.contains(private), "{private}: {second}");
    }
}
