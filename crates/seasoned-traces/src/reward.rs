//! Finds the verdict that a benchmark gave an episode.

use std::{fs, path::Path};

use seasoned_input::text::uncompressed_name;
use serde_json::Value;

use crate::conversation::Episode;

/// Fields that a grader writes. `success` and `exit_status` are as often the agent's own word.
const FIELDS: &[&str] = &["reward", "resolved", "is_resolved"];
/// The objects in which they may be.
const HOLDERS: &[&str] = &[
    "",
    "/reward_info",
    "/report",
    "/metadata",
    "/extra",
    "/final_metrics/extra",
    "/verifier_result/rewards",
];

/// Where a Harbor trial keeps its reward, from the folder that holds `agent/trajectory.json`.
const TRIAL_FILES: &[&str] = &["result.json", "verifier/reward.json", "verifier/reward.txt"];

/// `record` as an episode, if it has a reward of its own or its trial has one.
pub(crate) fn episode(record: &mut Value, trial_reward: Option<f64>) -> Option<Episode> {
    let reward = of(record).or(trial_reward)?;
    let name = |fields: &[&str]| {
        fields.iter().find_map(|field| match &record[field] {
            Value::String(name) => Some(name.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        })
    };
    let task_id = name(&["task_id", "instance_id"]);
    let trial = name(&["trial", "trajectory_id", "session_id", "id"]).unwrap_or_default();
    Some(Episode { reward, task_id, trial, about: record["info"].take() })
}

/// The reward of the Harbor trial whose trajectory is at `path`.
pub(crate) fn of_trial(path: &Path) -> Option<f64> {
    let is_main = uncompressed_name(path.file_name()?.to_str()?) == "trajectory.json";
    let trial = path.parent().filter(|folder| is_main && folder.ends_with("agent"))?.parent()?;
    TRIAL_FILES.iter().find_map(|file| {
        let result = seasoned_input::json::parse(&fs::read(trial.join(file)).ok()?).ok()?;
        result.as_f64().or_else(|| of(&result))
    })
}

fn of(record: &Value) -> Option<f64> {
    let holders = HOLDERS.iter().filter_map(|pointer| record.pointer(pointer));
    holders.flat_map(|holder| FIELDS.iter().map(|field| &holder[field])).find_map(|it| match it {
        Value::Bool(passed) => Some(f64::from(u8::from(*passed))),
        Value::String(number) => number.parse().ok().filter(|it: &f64| it.is_finite()),
        number => number.as_f64(),
    })
}
