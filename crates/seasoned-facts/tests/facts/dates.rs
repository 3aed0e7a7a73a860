//! The days that a query names.

use jiff::civil::date;
use seasoned_facts::dates::named;

/// Asked on Wednesday 17 June 2026.
fn days(query: &str) -> Option<String> {
    named(query, date(2026, 6, 17)).map(|days| format!("{} {}", days.start(), days.end()))
}

#[test]
fn each_way_to_name_a_date_gives_its_days() {
    for (query, expected) in [
        ("the call on 2025-11-03", "2025-11-03 2025-11-03"),
        ("on May 23, 2023?", "2023-05-23 2023-05-23"),
        ("the 3rd of Feb 2024", "2024-02-03 2024-02-03"),
        ("on 24 December", "2025-12-24 2025-12-24"),
        ("yesterday's outage", "2026-06-16 2026-06-16"),
        ("last March", "2026-03-01 2026-03-31"),
        ("last June", "2025-06-01 2025-06-30"),
        ("Sept 2025", "2025-09-01 2025-09-30"),
        ("in October", "2025-10-01 2025-10-31"),
        ("February 2024", "2024-02-01 2024-02-29"),
        ("3 days ago", "2026-06-14 2026-06-14"),
        ("two weeks ago", "2026-05-31 2026-06-06"),
        ("a couple of months ago", "2026-04-02 2026-05-02"),
        ("last week", "2026-06-08 2026-06-14"),
        ("last Friday", "2026-06-12 2026-06-12"),
        ("this month", "2026-06-01 2026-06-30"),
        ("in 2022", "2022-01-01 2022-12-31"),
    ] {
        assert_eq!(days(query).as_deref(), Some(expected), "{query}");
    }
}

#[test]
fn words_that_only_look_like_dates_name_none() {
    for query in
        ["May I march on?", "port 2022", "the last release", "2026-13-45", "65535 years ago", ""]
    {
        assert_eq!(days(query), None, "{query}");
    }
}
