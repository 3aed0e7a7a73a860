//! A verifier that reads JUnit XML reports.

use std::{
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
    time::SystemTime,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::{Reader, events::Event};

use super::{Verifier, from_fn};
use crate::BoxError;

/// Passes if the JUnit report at `path`, or every `.xml` report in that folder, has no failure.
///
/// Only reports written during the run, and since its last edit, count. At least one test must
/// have run; otherwise there is no verdict.
/// Test cases are counted, because the totals in headers are often wrong.
pub fn junit(path: impl Into<PathBuf>) -> impl Verifier + 'static {
    let path = path.into();
    from_fn("junit", move |run| {
        let path = path.clone();
        let since = run.edited_at.map_or(run.started_at, |edited| edited.max(run.started_at));
        async move { tokio::task::spawn_blocking(move || passed(&path, since)).await? }
    })
}

#[derive(Default)]
struct Tally {
    ran: usize,
    failures: usize,
}

fn passed(path: &Path, since: SystemTime) -> Result<bool, BoxError> {
    let at = |path: &Path, cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let mut tally = Tally::default();
    for report in fresh_reports(path, since).map_err(|cause| at(path, &cause))? {
        count(&report, &mut tally).map_err(|cause| at(&report, &cause))?;
    }
    match tally {
        Tally { ran: 0, failures: 0 } => Err(at(path, &"no test ran").into()),
        Tally { failures, .. } => Ok(failures == 0),
    }
}

fn fresh_reports(path: &Path, since: SystemTime) -> Result<Vec<PathBuf>, BoxError> {
    let mut reports = vec![path.to_owned()];
    if path.is_dir() {
        reports =
            fs::read_dir(path)?.map(|entry| entry.map(|it| it.path())).collect::<Result<_, _>>()?;
        reports
            .retain(|report| report.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml")));
    }
    let mut fresh = Vec::new();
    for report in reports {
        if report.metadata()?.modified()? >= since {
            fresh.push(report);
        }
    }
    if fresh.is_empty() {
        Err("no report was written since the run began or last edited a file".into())
    } else {
        Ok(fresh)
    }
}

fn count(report: &Path, tally: &mut Tally) -> Result<(), BoxError> {
    // The markup is ASCII, so a test's name or output in another encoding is only replaced.
    let mut decoder = DecodeReaderBytesBuilder::new();
    let text = decoder
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(File::open(report)?);
    let mut xml = Reader::from_reader(BufReader::new(text));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth, mut ran) = (Vec::new(), 0_usize, false);
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer);
        match event.map_err(|cause| format!("at byte {}: {cause}", xml.error_position()))? {
            Event::Start(element) => {
                depth += 1;
                match element.local_name().as_ref() {
                    "testcase" => {
                        let status =
                            element.try_get_attribute("status")?.map(|status| status.value);
                        ran = !matches!(status.as_deref(), Some("notrun" | "disabled" | "skipped"));
                        let failed = matches!(status.as_deref(), Some("fail" | "failed" | "error"));
                        tally.failures += usize::from(failed);
                    }
                    "skipped" => ran = false,
                    // `flakyFailure` is neither: that test passed in the end.
                    "failure" | "error" => tally.failures += 1,
                    _ => {}
                }
            }
            Event::End(element) => {
                depth -= 1;
                tally.ran += usize::from(ran && element.local_name().as_ref() == "testcase");
            }
            Event::Eof if depth > 0 => return Err("the report is cut off".into()),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
