//! Reads AgentExperience's rows. Their runs are reflected on afresh, and their standing is kept.

use jiff::{SignedDuration, Timestamp, civil::Time};
use schemars::JsonSchema;
use seasoned_core::{
    learn::{
        submission::Origin,
        transfer::{Incoming, Standing},
    },
    model::{
        identity::Scope,
        key::Digest,
        lesson::{Basis, Status},
        run::{RunDocument, ToolCall},
        verdict::{Check, Verdict, judge},
    },
};
use seasoned_input::{json::whole_numbers, schema};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Error, InvalidInput, experience::Engine};

#[derive(Deserialize, JsonSchema)]
struct Row {
    columns: Columns,
    payload: Payload,
}

#[derive(Deserialize, JsonSchema)]
struct Columns {
    experience_id: String,
    project_id: String,
    team_id: Option<String>,
    agent_id: Option<String>,
    user_id: Option<String>,
    task_id: String,
    status: TheirStatus,
    supporting_validations: u32,
    contradictions: u32,
    #[schemars(with = "String", extend("format" = "date-time"))]
    created_at: Timestamp,
    #[schemars(with = "String", extend("format" = "date-time"))]
    updated_at: Timestamp,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
enum TheirStatus {
    Candidate,
    Validated,
    Reinforced,
    Quarantined,
    Contested,
    Stale,
    Superseded,
    Revoked,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Payload {
    task_summary: Option<String>,
    attempts: Vec<Attempt>,
    outcome: Outcome,
    environment: Option<Environment>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Attempt {
    tool_calls: Vec<Call>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Call {
    tool_name: String,
    #[serde(default)]
    arguments: Value,
    duration: Option<String>,
    #[serde(default)]
    result: Value,
    error: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Outcome {
    status: Judged,
    evidence: Vec<TrackRecord>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
enum Judged {
    #[serde(alias = "Pass")]
    Verified,
    #[serde(alias = "Fail")]
    Failed,
    Unknown,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct TrackRecord {
    check_id: String,
    #[schemars(extend("enum" = ["Pass", "Fail", "Unknown"]), with = "String")]
    result: Judged,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Environment {
    operating_system: Option<String>,
    runtime_version: Option<String>,
    application_version: Option<String>,
    metadata: Option<Map<String, Value>>,
}

pub(super) fn is_row(json: &Value) -> bool {
    json.get("columns").is_some() && json.get("payload").is_some()
}

pub(super) fn read(mut json: Value, engine: &Engine) -> Result<Incoming, Error> {
    whole_numbers(&mut json);
    let problem = match json["columns"]["payload_version"].as_u64() {
        Some(1) => None,
        Some(2) => Some("is 2: the record is encrypted, and only AgentExperience can open it"),
        _ => Some("is not 1, the only version of AgentExperience's records that can be read"),
    };
    if let Some(problem) = problem {
        return Err(InvalidInput::new("/columns/payload_version", problem).into());
    }
    for column in ["/columns/created_at", "/columns/updated_at"] {
        if let Some(value) = json.pointer_mut(column)
            && let Some(time) = value.as_i64().and_then(from_ticks)
        {
            *value = time.to_string().into();
        }
    }
    let Row { columns, payload } = schema::read(json)?;

    let run = document(&columns, payload);
    let mut scope = Scope::project(&columns.project_id);
    // A lesson has one audience here, so the narrowest of theirs is kept.
    match (&columns.user_id, columns.agent_id, columns.team_id) {
        (user @ Some(_), ..) => scope.user.clone_from(user),
        (_, agent @ Some(_), _) => scope.agent = agent,
        (.., team) => scope.team = team,
    }
    let origin = Origin {
        scope,
        user: columns.user_id,
        basis: Basis::Imported,
        for_review: false,
        content: Digest::of([&columns.experience_id]),
        shown: Vec::new(),
        arm: None,
        now: engine.now(),
    };
    let standing = Standing {
        status: columns.status.into(),
        supports: columns.supporting_validations,
        contradictions: columns.contradictions,
        updated_at: columns.updated_at,
    };
    let submission = engine.reflect_on(&run, origin)?;
    Ok(Incoming::of_run(submission, standing)?)
}

fn document(columns: &Columns, payload: Payload) -> RunDocument {
    let summary = payload.task_summary.filter(|task| !task.trim().is_empty());
    let mut run = RunDocument::new(summary.unwrap_or_else(|| columns.task_id.clone()));
    run.run_id = Some(columns.experience_id.clone());
    run.task_id = Some(columns.task_id.clone());
    run.source = Some(format!("AgentExperience {}", columns.experience_id));
    run.started_at = Some(columns.created_at);
    run.checks = checks(payload.outcome);
    if let Some(it) = payload.environment {
        let metadata = it.metadata.into_iter().flatten();
        run.environment.extend(metadata.filter_map(|(name, it)| Some((name, it.as_str()?.into()))));
        let named = [
            ("os", it.operating_system),
            ("runtime", it.runtime_version),
            ("application", it.application_version),
        ];
        run.environment.extend(named.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
    }
    let attempts = payload.attempts.into_iter();
    attempts.fold(run, |run, attempt| run.attempt(attempt.tool_calls.into_iter().map(call)))
}

fn call(Call { tool_name, arguments, duration, result, error }: Call) -> ToolCall {
    let mut call = ToolCall::new(tool_name, arguments);
    call.duration_ms = duration.as_deref().and_then(time_span).map(|it| it.as_millis_f64());
    let Some(error) = error else { return call.exit_code(0) };
    let result = match result {
        Value::Null => String::new(),
        Value::String(text) => text,
        json => json.to_string(),
    };
    // A command's failure is `exit 101: …`, or `exit 101` with the text in `result`.
    let (status, said) = error.split_once(": ").unwrap_or((&error, ""));
    let code = status.trim().strip_prefix("exit ").and_then(|code| code.parse::<i64>().ok());
    match code.filter(|code| *code != 0) {
        Some(code) => call.exit_code(code).output(format!("{result}\n{said}").trim()),
        None if error.trim().is_empty() => call.exit_code(1).output(result),
        None if result.is_empty() => call.error(error),
        None => call.output(result).error(error),
    }
}

/// Their evidence, if it adds up to their verdict. It may not: only some checks are required there.
fn checks(Outcome { status, evidence }: Outcome) -> Vec<Check> {
    let check = |name: &str, result| match result {
        Judged::Verified => Check::new(name, true),
        Judged::Failed => Check::new(name, false),
        Judged::Unknown => Check::pending(name),
    };
    let checks: Vec<_> = evidence.iter().map(|it| check(&it.check_id, it.result)).collect();
    match (status, judge(checks.iter().map(|check| check.passed))) {
        (Judged::Verified, Verdict::Verified(_))
        | (Judged::Failed, Verdict::Failed)
        | (Judged::Unknown, Verdict::Unverified) => checks,
        _ => vec![check("outcome", status)],
    }
}

/// Their SQLite store keeps a time as .NET's ticks: steps of 100 ns since the year 1.
fn from_ticks(ticks: i64) -> Option<Timestamp> {
    const AT_UNIX_EPOCH: i64 = 621_355_968_000_000_000;
    // A smaller number is a time in some other unit.
    let since_epoch = ticks.checked_sub(AT_UNIX_EPOCH).filter(|it| *it >= 0)?;
    Timestamp::from_microsecond(since_epoch / 10).ok()
}

/// .NET's `[d.]hh:mm:ss[.fraction]`.
fn time_span(text: &str) -> Option<SignedDuration> {
    let (days, clock) = match text.split_once('.') {
        Some((days, clock)) if !days.contains(':') => (days.parse::<u32>().ok()?, clock),
        _ => (0, text),
    };
    let within_day = Time::midnight().duration_until(clock.parse().ok()?);
    Some(SignedDuration::from_hours(24 * i64::from(days)) + within_day)
}

impl From<TheirStatus> for Status {
    fn from(status: TheirStatus) -> Self {
        use TheirStatus::*;
        match status {
            Validated | Reinforced => Self::Validated,
            Candidate | Quarantined => Self::Quarantined,
            Contested | Stale | Superseded => Self::Retired,
            Revoked => Self::Revoked,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_span_may_have_days_and_a_fraction() {
        let millis = |text| time_span(text).map(|it| it.as_millis());
        assert_eq!(millis("00:00:01.2500000"), Some(1250));
        assert_eq!(millis("2.01:00:00"), Some(49 * 3_600_000));
        assert_eq!(millis("soon"), None);
    }
}
