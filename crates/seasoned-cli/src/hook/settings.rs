//! A host's settings file, and which of its hooks are ours.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::{Map, Value, json};

use super::hosts::Host;
use crate::user_file;

#[derive(Args)]
pub struct Place {
    /// The coding agent [default: claude-code to install, and otherwise all]
    #[arg(long, value_name = "NAME")]
    pub host: Option<Host>,
    /// Its settings, such as .claude/settings.local.json for one repository [default: your own]
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
}

impl Place {
    /// The hosts that it may mean, the default one first.
    pub fn hosts(&self) -> Vec<Host> {
        match (self.host, &self.settings) {
            (None, None) => Host::ALL.into(),
            (host, _) => vec![host.unwrap_or(Host::ClaudeCode)],
        }
    }

    pub fn read(&self, host: Host) -> Result<Settings> {
        Settings::read(host, self.settings.clone().map_or_else(|| host.settings(), Ok)?)
    }
}

pub struct Settings {
    pub host: Host,
    pub path: PathBuf,
    as_read: Map<String, Value>,
    json: Map<String, Value>,
}

impl Settings {
    /// A missing or blank file is empty. One that is not what the host reads is refused.
    pub fn read(host: Host, path: PathBuf) -> Result<Self> {
        let text = user_file::read(&path)?.filter(|text| !text.trim().is_empty());
        let file = path.display();
        let json = serde_json::from_str(text.as_deref().unwrap_or("{}"))
            .map_err(|error| anyhow!("{file}: is not valid JSON: {error}"))?;
        let Value::Object(json) = json else { bail!("{file}: is not a JSON object") };
        let hooks = json.get("hooks").unwrap_or(&Value::Null);
        if !hooks.is_null() && !hooks.is_object() {
            bail!("{file}: /hooks: is not an object");
        }
        let is_wrong = |name: &&str| !hooks[name].is_null() && !hooks[name].is_array();
        if let Some(name) = host.events().iter().map(|event| event.name).find(is_wrong) {
            bail!("{file}: /hooks/{name}: is not a list");
        }
        Ok(Self { host, path, as_read: json.clone(), json })
    }

    pub fn has_changed(&self) -> bool {
        self.json != self.as_read
    }

    /// Writes the file if anything has changed, and tells whether it did.
    pub fn save(&self) -> Result<bool> {
        let has_changed = self.has_changed();
        if has_changed {
            user_file::write(&self.path, &(serde_json::to_string_pretty(&self.json)? + "\n"))?;
        }
        Ok(has_changed)
    }

    pub fn disables_hooks(&self) -> bool {
        self.json.get("disableAllHooks").is_some_and(|it| it == true)
            || self.json.get("hooksConfig").is_some_and(|it| it["enabled"] == false)
    }

    /// The words of our command, if it is installed for any event.
    pub fn any_command(&self) -> Option<Vec<String>> {
        self.host.events().iter().find_map(|event| self.command(event.name))
    }

    /// The words of our command for `event`, if it is installed.
    pub fn command(&self, event: &str) -> Option<Vec<String>> {
        let groups = self.json.get("hooks")?[event].as_array()?;
        groups.iter().filter_map(|group| group["hooks"].as_array()).flatten().find_map(our_words)
    }

    /// Makes `command` our one hook for each event. One that is there keeps its place.
    pub fn install(&mut self, command: &str) {
        let hooks = self.json.entry("hooks").or_insert(Value::Null);
        for event in self.host.events() {
            let timeout = self.host.timeout(event);
            let mut groups = hooks[event.name].as_array().cloned().unwrap_or_default();
            let mut is_placed = false;
            retain_ours(&mut groups, |hook| {
                (hook["command"], hook["timeout"]) = (command.into(), timeout.into());
                hook.as_object_mut().map(|hook| hook.shift_remove("args"));
                !std::mem::replace(&mut is_placed, true)
            });
            if !is_placed {
                let mut group = json!({});
                if let Some(matcher) = event.matcher {
                    group["matcher"] = matcher.into();
                }
                group["hooks"] = json!([
                    { "type": "command", "command": command, "timeout": timeout }
                ]);
                groups.push(group);
            }
            hooks[event.name] = groups.into();
        }
    }

    /// Removes our hooks, and whatever that leaves empty.
    pub fn uninstall(&mut self) {
        let Some(Value::Object(hooks)) = self.json.get_mut("hooks") else { return };
        let had_events = !hooks.is_empty();
        hooks.retain(|_, groups| match groups {
            Value::Array(groups) if !groups.is_empty() => {
                retain_ours(groups, |_| false);
                !groups.is_empty()
            }
            _ => true,
        });
        if had_events && hooks.is_empty() {
            self.json.shift_remove("hooks");
        }
    }
}

/// Drops those of our hooks that `keep` refuses, and any group that this empties.
fn retain_ours(groups: &mut Vec<Value>, mut keep: impl FnMut(&mut Value) -> bool) {
    groups.retain_mut(|group| match group.get_mut("hooks") {
        Some(Value::Array(hooks)) if !hooks.is_empty() => {
            hooks.retain_mut(|hook| our_words(hook).is_none() || keep(hook));
            !hooks.is_empty()
        }
        _ => true,
    });
}

/// A hook's words, if it runs `seasoned hook HOST` and nothing else.
fn our_words(hook: &Value) -> Option<Vec<String>> {
    let command = hook["command"].as_str()?;
    let words: Vec<String> = match hook["args"].as_array() {
        Some(arguments) => {
            let arguments = arguments.iter().filter_map(Value::as_str);
            [command].into_iter().chain(arguments).map(Into::into).collect()
        }
        None => shlex::split(command)?,
    };
    let program = Path::new(words.first()?);
    let is_seasoned = program.file_stem()? == "seasoned"
        || env::current_exe().is_ok_and(|ours| ours.file_name() == program.file_name());
    let does_more =
        |word: &String| ["&&", "||", "|", "&"].contains(&&**word) || word.ends_with(';');
    (is_seasoned && super::host_in(&words).is_some() && !words.iter().any(does_more))
        .then_some(words)
}
