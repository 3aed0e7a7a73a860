//! The overview: the mistakes that were prevented, those that still recur, and whether memory helps.

use std::time::Duration;

use askama::Template;
use futures::future::try_join;
use jiff::tz::TimeZone;
use seasoned::{
    Timestamp,
    inspect::{COUNTED_RUNS, Effect, Effects},
    lesson::Id,
    playbook::Status,
    stats::{Comparison, Counts, Day, Estimate, Fault, Overview, StatsQuery},
};

use super::{
    Page, Visit,
    chart::{Chart, Series},
    html,
    runs::with_ids,
    show::{Count, Labelled, Markdown, Share, Tab},
};

/// The value of `?days=`, its name, and how many days it is. The blank one is the default.
const PERIODS: [(&str, &str, Option<u64>); 4] = [
    ("7", "7 days", Some(7)),
    ("", "30 days", Some(30)),
    ("90", "90 days", Some(90)),
    ("all", "All", None),
];
/// The most rows in each list.
const ROWS: usize = 5;
/// Days are pooled until a chart has at most so many points, and up to a week of them until a
/// point has about so many runs.
const MAX_POINTS: u64 = 31;
const RUNS_A_POINT: u64 = 25;

type Arm = fn(&Day) -> &Counts;
const ARMS: [(&str, &str, Arm); 3] = [
    ("With memory", "with", |day| &day.with_memory),
    ("Held out", "without", |day| &day.without_memory),
    ("Nothing recalled", "unmatched", |day| &day.unmatched),
];

#[derive(Template)]
#[template(path = "overview.html")]
struct View<'a> {
    visit: &'a Visit,
    overview: &'a Overview,
    period: Period,
    effects: Effects,
    faults: Vec<(Fault, Id)>,
    has_entries: bool,
    proposals: usize,
    measures: [(Chart, Option<Difference>); 2],
    days_a_point: u64,
}

/// The days that a page covers, and the links to others.
pub struct Period {
    pub query: StatsQuery,
    pub tabs: Vec<Tab>,
}

impl Period {
    pub fn of(visit: &Visit) -> Self {
        let chosen = PERIODS.iter().find(|it| it.0 == visit.param("days")).unwrap_or(&PERIODS[1]);
        let first = chosen.2.map(|days| Timestamp::now() - Duration::from_hours(24 * (days - 1)));
        let first = first.map(|at| TimeZone::UTC.to_datetime(at).date());
        let tab = |period: &(&str, &'static str, _)| Tab {
            name: period.1,
            link: visit.link_with(&visit.path, &[("days", period.0)]),
            count: None,
            is_current: period == chosen,
        };
        Self {
            query: first.into_iter().fold(StatsQuery::default(), StatsQuery::since),
            tabs: PERIODS.iter().map(tab).collect(),
        }
    }
}

/// What the holdout shows of one measure.
struct Difference {
    with: String,
    without: String,
    difference: String,
    interval: String,
    could_be_chance: bool,
}

pub async fn page(visit: Visit) -> Page {
    let (inspector, period) = (visit.inspector().await?, Period::of(&visit));
    let playbook = async {
        let entries = inspector.entries().await?;
        inspector.effects(&entries, period.query).await.map(|effects| (entries, effects))
    };
    let (mut overview, (entries, effects)) =
        try_join(visit.experience.overview(period.query.limit(ROWS + 1)), playbook).await?;
    let faults = with_ids(&inspector, std::mem::take(&mut overview.faults));

    let (days_a_point, pools) = pools(&overview);
    let benefit = &overview.benefit;
    let points = |it: f64| format!("{:+.0}", it * 100.0);
    let passes = (
        chart("Pass rate", f64::percent, &pools, |it| (it.passed, it.passed + it.failed)),
        benefit.pass_rate.map(|it| difference(it, f64::percent, points, " points")),
    );
    let failures = (
        chart("Failed calls per run", f64::fixed, &pools, |it| (it.failed_calls, it.runs)),
        benefit
            .failed_calls
            .map(|it| difference(it, f64::fixed, |it| format!("{it:+.2}"), " calls")),
    );
    html(&View {
        visit: &visit,
        overview: &overview,
        period,
        effects,
        faults,
        has_entries: !entries.is_empty(),
        proposals: entries.iter().filter(|it| it.advice.entry.status == Status::Proposed).count(),
        measures: [passes, failures],
        days_a_point,
    })
}

impl View<'_> {
    fn lessons(&self, status: &str) -> u64 {
        self.overview.lessons.get(status).copied().unwrap_or_default()
    }

    fn is_empty(&self) -> bool {
        !self.has_entries && self.overview.lessons.values().all(|count| *count == 0)
    }

    fn prevented(&self) -> Ranking<'_> {
        Ranking::of(&self.effects, |it| it.prevented.count)
    }

    fn repeated(&self) -> Ranking<'_> {
        Ranking::of(&self.effects, |it| it.repeated.count)
    }

    fn repeated_without_memory(&self) -> usize {
        self.effects.fixes.iter().map(|it| it.without_memory).sum()
    }

    fn has_recalls(&self) -> bool {
        self.overview.hit_rate.is_some_and(|share| share > 0.0)
    }

    fn link(&self, path: &str, name: &str, value: &str) -> String {
        self.visit.link_with(path, &[(name, value)])
    }
}

/// The fixes with the highest of some count, and the sum of that count over all fixes.
struct Ranking<'a> {
    total: usize,
    fixes: usize,
    top: Vec<&'a Effect>,
}

impl<'a> Ranking<'a> {
    fn of(effects: &'a Effects, count: fn(&Effect) -> usize) -> Self {
        let mut top = Vec::from_iter(effects.fixes.iter().filter(|it| count(it) > 0));
        top.sort_by_key(|it| std::cmp::Reverse(count(it)));
        let (total, fixes) = (top.iter().map(|it| count(it)).sum(), top.len());
        top.truncate(ROWS);
        Self { total, fixes, top }
    }
}

/// How many days are pooled, and each pool's first day and days. A pool may have none.
fn pools(overview: &Overview) -> (u64, Vec<(String, Vec<&Day>)>) {
    let (Some(first), Some(last)) = (overview.days.first(), overview.days.last()) else {
        return (1, Vec::new());
    };
    let offset = |day: &Day| day.day.duration_since(first.day).as_hours().unsigned_abs() / 24;
    let span = offset(last) + 1;
    let for_enough_runs = (span * RUNS_A_POINT).div_ceil(overview.total.runs.max(1));
    let width = span.div_ceil(MAX_POINTS).max(for_enough_runs.min(7).min(span / 4));
    let pool = |at: u64| {
        let start = first.day.saturating_add(Duration::from_hours(24 * at * width));
        (start.to_string(), overview.days.iter().filter(|it| offset(it) / width == at).collect())
    };
    (width, (0..span.div_ceil(width)).map(pool).collect())
}

/// `ratio` gives the part and the whole.
fn chart(
    title: &'static str,
    format: fn(&f64) -> String,
    pools: &[(String, Vec<&Day>)],
    ratio: fn(&Counts) -> (u64, u64),
) -> Chart {
    let series = |(name, class, arm): (&'static str, &'static str, Arm)| {
        let value = |(_, days): &(String, Vec<&Day>)| {
            let ratios = days.iter().map(|day| ratio(arm(day)));
            let (part, whole) = ratios.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            (whole > 0).then(|| part as f64 / whole as f64)
        };
        Series { name, class, values: pools.iter().map(value).collect() }
    };
    let mut series = Vec::from(ARMS.map(series));
    series.retain(|it| it.values.iter().any(Option::is_some));
    // With no other line beside it, it is not a side note.
    if let [only @ Series { class: "unmatched", .. }] = &mut series[..] {
        (only.name, only.class) = ("All runs", "all");
    }
    Chart::new(title, format, pools.iter().map(|(start, _)| start.clone()).collect(), series)
}

fn difference(
    comparison: Comparison,
    format: fn(&f64) -> String,
    signed: fn(f64) -> String,
    unit: &str,
) -> Difference {
    let Estimate { value, low, high, .. } = comparison.difference;
    let signed = |value| signed(value).replace('-', "−");
    Difference {
        with: format(&comparison.with_memory.value),
        without: format(&comparison.without_memory.value),
        difference: format!("{}{unit}", signed(value)),
        interval: format!("{} to {}", signed(low), signed(high)),
        could_be_chance: low <= 0.0 && 0.0 <= high,
    }
}
