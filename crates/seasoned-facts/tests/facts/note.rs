//! How a file becomes passages.

use jiff::civil::date;
use seasoned_facts::note::{Section, sections};
use seasoned_sanitize::Sanitizer;

fn read(source: &str, text: &str) -> Vec<Section> {
    sections(&Sanitizer::default(), source, None, text)
}

fn passages(text: &str) -> Vec<String> {
    read("note.md", text).iter().flat_map(Section::passages).map(|it| it.to_string()).collect()
}

#[test]
fn front_matter_is_dropped_however_it_was_saved() {
    for text in [
        "---\ntitle: Plan\n---\nShip it.",
        "\u{feff}---  \r\ntitle: Plan\r\n---\r\n\r\nShip it.\r\n",
        "---\rtitle: Plan\r---\rShip it.",
        "\n+++\ntitle = 'Plan'\n+++\nShip it.",
        "---\n---\nShip it.",
        "---\ntags:\n- a\n- b\n# why\nthe day it was begun: 2026\n...\nShip it.",
        "---\nauthor: ann@example.com (Ann)\nalso: &a [x, x]\nagain: [*a, *a]\n---\nShip it.",
        "+++\nsummary = \"\"\"\nA plan.\n\"\"\"\n[extra]\nlist = [\n1]\n+++\nShip it.",
    ] {
        assert_eq!(passages(text), ["Ship it."], "{text:?}");
    }
}

#[test]
fn the_title_and_the_date_are_read_however_they_are_spelled() {
    for front_matter in [
        "---\ntitle: \"Fix #12\"\ndate: 2026-03-02 # Monday\n---",
        "---\ntitle: >\n  Fix\n  #12\ndate:\ncreated: '2026-03-02T09:00:00+01:00'\n---",
        "---\nseen: {title: Other, date: 2020-01-01}\nTitle: 'Fix #12'\nDate: [[2026-03-02]]\n---",
        "---\n{\"title\": \"Fix \\u002312\", \"date\": \"2026-03-02\"}\n---",
        "+++\ntitle = 'Fix #12'\ndate = 2026-03-02T09:00:00Z\n[extra]\ndate = 2020-01-01\n+++",
    ] {
        let section = read("note", &format!("{front_matter}\nShip it.")).remove(0);
        assert_eq!(section.words(), "Fix #12\nShip it.", "{front_matter}");
        assert_eq!(section.date, Some(date(2026, 3, 2)), "{front_matter}");
    }
}

#[test]
fn a_rule_or_unclosed_front_matter_loses_no_text() {
    for text in [
        "---\nShip it.\n---\nThen rest.",
        "---\ntitle: Plan\nShip it.",
        "---\n- Ship it.\n---\nThen rest.",
        "---\nDecision: drop it.\n\nWe thought long.\n---\nNext.",
    ] {
        assert_eq!(passages(text), [text]);
    }
}

#[test]
fn the_date_comes_from_the_start_of_the_files_name() {
    assert_eq!(read("notes/2026-03-02-standup.md", "Hi")[0].date, Some(date(2026, 3, 2)));
    for undated in ["2026-03-02/standup.md", "2026-02-30-x.md", "заметки о дне.md"] {
        assert_eq!(read(undated, "Hi")[0].date, None, "{undated}");
    }
}

#[test]
fn a_heading_begins_a_passage() {
    assert_eq!(
        passages("# Plan\n## Build\nMake it.\n\n## Ship\nSend it."),
        ["# Plan\n## Build\nMake it.", "## Ship\nSend it."]
    );
}

#[test]
fn every_word_of_a_long_text_is_in_a_passage_of_bounded_size() {
    for separator in ["\n", ". The ", " ", "。"] {
        let words: Vec<_> = (0..3000).map(|n| format!("слово{n}я")).collect();
        let passages = passages(&words.join(separator));
        assert!(passages.iter().all(|passage| passage.len() <= 400));
        let all = passages.join(" ");
        assert!(words.iter().all(|word| all.contains(word)), "{separator:?}");
    }
    assert_eq!(passages(&"я".repeat(1000)).concat(), "я".repeat(1000));
    assert!(passages(" \n\n").is_empty());
}
