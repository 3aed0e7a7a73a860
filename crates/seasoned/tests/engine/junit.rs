//! The verifier that reads JUnit XML.

use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, SystemTime},
};

use seasoned::{Timestamp, ToolCall, verify};
use serde_json::json;

use crate::scene::Scene;

const HOUR: Duration = Duration::from_secs(3600);
const PASSES: &str = r#"<testcase name="adds"/>"#;
const FAILS: &str = r#"<testcase name="rounds"><failure message="1 != 2"/></testcase>"#;
const SKIPS: &str = r#"<testcase name="slow"><skipped/></testcase>"#;

fn suite(cases: &str) -> String {
    format!(r#"<testsuite name="café" tests="1" failures="0">{cases}</testsuite>"#)
}

/// File systems round their times, so each is set outright.
fn write(path: &Path, report: impl AsRef<[u8]>, at: SystemTime) {
    fs::write(path, report).unwrap();
    File::options().write(true).open(path).unwrap().set_modified(at).unwrap();
}

async fn result(scene: &Scene, path: &Path) -> Option<bool> {
    scene.run(verify::junit(path)).await.checks[0].passed
}

async fn results<R: AsRef<[u8]>>(reports: impl IntoIterator<Item = R>) -> Vec<Option<bool>> {
    let (scene, mut results) = (Scene::new().await, Vec::new());
    let path = scene.store.folder.path().join("report.xml");
    for report in reports {
        write(&path, report, SystemTime::now() + HOUR);
        results.push(result(&scene, &path).await);
    }
    results
}

#[tokio::test]
async fn a_report_passes_with_skipped_flaky_and_nested_tests() {
    let reports = [
        suite(PASSES),
        suite(&[PASSES, SKIPS].concat()),
        suite(r#"<testcase name="net"><flakyFailure message="reset"/></testcase>"#),
        suite(
            "<testcase><system-out><![CDATA[<failure/>]]></system-out></testcase><!-- <error/> -->",
        ),
        format!("<testsuites>{}</testsuites>", suite(&suite(PASSES))),
    ];
    assert_eq!(results(reports).await, [Some(true); 5]);
}

#[tokio::test]
async fn one_failure_or_error_fails_it_whatever_the_header_says() {
    let reports = [
        FAILS,
        &suite(&suite(FAILS)),
        r#"<testcase name="io"><error type="OSError">denied</error></testcase>"#,
        r#"<testcase name="io" status="fail"/>"#,
        r#"<error message="the suite could not be set up"/>"#,
    ];
    assert_eq!(results(reports.map(|it| suite(&[PASSES, it].concat()))).await, [Some(false); 5]);
}

#[tokio::test]
async fn a_report_in_which_no_test_ran_gives_no_verdict() {
    let disabled = suite(r#"<testcase name="old" status="notrun"/>"#);
    let reports = ["", "<testsuites/>", &suite(""), &suite(SKIPS), &disabled, "4 passed"];
    assert_eq!(results(reports).await, [None; 6]);
}

#[tokio::test]
async fn a_report_cut_off_anywhere_gives_no_verdict() {
    let whole = suite(&[PASSES, PASSES].concat()).into_bytes();
    let cuts = results((0..whole.len()).map(|end| &whole[..end])).await;
    assert_eq!(cuts, vec![None; whole.len()]);
}

#[tokio::test]
async fn a_report_may_have_a_byte_order_mark_or_be_utf_16_or_latin_1() {
    for (cases, passes) in [(PASSES, true), (FAILS, false)] {
        let marked = format!("\u{feff}{}\r\n", suite(cases));
        let declared = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{}"#, suite(cases));
        let reports: [Vec<u8>; 4] = [
            marked.bytes().collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            declared.chars().map(|c| c as u8).collect(),
        ];
        assert_eq!(results(reports).await, [Some(passes); 4]);
    }
}

#[tokio::test]
async fn a_missing_or_stale_report_gives_no_verdict() {
    let scene = Scene::new().await;
    let path = scene.store.folder.path().join("report.xml");
    assert_eq!(result(&scene, &path).await, None);
    assert!(scene.reports.last().contains("report.xml"));

    write(&path, suite(PASSES), SystemTime::now() - HOUR);
    assert_eq!(result(&scene, &path).await, None);

    write(&path, suite(PASSES), SystemTime::now() + HOUR);
    let run = scene.begin(verify::junit(&path)).await;
    assert!(run.check().await);
    let edit = ToolCall::new("Edit", json!({ "file_path": "app.py" }));
    run.report(edit.timed(Timestamp::now() + 2 * HOUR, Duration::ZERO)).await;
    assert_eq!(run.finish().await.checks[0].passed, None, "the code changed after the tests ran");
}

#[tokio::test]
async fn a_folder_is_judged_by_all_of_its_fresh_reports() {
    let (scene, folder) = (Scene::new().await, tempfile::tempdir().unwrap());
    let (stale, fresh) = (SystemTime::now() - HOUR, SystemTime::now() + HOUR);
    write(&folder.path().join("old.xml"), suite(FAILS), stale);
    write(&folder.path().join("notes.txt"), suite(FAILS), fresh);
    write(&folder.path().join("a.xml"), suite(PASSES), fresh);
    assert_eq!(result(&scene, folder.path()).await, Some(true));
    write(&folder.path().join("b.XML"), suite(FAILS), fresh);
    assert_eq!(result(&scene, folder.path()).await, Some(false));
}
