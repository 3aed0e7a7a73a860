//! What callers hand in, and how it becomes a sanitized episode.

use schemars::JsonSchema;
use seasoned_core::{
    capture::{
        pasted,
        text::{sanitize_name, without_private},
    },
    model::{input::InvalidInput, key::Digest},
};
use seasoned_sanitize::{Sanitized, Sanitizer};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    episode::{Episode, EpisodeKind},
    fact::{Basis, Owner, id_of},
    note::cited,
    rules::is_off_the_record,
    statement::{Claim, FactIdentity, Kind, USER},
    time::LocalTime,
};

/// The most that an episode's text, or its details, may hold.
pub const MAX_EPISODE_BYTES: usize = 64 << 10;
const MAX_FIELD_BYTES: usize = 1024;
const MAX_CLAIMS: usize = 256;

/// An episode to ingest: an event, a note or a past message.
#[derive(Clone, Deserialize, JsonSchema)]
#[must_use]
pub struct NewEpisode {
    /// Names it within its source. Without one, its content does. A repeat adds nothing.
    id: Option<String>,
    /// Where it can be looked up, such as a file or a system.
    source: String,
    /// Who vouches for it. The default is the source.
    origin: Option<String>,
    /// The sitting that it belongs to. The default is its local day.
    session: Option<String>,
    /// When it happened.
    at: LocalTime,
    /// What it is. The default is an event.
    #[serde(default)]
    kind: EpisodeKind,
    /// Its words.
    #[serde(default)]
    text: String,
    /// Whatever else is known of it.
    details: Option<Value>,
    /// What it shows to be true.
    #[serde(default)]
    claims: Vec<Observation>,
}

/// A claim that an episode shows to be true.
#[derive(Clone, Deserialize, JsonSchema)]
#[must_use]
pub struct Observation {
    /// Whom or what it is about. The default is the user.
    subject: Option<String>,
    /// What is said of the subject, such as `home airport`.
    attribute: String,
    /// Its value, such as `SFO`.
    value: String,
    /// When it holds, such as `short trips`. The default is always.
    #[serde(default)]
    scope: String,
    /// The claim in a few words. The default is made of the other fields.
    text: Option<String>,
    /// The default is a fact.
    kind: Option<Kind>,
    /// Whether another value would disagree with it. The default is true.
    single: Option<bool>,
    /// Whether the caller has checked it.
    #[serde(default)]
    checked: bool,
}

/// A sanitized episode, and the claims that come with it.
#[derive(Debug, Clone)]
pub struct Arrival {
    /// The episode.
    pub episode: Episode,
    pub(crate) claims: Vec<(Claim, Basis)>,
}

impl NewEpisode {
    /// An event from `source`.
    pub fn new(source: impl Into<String>, at: impl Into<LocalTime>) -> Self {
        Self {
            id: None,
            source: source.into(),
            origin: None,
            session: None,
            at: at.into(),
            kind: EpisodeKind::Event,
            text: String::new(),
            details: None,
            claims: Vec::new(),
        }
    }

    /// Names it within its source. Without a name, its content does.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Says who vouches for it. The default is the source.
    pub fn origin(self, origin: impl Into<String>) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// Names its sitting. The default is its local day.
    pub fn session(self, session: impl Into<String>) -> Self {
        Self { session: Some(session.into()), ..self }
    }

    /// Says what it is.
    pub fn kind(self, kind: EpisodeKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets its words.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Keeps whatever else is known of it.
    pub fn details(self, details: Value) -> Self {
        Self { details: Some(details), ..self }
    }

    /// Adds something that it shows to be true.
    pub fn claim(mut self, claim: Observation) -> Self {
        self.claims.push(claim);
        self
    }
}

impl Observation {
    /// The user's `attribute` has this `value`, and no other.
    pub fn new(attribute: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            subject: None,
            attribute: attribute.into(),
            value: value.into(),
            scope: String::new(),
            text: None,
            kind: None,
            single: None,
            checked: false,
        }
    }

    /// Makes it about something other than the user, such as `billing service`.
    pub fn subject(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// Says when it holds.
    pub fn scope(self, scope: impl Into<String>) -> Self {
        Self { scope: scope.into(), ..self }
    }

    /// Says it in a few words.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Makes it a preference, or a fact again.
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Says whether another value would disagree with it.
    pub fn single(self, single: bool) -> Self {
        Self { single: Some(single), ..self }
    }

    /// Says whether the caller has checked it.
    pub fn checked(self, checked: bool) -> Self {
        Self { checked, ..self }
    }

    fn check(&self) -> Result<(), InvalidInput> {
        let fields = [
            ("/subject", self.subject.as_ref()),
            ("/attribute", Some(&self.attribute)),
            ("/value", Some(&self.value)),
            ("/scope", Some(&self.scope).filter(|it| !it.is_empty())),
            ("/text", self.text.as_ref()),
        ];
        for (pointer, text) in fields.into_iter().filter_map(|(at, text)| Some((at, text?))) {
            InvalidInput::unless(!text.trim().is_empty(), pointer, "is blank")?;
            // Identities ignore signs, so two such values would pass for one.
            let has_a_word = text.contains(char::is_alphanumeric);
            InvalidInput::unless(has_a_word, pointer, "has no letter or digit")?;
            InvalidInput::unless(text.len() <= MAX_FIELD_BYTES, pointer, "is over 1 KiB")?;
        }
        let is_observable = matches!(self.kind, None | Some(Kind::Fact | Kind::Preference));
        InvalidInput::unless(is_observable, "/kind", "is not fact or preference")
    }

    fn sanitize(&self, sanitizer: &Sanitizer) -> (Claim, Basis) {
        let subject = sanitizer.text(self.subject.as_deref().unwrap_or(USER));
        let [attribute, scope] = [&self.attribute, &self.scope].map(|it| sanitizer.text(it));
        let value = sanitizer.named(&self.attribute, &self.value);
        let text = match &self.text {
            Some(text) => sanitizer.text(&text.replace(&self.value, &value)).to_string(),
            None => {
                let of = if subject == USER { String::new() } else { format!("{subject} ") };
                let when = if scope.is_empty() { String::new() } else { format!(" ({scope})") };
                format!("{of}{attribute}: {value}{when}")
            }
        };
        let identity = FactIdentity::new(&subject, &attribute, &value, &scope);
        let (kind, single) = (self.kind.unwrap_or(Kind::Fact), self.single.unwrap_or(true));
        let basis = if self.checked { Basis::Checked } else { Basis::Observed };
        (Claim::new(kind, identity, single, &text), basis)
    }
}

/// Tells what is wrong with `new`, so that one bad episode need not cost a whole batch.
pub fn check(new: &NewEpisode) -> Result<(), InvalidInput> {
    InvalidInput::unless(!new.source.trim().is_empty(), "/source", "is blank")?;
    let names = [
        ("/source", Some(&new.source)),
        ("/origin", new.origin.as_ref()),
        ("/session", new.session.as_ref()),
    ];
    for (pointer, name) in names {
        InvalidInput::unless(name.map_or(0, String::len) <= 4096, pointer, "is over 4 KiB")?;
    }
    let details = new.details.as_ref().map_or(0, |it| it.to_string().len());
    for (pointer, bytes) in [("/text", new.text.len()), ("/details", details)] {
        InvalidInput::unless(bytes <= MAX_EPISODE_BYTES, pointer, "is over 64 KiB")?;
    }
    InvalidInput::unless(new.claims.len() <= MAX_CLAIMS, "/claims", "has more than 256")?;
    (new.claims.iter().enumerate())
        .try_for_each(|(at, it)| it.check().map_err(|it| it.under(&format!("/claims/{at}"))))
}

/// Checks and sanitizes `new`. A pasted block and what is in `<private>` tags are left out, and so
/// is all of a message that asks not to be kept.
pub fn arrive(
    new: &NewEpisode,
    owner: &Owner,
    sanitizer: &Sanitizer,
) -> Result<Arrival, InvalidInput> {
    check(new)?;
    let NewEpisode { id, source, origin, session, at, kind, text, details, claims } = new;
    let text = sanitizer.text(&pasted::strip(&without_private(text)));
    let is_kept = *kind != EpisodeKind::Message || !is_off_the_record(&text);
    let text = if is_kept { text } else { Sanitized::default() };
    let details = details.as_ref().filter(|_| is_kept).map(|it| sanitizer.value("details", it));
    let claims: Vec<_> = claims.iter().map(|claim| claim.sanitize(sanitizer)).collect();
    let day = at.date().to_string();
    let origin = label(sanitizer, origin.as_ref().unwrap_or(source));
    let session = label(sanitizer, session.as_ref().unwrap_or(&day));
    let keys = Vec::from_iter(claims.iter().map(|(claim, _)| claim.identity.key()));
    let mut content = match id {
        Some(id) => serde_json::json!(id),
        None => serde_json::json!([at.timestamp(), origin, session, kind, text, details, keys]),
    };
    content.sort_all_objects();
    let episode = Episode {
        version: 1,
        id: id_of([source, &content.to_string()]),
        project: owner.project.clone(),
        user: owner.user.clone(),
        source: cited(sanitizer, source),
        origin,
        session,
        at: *at,
        kind: *kind,
        text,
        details,
        facts: Vec::new(),
        pending: *kind == EpisodeKind::Message,
        statements: Vec::new(),
        unknown: Default::default(),
    };
    Ok(Arrival { episode, claims })
}

/// Two addresses are two origins even when both are redacted. 16 bits tell them apart, and are too
/// few to tell what they were.
fn label(sanitizer: &Sanitizer, name: &str) -> Sanitized {
    let clean = sanitize_name(sanitizer, name);
    if clean == name {
        return clean;
    }
    let [high, low, ..] = Digest::of([name]).0;
    sanitizer.text(&format!("{clean} #{high:02x}{low:02x}"))
}
