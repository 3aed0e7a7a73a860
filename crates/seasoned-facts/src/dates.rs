//! The days that a query names, in English: "16 June 2023", "last March", "two weeks ago".

use std::ops::RangeInclusive;

use jiff::{Span, ToSpan, civil::Date};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// What happened is often written down in the days that follow.
pub(crate) const DAYS_TO_WRITE_UP: i32 = 10;

/// Some days, first to last.
pub type Days = RangeInclusive<Date>;

/// Reads days from the start of some lowercase words, given today's date.
type Reading = fn(&[&str], Date) -> Option<Days>;

/// The more exact forms come first.
const READINGS: [Reading; 5] = [day, month, ago, last, year];

/// The days that `query` names, if it names any.
pub fn named(query: &str, today: Date) -> Option<Days> {
    let query = query.to_lowercase();
    let words: Vec<_> = (query.split(|c: char| !c.is_alphanumeric() && c != '-'))
        .filter(|word| !word.is_empty() && !matches!(*word, "of" | "the"))
        .collect();
    READINGS.iter().find_map(|read| (0..words.len()).find_map(|at| read(&words[at..], today)))
}

/// The index keys under which notes about `days` are found: by day for a week or so, else by month.
pub fn keys_for(days: &Days) -> Vec<String> {
    let by_day = (*days.end() - *days.start()).get_days() < 10;
    let end = days.end().saturating_add(DAYS_TO_WRITE_UP.days());
    let all = days.start().series(1.day()).take_while(|day| *day < end);
    let mut keys: Vec<_> = all.map(|day| keys_of(day)[usize::from(!by_day)].clone()).collect();
    keys.dedup();
    keys
}

pub(crate) fn keys_of(day: Date) -> [String; 2] {
    [format!("day {day}"), format!("month {}", day.first_of_month())]
}

pub(crate) fn iso(text: &str) -> Option<Date> {
    text.parse().ok().filter(|_| text.len() == 10 && text.as_bytes()[4] == b'-')
}

fn day(words: &[&str], today: Date) -> Option<Days> {
    let date = match *words {
        ["today", ..] => today,
        ["yesterday", ..] => today.yesterday().ok()?,
        [word, ..] if word.contains('-') => iso(word)?,
        [first, second, ref rest @ ..] => {
            let pair = |month, day| Some((month_number(month)?, day_number(day)?));
            let (month, day) = pair(first, second).or_else(|| pair(second, first))?;
            let year = rest.first().and_then(|word| year_number(word));
            let passed = (month, day) <= (today.month(), today.day());
            Date::new(year.unwrap_or(today.year() - i16::from(!passed)), month, day).ok()?
        }
        _ => return None,
    };
    Some(date..=date)
}

fn month(words: &[&str], today: Date) -> Option<Days> {
    let (year, month) = match *words {
        [first, second, ref rest @ ..] if matches!(first, "in" | "during" | "this" | "last") => {
            let month = month_number(second)?;
            let passed = month < today.month() || month == today.month() && first != "last";
            let latest = today.year() - i16::from(!passed && first != "this");
            (rest.first().and_then(|word| year_number(word)).unwrap_or(latest), month)
        }
        [month, year, ..] => (year_number(year)?, month_number(month)?),
        _ => return None,
    };
    period("month", Date::new(year, month, 1).ok()?)
}

fn ago(words: &[&str], today: Date) -> Option<Days> {
    let [count, unit, "ago", ..] = *words else { return None };
    let count = match count {
        "a" => 1,
        "couple" => 2,
        _ => count.parse::<u16>().ok().or_else(|| Some(place(&NUMBERS, count)? as u16))?,
    };
    let unit = unit.trim_end_matches('s');
    let then = today.checked_sub(span(unit, count)?).ok()?;
    // No one counts weeks or months to the day.
    let slack = match unit {
        "day" => 0,
        "week" => 3,
        "month" => 15,
        _ => 182,
    };
    Some(then.saturating_sub(slack.days())..=then.saturating_add(slack.days()))
}

fn last(words: &[&str], today: Date) -> Option<Days> {
    match *words {
        ["this", unit, ..] => period(unit, today),
        ["last" | "on", name, ..] if WEEKDAYS.contains(&name) => {
            let weekday = jiff::civil::Weekday::from_monday_one_offset(place(&WEEKDAYS, name)?);
            period("day", today.nth_weekday(-1, weekday.ok()?).ok()?)
        }
        ["last", unit, ..] => period(unit, today.checked_sub(span(unit, 1)?).ok()?),
        _ => None,
    }
}

fn year(words: &[&str], _: Date) -> Option<Days> {
    let ["in" | "during", year, ..] = *words else { return None };
    period("year", Date::new(year_number(year)?, 1, 1).ok()?)
}

/// The calendar day, week, month or year that `day` is in.
fn period(unit: &str, day: Date) -> Option<Days> {
    Some(match unit {
        "day" => day..=day,
        "week" => {
            let monday = day.checked_sub(day.weekday().to_monday_zero_offset().days()).ok()?;
            monday..=monday.saturating_add(6.days())
        }
        "month" => day.first_of_month()..=day.last_of_month(),
        "year" => day.first_of_year()..=day.last_of_year(),
        _ => return None,
    })
}

fn span(unit: &str, count: u16) -> Option<Span> {
    match unit {
        "day" => Span::new().try_days(count).ok(),
        "week" => Span::new().try_weeks(count).ok(),
        "month" => Span::new().try_months(count).ok(),
        "year" => Span::new().try_years(count).ok(),
        _ => None,
    }
}

fn month_number(word: &str) -> Option<i8> {
    let is_it =
        |name: &&str| *name == word || name[..3] == *word || (*name, word) == ("september", "sept");
    Some(MONTHS.iter().position(is_it)? as i8 + 1)
}

fn day_number(word: &str) -> Option<i8> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix));
    digits.unwrap_or(word).parse().ok()
}

fn year_number(word: &str) -> Option<i16> {
    word.parse().ok().filter(|year| (1900..2200).contains(year))
}

/// The first name is 1.
fn place(names: &[&str], word: &str) -> Option<i8> {
    Some(names.iter().position(|name| *name == word)? as i8 + 1)
}
