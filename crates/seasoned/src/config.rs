//! One TOML file of settings, for every command and language.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs,
    io::Read,
    ops::Range,
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use crate::{Audience, Builder, ErrorShape, Role, Rule, Tool};

const VARIABLE: &str = "SEASONED_CONFIG";
const MAX_BYTES: u64 = 1 << 20;

/// The settings in a configuration file. Give it to [`Builder::config`].
///
/// ```toml
/// audience = "project"
/// keep_arguments = ["query"]
/// secret_variables = ["PAYMENTS_KEY"]
/// redaction_exemptions = ['build-[0-9a-f]{40}']
/// redaction_rules = { customer = 'CUST-\d{6}' }
/// programs = { "just ci" = "test" }
/// tools.refund.parameters.properties.strategy.enum = ["retry", "wait-for-lock"]
/// error_shapes = [{ class = "missing command", pattern = "toolchain has no {}" }]
/// ```
#[derive(Debug, Clone, Default)]
pub struct Config {
    audience: Option<Audience>,
    keep_arguments: Vec<String>,
    secret_variables: Vec<String>,
    rules: Vec<Rule>,
    exemptions: Vec<Rule>,
    programs: BTreeMap<String, Role>,
    tools: BTreeMap<String, ToolSettings>,
    error_shapes: Vec<ErrorShape>,
}

/// A configuration file that cannot be used. It never quotes a value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {problem}", path.display(), line.map(|it| format!(":{it}")).unwrap_or_default())]
pub struct InvalidConfig {
    path: PathBuf,
    line: Option<usize>,
    problem: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    audience: Option<Audience>,
    keep_arguments: Vec<String>,
    secret_variables: Vec<Spanned<String>>,
    redaction_rules: BTreeMap<String, Spanned<String>>,
    redaction_exemptions: Vec<Spanned<String>>,
    programs: BTreeMap<String, Role>,
    tools: BTreeMap<String, ToolSettings>,
    error_shapes: Vec<Shape>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct ToolSettings {
    role: Option<Role>,
    read_only: Option<bool>,
    parameters: Option<serde_json::Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    class: String,
    pattern: Spanned<String>,
}

/// Where a file is wrong, and how.
type Flaw = (Option<Range<usize>>, String);

impl Config {
    /// Reads the file at `path`. An unknown key or a wrong value is an error that names its line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InvalidConfig> {
        let (path, mut text) = (path.as_ref(), String::new());
        let invalid = |line, problem| InvalidConfig { path: path.into(), line, problem };
        let decoded =
            |file| DecodeReaderBytesBuilder::new().strip_bom(true).bom_override(true).build(file);
        let read = fs::File::open(path)
            .and_then(|file| decoded(file).take(MAX_BYTES + 1).read_to_string(&mut text));
        if read.map_err(|error| invalid(None, error.to_string()))? as u64 > MAX_BYTES {
            return Err(invalid(None, "a configuration file may hold 1 MiB at most".into()));
        }
        let line = |span: Range<usize>| {
            text.bytes().take(span.start).filter(|it| *it == b'\n').count() + 1
        };
        Self::parse(&text).map_err(|(span, problem)| invalid(span.map(line), problem))
    }

    /// The file that `SEASONED_CONFIG` names, or the defaults if it is not set.
    pub(crate) fn from_environment() -> Result<Self, InvalidConfig> {
        Self::named(env::var_os(VARIABLE).unwrap_or_default())
    }

    /// As [`read`](Self::read), but an empty name gives the defaults, as an empty variable should.
    #[doc(hidden)]
    pub fn named(path: OsString) -> Result<Self, InvalidConfig> {
        if path.is_empty() { Ok(Self::default()) } else { Self::read(path) }
    }

    fn parse(text: &str) -> Result<Self, Flaw> {
        let file: File =
            toml::from_str(text).map_err(|error| (error.span(), without_value(error.message())))?;
        let flaw = |at: &Spanned<String>, problem: String| (Some(at.span()), problem);
        let rule = |label: &str, pattern: &Spanned<String>| {
            Rule::new(label, pattern.get_ref()).map_err(|error| flaw(pattern, error.to_string()))
        };
        let variable = |name: &Spanned<String>| {
            let is_name = name.get_ref().starts_with(|c: char| !c.is_ascii_digit())
                && name.get_ref().chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let problem =
                || flaw(name, "expected the name of an environment variable, not its value".into());
            is_name.then(|| name.get_ref().clone()).ok_or_else(problem)
        };
        let shape = |Shape { class, pattern }: &Shape| {
            let has_text =
                pattern.get_ref().contains(char::is_alphanumeric) && !class.trim().is_empty();
            let problem = || {
                flaw(
                    pattern,
                    "an error shape needs a class, and a pattern with a word in it".into(),
                )
            };
            has_text.then(|| ErrorShape::new(class, pattern.get_ref())).ok_or_else(problem)
        };
        Ok(Self {
            secret_variables: file
                .secret_variables
                .iter()
                .map(variable)
                .collect::<Result<_, _>>()?,
            rules: file
                .redaction_rules
                .iter()
                .map(|(label, it)| rule(label, it))
                .collect::<Result<_, _>>()?,
            exemptions: file
                .redaction_exemptions
                .iter()
                .map(|it| rule("exemption", it))
                .collect::<Result<_, _>>()?,
            error_shapes: file.error_shapes.iter().map(shape).collect::<Result<_, _>>()?,
            audience: file.audience,
            keep_arguments: file.keep_arguments,
            programs: file.programs,
            tools: file.tools,
        })
    }

    /// Adds these settings to `builder`'s, which win where both say something, and the secrets in
    /// this process's environment.
    pub(crate) fn add_to(self, mut builder: Builder) -> Builder {
        builder.audience = builder.audience.or(self.audience);
        let secrets = self.secret_variables.iter().filter_map(env::var_os);
        builder = secrets
            .map(|it| it.to_string_lossy().into_owned().into())
            .fold(builder, Builder::secret);
        builder = self.rules.into_iter().fold(builder, Builder::rule);
        builder = self.exemptions.into_iter().fold(builder, Builder::exemption);
        builder.sanitizer = builder.sanitizer.with_variables(env::vars_os());
        builder = self.error_shapes.into_iter().fold(builder, Builder::error_shape);
        builder =
            self.programs.into_iter().fold(builder, |it, (start, role)| it.program(start, role));
        for (name, ToolSettings { role, read_only, parameters }) in self.tools {
            builder = role.into_iter().fold(builder, |it, role| it.tool_role(&name, role));
            if read_only.is_some() || parameters.is_some() {
                let tool = Tool::new(name, parameters.map_or(Value::Null, Value::Object));
                builder = builder.tool(read_only.into_iter().fold(tool, Tool::read_only));
            }
        }
        builder.keep_arguments(self.keep_arguments)
    }
}

/// serde quotes a string of the wrong type, which may be a secret that was pasted in.
fn without_value(message: &str) -> String {
    match message.split_once(", expected ").filter(|_| message.starts_with("invalid type: string"))
    {
        Some((_, expected)) => format!("found a string, expected {expected}"),
        None => message.into(),
    }
}
