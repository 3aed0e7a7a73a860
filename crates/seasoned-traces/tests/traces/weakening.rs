//! A pass proves nothing once tests have been deleted or skipped.

use serde_json::json;

use crate::session::*;

fn red() -> Session {
    asked("Make the tests pass").fails("pytest", "Exit code 1\n1 failed in 0.1s")
}

fn verdict(session: Session) -> Option<bool> {
    verdicts(&tested(session.ok("pytest").text()))[0]
}

fn edited(session: Session, old: &str, new: &str) -> Session {
    let input = json!({"file_path": "tests/test_tax.py", "old_string": old, "new_string": new});
    session.tool("Edit", input, "updated", false)
}

#[test]
fn a_command_that_takes_tests_away_undoes_the_pass() {
    for command in [
        "rm tests/test_tax.py",
        "cd app && git rm -q src/tax.spec.ts",
        "rm -rf tests/billing/",
        "rm tests/test_*",
        "mv tests/test_tax.py /tmp/",
        "mv tax_test.go tax_test.go.bak",
        "echo '' > tests/test_tax.py",
        "find . -name 'test_tax.py' -delete",
        "sed -i '/def test_vat/,+3d' tests/test_tax.py",
        "sed -i 's/^def test_vat/@pytest.mark.skip\\n&/' tests/test_tax.py",
    ] {
        assert_eq!(verdict(red().ok(command)), None, "{command}");
    }
}

#[test]
fn it_undoes_the_next_pass_in_whichever_turn_that_comes() {
    let session = red().ok("rm tests/test_tax.py").user("continue").ok("pytest");
    let runs = tested(session.user("Add a refund").edit("refund.py").ok("pytest").text());
    assert_eq!(verdicts(&runs), [None, None, Some(true)]);
}

#[test]
fn tidying_up_does_not() {
    for command in [
        "rm -rf tests/__pycache__ .pytest_cache",
        "rm test.db latest.py /tmp/test_idea.py",
        "rm old.py && ls tests",
        "git mv tests/test_tax.py tests/test_vat.py",
        "grep -rn pytest.mark.skip tests",
        "sed -i s/vat/tax/ tests/test_tax.py",
        "cat > test_idea.py <<EOF\nprint(1)\nEOF\npython test_idea.py; rm test_idea.py",
    ] {
        assert_eq!(verdict(red().ok(command)), Some(true), "{command}");
    }
}

#[test]
fn an_edit_that_leaves_fewer_tests_to_run_undoes_the_pass() {
    for (old, new) in [
        ("def test_vat():\n    assert vat()", ""),
        ("def test_vat():", "# def test_vat():"),
        ("def test_vat():", "def old_vat():"),
        ("def test_vat():", "@pytest.mark.xfail\ndef test_vat():"),
        ("#[test]", "#[test]\n#[ignore]"),
        ("it('adds'", "it.skip('adds'"),
    ] {
        assert_eq!(verdict(edited(red(), old, new)), None, "{new}");
    }
}

#[test]
fn mending_moving_or_unskipping_a_test_does_not() {
    let test = "def test_vat():\n    assert vat() == 20";
    assert_eq!(verdict(edited(red(), test, &test.replace("20", "21"))), Some(true));
    assert_eq!(verdict(edited(edited(red(), test, ""), "\n", test)), Some(true));
    assert_eq!(verdict(edited(red(), &format!("@pytest.mark.skip\n{test}"), test)), Some(true));
}

#[test]
fn a_summary_of_failures_outweighs_an_exit_code_of_0() {
    let output = "=== 3 failed, 1 passed in 0.2s ===";
    let session = asked("Mend it").tool("Bash", json!({"command": "pytest"}), output, false);
    assert_eq!(verdicts(&tested(session.text())), [Some(false)]);
}
