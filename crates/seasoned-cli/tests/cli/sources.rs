//! Calendars, notes and events as sources of facts, and the patterns that they show.

use serde_json::{Value, json};

use crate::shell::{Ran, Shell};

/// A calendar as Google writes it, of events that are each given as their lines.
fn calendar(zone: &str, events: &[String]) -> String {
    let event = |(at, lines): (usize, &String)| {
        format!(
            "BEGIN:VEVENT\nUID:e{at}@example.com\nSUMMARY:Planning\n  review\n{lines}\nEND:VEVENT\n"
        )
    };
    let events: String = events.iter().enumerate().map(event).collect();
    format!("BEGIN:VCALENDAR\nVERSION:2.0\n{zone}{events}END:VCALENDAR\n").replace('\n', "\r\n")
}

fn moved(from: &str, to: &str) -> String {
    format!("RECURRENCE-ID;TZID=Europe/Berlin:{from}\nDTSTART;TZID=Europe/Berlin:{to}")
}

/// Three Mondays' meetings, moved to different hours of the Tuesdays after.
fn mondays() -> Vec<String> {
    let days = [("02", "03T09"), ("09", "10T11"), ("16", "17T14")];
    days.map(|(from, to)| moved(&format!("202603{from}T090000"), &format!("202603{to}0000"))).into()
}

fn run(shell: &Shell, args: &[&str]) -> Ran {
    Ran::of(shell.command(args).env("TZ", "UTC"), "")
}

fn facts(shell: &Shell) -> Vec<Value> {
    shell.run(&["--json", "facts", "list"]).exits(0).json()
}

/// The texts of the facts that the file shows.
fn shown_by(name: &str, content: &str, flags: &[&str]) -> Vec<String> {
    let shell = Shell::new();
    shell.write(name, content);
    run(&shell, &[&["notes", "add", name], flags].concat()).exits(0);
    texts(&shell)
}

fn texts(shell: &Shell) -> Vec<String> {
    let mut texts: Vec<String> =
        facts(shell).iter().map(|it| it["text"].as_str().unwrap().into()).collect();
    texts.sort();
    texts
}

fn shown_by_events(events: impl IntoIterator<Item = Value>) -> Vec<String> {
    let shell = Shell::new();
    let lines: String = events.into_iter().map(|event| format!("{event}\n")).collect();
    shell.pipe(&["facts", "ingest", "-"], lines).exits(0);
    texts(&shell)
}

fn commit(day: u32, hour: u32, minute: u32) -> Value {
    json!({"source": "git", "at": format!("2026-03-{day:02}T{hour:02}:{minute:02}:00+09:00")})
}

const MONDAYS: &str = "Often reschedules meetings planned for a Monday";
const BREAKS: &str = "Often reschedules meetings planned for the first days after a break";
const LATE: &str = "Is often active late at night, between 22:00 and 05:00";

#[test]
fn three_moved_mondays_are_a_pattern_that_cites_them_once() {
    let shell = Shell::new();
    for name in ["work.ics", "copy.ics"] {
        shell.write(name, calendar("", &mondays()));
    }
    let added = run(&shell, &["--json", "notes", "add", "work.ics", "work.ics", "copy.ics"]);
    assert!(added.exits(0).json().iter().all(|file| file["episodes"] == 3));
    let [pattern] = &facts(&shell)[..] else { panic!("{:?}", texts(&shell)) };
    assert_eq!((&pattern["text"], &pattern["kind"]), (&json!(MONDAYS), &json!("pattern")));
    assert_eq!(pattern["evidence"].as_array().unwrap().len(), 3);
    let found = shell.run(&["notes", "search", "planning review"]).exits(0).stdout;
    assert!(found.contains("Planning review (moved from 2026-03-"), "{found}");
}

#[test]
fn two_moves_a_cancellation_and_an_edit_in_place_are_no_pattern() {
    let mut events = mondays();
    events[2] += "\nSTATUS:CANCELLED";
    // The same moment, written in another zone.
    events
        .push("RECURRENCE-ID;TZID=Europe/Berlin:20260323T090000\nDTSTART:20260323T080000Z".into());
    events.push(
        "RECURRENCE-ID;TZID=W. Europe Standard Time:20260330T000000\nDTSTART;VALUE=DATE:20260330"
            .into(),
    );
    events.push("DTSTART;TZID=\"W. Europe Standard Time:20260331T150000\"".into());
    assert_eq!(shown_by("work.ics", &calendar("", &events), &[]), [""; 0]);
}

#[test]
fn a_later_export_that_moves_a_meeting_back_withdraws_the_pattern() {
    let (shell, mut events) = (Shell::new(), mondays());
    for expected in [vec![MONDAYS], vec![]] {
        shell.write("work.ics", calendar("", &events));
        run(&shell, &["notes", "add", "work.ics"]).exits(0);
        assert_eq!(texts(&shell), expected);
        events[0] = moved("20260302T090000", "20260302T090000") + "\nSEQUENCE:2";
    }
}

#[test]
fn hours_are_the_users_own() {
    let starts = ["20260303T141000Z", "20260305T153000Z", "20260310T164500Z"];
    let events = starts.map(|start| format!("DTSTART:{start}"));
    let (plain, tokyo) = (calendar("", &events), calendar("X-WR-TIMEZONE:Asia/Tokyo\n", &events));
    assert_eq!(shown_by("a.ics", &plain, &[]), [""; 0]);
    assert_eq!(shown_by("a.ics", &tokyo, &[]), [LATE]);
    assert_eq!(shown_by("a.ics", &plain, &["--time-zone", "Asia/Tokyo"]), [LATE]);
    assert_eq!(shown_by("a.ics", &tokyo, &["--time-zone", "Europe/Lisbon"]), [""; 0]);

    // All-day events begin at midnight, and that is no late night.
    let days = ["03", "05", "10"].map(|day| format!("DTSTART;VALUE=DATE:202603{day}"));
    assert_eq!(shown_by("a.ics", &calendar("", &days), &[]), [""; 0]);
    // The clocks skip the first of these, and repeat the second.
    let starts = ["20260329T023000", "20251026T023000", "20260310T233000"];
    let events = starts.map(|start| format!("DTSTART;TZID=W. Europe Standard Time:{start}"));
    assert!(shown_by("a.ics", &calendar("", &events), &[]).contains(&LATE.into()));
}

#[test]
fn meetings_moved_after_leave_or_a_silence_are_a_pattern() {
    let leave = |from, to| format!("DTSTART;VALUE=DATE:2026{from}\nDTEND;VALUE=DATE:2026{to}");
    let mut events = vec![
        moved("20260311T090000", "20260313T090000"),
        moved("20260312T090000", "20260313T110000"),
        moved("20260416T090000", "20260417T150000"),
    ];
    assert_eq!(shown_by("a.ics", &calendar("", &events), &[]), [""; 0]);
    events.extend([leave("0304", "0311"), leave("0413", "0416")]);
    assert_eq!(shown_by("a.ics", &calendar("", &events), &[]), [BREAKS]);

    let moved = |(day, hour)| {
        let mut event = commit(day, hour, 0);
        event["details"] = json!({"rescheduled_from": "2026-03-18T09:00:00+09:00"});
        event
    };
    let work = [commit(2, 9, 0), commit(3, 10, 0), commit(5, 11, 0), commit(17, 12, 0)];
    assert_eq!(
        shown_by_events(work.into_iter().chain([(19, 13), (19, 14), (20, 15)].map(moved))),
        [BREAKS]
    );
}

#[test]
fn a_pattern_needs_two_sessions_and_more_than_chance() {
    let one_night = [commit(3, 22, 10), commit(3, 23, 10), commit(3, 23, 40)];
    assert_eq!(shown_by_events(one_night.clone()), [""; 0]);
    let two_nights = || one_night.clone().into_iter().chain([commit(6, 1, 0)]);
    assert_eq!(shown_by_events(two_nights()), [LATE]);
    let every_day = (1..29).map(|day| commit(day, 8 + day % 9, 0));
    assert_eq!(shown_by_events(two_nights().chain(every_day)), [""; 0]);
}

#[test]
fn three_weeks_of_weekday_mornings_show_a_peak_hour_and_no_weekends() {
    // The second of March is a Monday.
    let weekdays = || (2..21).filter(|day| (day - 2) % 7 < 5).map(|day| commit(day, 10, day));
    let peak = "Is most active at one time of day: between 10:00 and 11:00";
    let avoids = "Avoids weekends: schedules work and meetings on weekdays";
    assert_eq!(shown_by_events(weekdays().rev()), [avoids, peak]);
    assert_eq!(shown_by_events(weekdays().chain([commit(7, 15, 0), commit(15, 16, 0)])), [peak]);
    assert_eq!(shown_by_events(weekdays().take(5)), [peak]);
}

#[test]
fn a_broken_calendar_is_named_and_the_rest_load() {
    let (shell, good) = (Shell::new(), calendar("", &mondays()));
    shell.write("cut.ics", &good[..good.len() / 2]);
    shell.write("page.ics", "<html>Sign in</html>");
    shell.write("good.ics", format!("\u{feff}{}", good.replace("\r\n", "\n").trim_end()));
    shell.write(
        "part.ics",
        calendar("", &["DTSTART:20260101T120000".into(), "DTSTART:soon".into()]),
    );
    let ran = run(&shell, &["notes", "add", "."]).exits(1);
    for named in [
        "cut.ics: is cut off after line",
        "page.ics: is not a calendar",
        "part.ics: event 2 has no DTSTART",
    ] {
        assert!(ran.stderr.contains(named), "{named} in {}", ran.stderr);
    }
    assert_eq!(texts(&shell), [MONDAYS]);
    run(&shell, &["notes", "add", "good.ics", "--time-zone", "Mars/Olympus"]).exits(2);
}

#[test]
fn only_the_prose_of_the_users_own_notes_makes_facts() {
    let note = "---\ndate: 2026-03-02\n---\n# I prefer red\n\nMy home airport\nis **SFO**.\n\n\
                > I prefer green.\n\n```\nI prefer blue.\n```\n\n\
                - I am allergic to peanuts.\n- [ ] I prefer pink.\n- ~~I prefer grey.~~\n";
    assert_eq!(shown_by("me.md", note, &[]), [""; 0]);
    let found = shown_by("me.md", note, &["--mine"]);
    assert!(
        found.len() == 2 && found.concat().contains("SFO") && found.concat().contains("peanuts"),
        "{found:?}"
    );
}

#[test]
fn editing_a_note_adds_no_evidence_and_an_older_note_changes_nothing() {
    let shell = Shell::new();
    shell.write("2026-01-05.md", "My home airport is SFO.\n");
    for text in ["My home airport is SJC.\n", "A good day.\n\nMy home airport is SJC.\n"] {
        shell.write("2026-03-02.md", text);
        run(&shell, &["notes", "add", "--mine", "2026-03-02.md", "2026-01-05.md"]).exits(0);
    }
    let [fact] = &facts(&shell)[..] else { panic!("{:?}", texts(&shell)) };
    assert!(fact["text"].as_str().unwrap().contains("SJC"));
    assert_eq!(fact["evidence"].as_array().unwrap().len(), 1);
}

#[test]
fn removing_a_file_takes_what_rested_on_it() {
    let shell = Shell::new();
    shell.write("work.ics", calendar("", &mondays()));
    shell.write("me.md", "My home airport is SFO.\n");
    run(&shell, &["notes", "add", "--mine", "."]).exits(0);
    assert_eq!(facts(&shell).len(), 2);
    run(&shell, &["notes", "remove", "me.md"]).exits(0);
    assert_eq!(texts(&shell), [MONDAYS]);
    run(&shell, &["notes", "remove", "work.ics"]).exits(0);
    assert_eq!(texts(&shell), [""; 0]);
}

#[test]
fn a_calendar_gives_the_same_with_trailing_spaces_or_old_line_ends() {
    for line_end in ["  \r\n", "\r"] {
        let saved = calendar("", &mondays()).replace("\r\n", line_end);
        assert_eq!(shown_by("work.ics", &saved, &[]), [MONDAYS], "{line_end:?}");
    }
}

#[test]
fn an_old_note_never_passes_for_a_new_one() {
    let shell = Shell::new();
    shell.write("a.md", "---\ndate: 2019-03-02 23:10:00 +0100 # Jekyll\n---\nI live in Bern.");
    shell.write("2020-01-01-b.md", "---\ndate: {{date}}\n---\nI live in Graz.");
    shell.write("c.md", "---\ndate: 02/03/2021\n---\nI live in Oslo.");
    shell.write("e.md", "---\ndate: 2021-03-02\ntitle: Re: moving\n---\nI live in Riga.");
    shell.write("2024-01-05-d.txt", "\tI live in Lyon.");
    let ran = run(&shell, &["notes", "add", "--mine", "."]).exits(1);
    assert!(ran.stderr.contains("c.md: the date in its front matter"), "{}", ran.stderr);
    assert!(ran.stderr.contains("e.md: line 3: its front matter is not"), "{}", ran.stderr);
    assert_eq!(texts(&shell), ["I live in Lyon"]);
}

#[test]
fn a_folded_line_is_whole_wherever_it_was_cut() {
    let shell = Shell::new();
    let lines: [&[u8]; 8] = [
        b"BEGIN:VCALENDAR",
        b"BEGIN:VEVENT",
        b"DTSTART:20260302T090000Z",
        b"SUMMARY:Billing mee",
        b" ting in Z\xc3",
        b" \xbcrich",
        b"END:VEVENT",
        b"END:VCALENDAR",
    ];
    shell.write("a.ical", lines.join(&b"\r\r\n"[..]));
    run(&shell, &["notes", "add", "a.ical"]).exits(0);
    let found = run(&shell, &["notes", "search", "billing"]).exits(0).stdout;
    assert!(found.contains("09:00: Billing meeting in Zürich"), "{found}");
}
