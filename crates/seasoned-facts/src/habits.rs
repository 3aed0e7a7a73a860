//! Finds patterns in when a user does things, by the clock on their wall.
//!
//! Beyond the three episodes that any pattern needs, each must be common enough among the user's
//! episodes not to be chance.

use std::collections::BTreeSet;

use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, Time, Weekday},
};
use serde::{Deserialize, Serialize, de::value::MapDeserializer};

use crate::{
    audit::varies,
    episode::Episode,
    fact::{Basis, Citation},
    time::LocalTime,
};

const LEAST_EPISODES: usize = 3;
const MOST_CITED: usize = 50;
/// Habits change: only so much before the latest episode counts.
const WINDOW: SignedDuration = SignedDuration::from_hours(365 * 24);
/// Of all reschedules. Twice what one weekday in five would have.
const RESCHEDULE_SHARE: f64 = 0.4;
const LATE_SHARE: f64 = 0.2;
const PEAK_SHARE: f64 = 0.3;
const PEAK_LEAD: f64 = 1.5;
const WEEKEND_SHARE: f64 = 0.05;
/// By chance, so many days are all weekdays less than once in twenty times.
const LEAST_WEEKDAYS: usize = 9;
const LEAST_LEAVE_DAYS: i64 = 2;
/// More than a long weekend.
const LEAST_SILENT_DAYS: i64 = 4;
/// Enough to reach the Monday after a break that ends on a Friday.
const RETURN_DAYS: i64 = 3;

/// Each detector, by the name of its pattern.
const DETECTORS: [(&str, Detector); 5] = [
    ("reschedules after a break", after_a_break),
    ("monday reschedules", monday_reschedules),
    ("late-night activity", late_nights),
    ("weekend avoidance", weekend_avoidance),
    ("peak hour", peak_hour),
];

/// The pattern in words, and the episodes that show it.
type Detector = for<'a> fn(&Activity<'a>) -> Option<(String, Vec<&'a Episode>)>;

/// What the detectors read of an episode's `details`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    /// Episodes that name the same event are its copies or revisions, and only the latest counts.
    pub event: Option<serde_json::Value>,
    pub revision: [i64; 2],
    pub all_day: bool,
    pub days: i64,
    pub cancelled: bool,
    /// It recurs, and some of its days are on a weekend.
    pub on_weekends: bool,
    pub rescheduled_from: Option<LocalTime>,
}

/// A habit that episodes show.
pub struct Pattern {
    pub(crate) name: &'static str,
    pub(crate) text: String,
    /// The latest, oldest first.
    pub(crate) evidence: Vec<Citation>,
}

struct Activity<'a> {
    /// What happened at a time of day.
    activity: Vec<&'a Episode>,
    /// The day and hour of each. A burst of messages is one hour, and so no habit.
    hours: BTreeSet<(Date, i8)>,
    /// Each moved event, and the day that it was planned for.
    reschedules: Vec<(&'a Episode, Date)>,
    /// The last day of each break.
    breaks: Vec<Date>,
    has_weekend_series: bool,
}

/// The patterns that a user's `episodes` show, in any order.
pub fn detect(episodes: &[Episode], now: Timestamp) -> Vec<Pattern> {
    let log = Activity::new(episodes, now);
    let pattern = |&(name, detector): &(&'static str, Detector)| {
        let (text, episodes) = detector(&log)?;
        let mut evidence = Vec::from_iter(episodes.iter().map(|it| it.cite(Basis::Observed)));
        evidence.sort_by_key(|it| (it.at, it.episode));
        let latest = evidence.len().saturating_sub(MOST_CITED);
        is_a_habit(&evidence).then(|| Pattern { name, text, evidence: evidence.split_off(latest) })
    };
    DETECTORS.iter().filter_map(pattern).collect()
}

pub(crate) fn is_a_habit(evidence: &[Citation]) -> bool {
    evidence.len() >= LEAST_EPISODES && varies(evidence.iter().map(|it| &it.session))
}

/// A name for [`Details::event`]. It is a short number, which the sanitizer leaves as it is.
#[cfg(feature = "files")]
pub(crate) fn event_name(parts: &[&str]) -> Option<serde_json::Value> {
    let [a, b, c, d, ..] = seasoned_core::model::key::Digest::of(parts).0;
    Some(u32::from_be_bytes([a, b, c, d]).into())
}

impl<'a> Activity<'a> {
    fn new(episodes: &'a [Episode], now: Timestamp) -> Self {
        let mut entries: Vec<_> = episodes.iter().map(|it| (it, details(it))).collect();
        entries.sort_by_key(|(it, details)| std::cmp::Reverse((details.revision, it.id)));
        let mut events = BTreeSet::new();
        entries
            .retain(|(_, it)| it.event.as_ref().is_none_or(|name| events.insert(name.to_string())));
        let times = entries.iter().map(|(it, _)| it.at.timestamp());
        let latest = times.filter(|at| *at <= now).max().unwrap_or(now);
        entries.retain(|(it, details)| {
            !details.cancelled && latest.duration_since(it.at.timestamp()) <= WINDOW
        });

        // A date with no time of day is stored as its midnight.
        let is_timed = |at: LocalTime| at.timestamp() <= now && at.civil().time() != Time::MIN;
        let timed = || entries.iter().filter(|(it, details)| !details.all_day && is_timed(it.at));
        let activity: Vec<_> = timed().map(|(it, _)| *it).collect();
        let leave = entries.iter().filter(|(_, it)| it.all_day && it.days >= LEAST_LEAVE_DAYS);
        let last_day = |(it, details): &(&Episode, Details)| {
            day(it).checked_add(jiff::Span::new().try_days(details.days - 1).ok()?).ok()
        };
        Self {
            reschedules: (entries.iter())
                .filter_map(|(it, details)| Some((*it, details.rescheduled_from?.date())))
                .collect(),
            breaks: leave.filter_map(last_day).chain(silences(&activity)).collect(),
            has_weekend_series: timed().any(|(_, it)| it.on_weekends),
            hours: activity.iter().map(|it| (day(it), hour(it))).collect(),
            activity,
        }
    }

    /// The reschedules of what was planned for a day that `counts`, if they are a large share.
    fn reschedules_on(&self, counts: impl Fn(Date) -> bool) -> Option<Vec<&'a Episode>> {
        let on = self.reschedules.iter().filter(|(_, planned)| counts(*planned));
        let on: Vec<_> = on.map(|(episode, _)| *episode).collect();
        (share(on.len(), self.reschedules.len()) >= RESCHEDULE_SHARE).then_some(on)
    }

    fn during(&self, counts: impl Fn(i8) -> bool) -> Vec<&'a Episode> {
        self.activity.iter().copied().filter(|it| counts(hour(it))).collect()
    }

    /// The share of the active hours that `count`.
    fn share_of(&self, counts: impl Fn(i8) -> bool) -> f64 {
        share(self.hours.iter().filter(|(_, hour)| counts(*hour)).count(), self.hours.len())
    }
}

fn after_a_break<'a>(log: &Activity<'a>) -> Option<(String, Vec<&'a Episode>)> {
    let is_soon_after =
        |planned| log.breaks.iter().any(|&last| (1..=RETURN_DAYS).contains(&days(last, planned)));
    let text = "Often reschedules meetings planned for the first days after a break";
    Some((text.into(), log.reschedules_on(is_soon_after)?))
}

fn monday_reschedules<'a>(log: &Activity<'a>) -> Option<(String, Vec<&'a Episode>)> {
    let moved = log.reschedules_on(|planned| planned.weekday() == Weekday::Monday)?;
    Some(("Often reschedules meetings planned for a Monday".into(), moved))
}

fn late_nights<'a>(log: &Activity<'a>) -> Option<(String, Vec<&'a Episode>)> {
    let is_late = |hour| !(5..22).contains(&hour);
    let text = "Is often active late at night, between 22:00 and 05:00";
    (log.share_of(is_late) >= LATE_SHARE).then(|| (text.into(), log.during(is_late)))
}

fn weekend_avoidance<'a>(log: &Activity<'a>) -> Option<(String, Vec<&'a Episode>)> {
    let is_weekend = |day: &Date| matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday);
    let (weekends, weekdays): (BTreeSet<_>, BTreeSet<_>) =
        log.activity.iter().map(|it| day(it)).partition(is_weekend);
    let avoids = !log.has_weekend_series
        && weekdays.len() >= LEAST_WEEKDAYS
        && share(weekends.len(), weekends.len() + weekdays.len()) <= WEEKEND_SHARE;
    let on_weekdays = log.activity.iter().copied().filter(|it| !is_weekend(&day(it)));
    avoids.then(|| {
        ("Avoids weekends: schedules work and meetings on weekdays".into(), on_weekdays.collect())
    })
}

fn peak_hour<'a>(log: &Activity<'a>) -> Option<(String, Vec<&'a Episode>)> {
    let mut hours: Vec<_> = (0..24).map(|peak| (peak, log.share_of(|hour| hour == peak))).collect();
    hours.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let ((peak, share), (_, second)) = (hours.pop()?, hours.pop()?);
    let text = format!(
        "Is most active at one time of day: between {peak:02}:00 and {:02}:00",
        (peak + 1) % 24
    );
    (share >= PEAK_SHARE && share >= PEAK_LEAD * second)
        .then(|| (text, log.during(|hour| hour == peak)))
}

/// The last day of each long silence of someone who had been active on most days before it.
fn silences(activity: &[&Episode]) -> Vec<Date> {
    let active = Vec::from_iter(BTreeSet::from_iter(activity.iter().map(|it| day(it))));
    let ends_a_break = |days_active: &[Date]| {
        let &[first, _, last, back] = days_active else { return None };
        (days(first, last) < 7 && days(last, back) > LEAST_SILENT_DAYS)
            .then(|| back.yesterday().ok())?
    };
    active.windows(4).filter_map(ends_a_break).collect()
}

/// Details in another shape are the source's own business. A null is as good as absent.
fn details(episode: &Episode) -> Details {
    let fields = episode.details.iter().filter_map(|it| it.as_object()).flatten();
    let given = fields.filter(|(_, it)| !it.is_null()).map(|(name, it)| (name.as_str(), it));
    Details::deserialize(MapDeserializer::<_, serde_json::Error>::new(given)).unwrap_or_default()
}

fn day(episode: &Episode) -> Date {
    episode.at.date()
}

fn hour(episode: &Episode) -> i8 {
    episode.at.civil().hour()
}

fn days(from: Date, to: Date) -> i64 {
    from.duration_until(to).as_hours() / 24
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
