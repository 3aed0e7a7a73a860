//! Files as they are really saved, cut off or mistaken.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use seasoned_traces::Harvester;
use serde_json::json;

use crate::session::*;

fn transcript() -> String {
    let first = Session::default().user("Build the café's \"site\" {now} \\").ok("make");
    first.user("Publish the site").ok("./up").text()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
    gzip.write_all(text.as_bytes()).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn however_it_is_saved_it_gives_the_same_runs() {
    let text = transcript();
    let marked = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let zstd = zstd::encode_all(text.as_bytes(), 1).unwrap();
    for file in [gzip(&text), zstd, marked.into_bytes(), utf16] {
        assert_eq!(json!(runs(file)), json!(runs(&text)));
    }
}

#[test]
fn a_last_line_that_is_cut_off_anywhere_is_counted() {
    let (text, harvester) = (transcript(), Harvester::new());
    let line = text.lines().next().unwrap().as_bytes();
    for length in 1..line.len() {
        let (runs, skipped) = read(&harvester, [text.as_bytes(), &line[..length]].concat());
        assert_eq!((runs.len(), skipped.broken, skipped.first_broken_line), (2, 1, Some(7)));
    }
    let gzip = gzip(&text);
    let (runs, skipped) = read(&harvester, &gzip[..gzip.len() - 30]);
    assert_eq!((runs.len(), skipped.broken), (2, 1));
}

#[test]
fn zstd_is_read_frame_after_frame_until_it_is_cut_off() {
    let frame = |line: &str| zstd::encode_all(line.as_bytes(), 1).unwrap();
    let file: Vec<_> = transcript().split_inclusive('\n').flat_map(frame).collect();
    assert_eq!(json!(runs(&file)), json!(runs(transcript())));
    let (runs, skipped) = read(&Harvester::new(), &file[..file.len() - 9]);
    assert_eq!((runs.len(), skipped.broken), (2, 1));
}

#[test]
fn reading_goes_on_past_broken_lines_and_unknown_events() {
    let junk = "{\"type\":\"us\n{\"a\":{\"b\":1}\n{\"type\":\"novelty\"}\nnot json\n";
    let (runs, skipped) = read(&Harvester::new(), format!("{junk}{}", transcript()));
    assert_eq!((runs.len(), skipped.broken, skipped.unknown_events), (2, 3, 1));
    assert_eq!(runs[0].source.as_deref(), Some("t.jsonl:5"));
}

#[test]
fn half_an_emoji_does_not_cost_its_line() {
    let runs = runs(transcript().replace("Publish", r"\ud83d Publish"));
    assert_eq!(runs[1].task, "\u{fffd} Publish the site");
}

#[test]
fn an_unknown_format_is_named() {
    let harvester = Harvester::new();
    for (file, found) in [("{\"name\": 1}", "JSON of another kind"), ("# Notes", "not JSON")] {
        let mut runs = harvester.read("t", file.as_bytes()).unwrap();
        let error = runs.next().unwrap().unwrap_err().to_string();
        assert!(error.starts_with(&format!("unknown format ({found}")), "{error}");
    }
}

#[test]
fn a_field_of_any_other_type_is_no_reason_to_panic() {
    let events = Session::default().user("Build the site").ok("make").0;
    let harvester = Harvester::new();
    for pointer in
        ["/message", "/message/content", "/message/content/0", "/message/content/0/input"]
    {
        for odd in [json!(null), json!(1), json!("a"), json!([1]), json!({})] {
            let mut changed = events.clone();
            let places = changed[1..].iter_mut().filter_map(|event| event.pointer_mut(pointer));
            places.for_each(|place| *place = odd.clone());
            let (runs, _) = read(&harvester, lines(&changed) + &lines(&events));
            assert_eq!(runs.last().unwrap().task, "Build the site");
        }
    }
}
