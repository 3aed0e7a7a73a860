//! Takes in messages, events and notes.

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use seasoned_core::model::key::Id;
use seasoned_facts::{
    book::Interpretation,
    change::append,
    intake::{Arrival, arrive},
    rules,
    statement::USER,
};
use serde::Deserialize;
use uuid::Uuid;

use super::{Changes, Episode, EpisodeKind, Facts, LocalTime, NewEpisode, User};
use crate::{Error, InvalidInput};

/// Episodes in one transaction, so that the user's other writers are never kept out for long.
const BATCH: usize = 128;

/// Something that the user said. Never pass a tool's or a model's output.
#[derive(Clone, Deserialize, JsonSchema)]
#[must_use]
pub struct Message {
    /// The user's own words.
    text: String,
    /// When they were said. The default is now.
    at: Option<LocalTime>,
    /// The sitting that they were said in. The default is the local day.
    session: Option<String>,
    /// Whether it is only recorded, to be interpreted later.
    #[serde(default)]
    later: bool,
}

impl Message {
    /// Words that were said just now.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), at: None, session: None, later: false }
    }

    /// Says when. The same words at the same time are one message, however often they come.
    pub fn at(self, at: impl Into<LocalTime>) -> Self {
        Self { at: Some(at.into()), ..self }
    }

    /// Names the sitting. The default is the local day.
    pub fn session(self, session: impl Into<String>) -> Self {
        Self { session: Some(session.into()), ..self }
    }

    /// Only records it, for [`Facts::interpret`].
    pub fn later(self, later: bool) -> Self {
        Self { later, ..self }
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

impl Facts {
    /// Records a message, and applies what it says about the user.
    pub async fn observe(&self, message: impl Into<Message>) -> Result<Changes, Error> {
        let (user, message) = (self.user()?, message.into());
        InvalidInput::unless(!message.text.trim().is_empty(), "/text", "is blank")?;
        let (later, arrival) = (message.later, user.arrival(message)?);
        if later {
            return Ok(user.transact(|book| book.record(&arrival)).await?.1);
        }
        user.take_in(&[arrival]).await
    }

    /// Records episodes, weighs what they show, audits what disagrees, and looks for patterns.
    /// Their order does not matter, and a repeat adds nothing. If one is invalid, none is stored.
    pub async fn ingest(&self, episodes: Vec<NewEpisode>) -> Result<Changes, Error> {
        let user = self.user()?;
        let arrival = |(at, episode)| {
            user.arrive(episode).map_err(|invalid| invalid.under(&format!("/{at}")))
        };
        let mut arrivals: Vec<_> =
            episodes.iter().enumerate().map(arrival).collect::<Result<_, _>>()?;
        arrivals.sort_by_key(|it| it.episode.at.timestamp());
        let mut changes = Changes::default();
        for batch in arrivals.chunks(BATCH) {
            append(&mut changes, user.take_in(batch).await?);
        }
        append(&mut changes, user.find_patterns().await?);
        Ok(changes)
    }

    /// Reads the messages that were left for later, or that a crash left unread, oldest first.
    pub async fn interpret(&self) -> Result<Changes, Error> {
        let user = self.user()?;
        let (store, mut changes) = (user.store().await?, Changes::default());
        loop {
            let pending = store.user(user.owner.clone()).pending(BATCH).await?;
            if pending.is_empty() {
                return user.embedded(changes).await;
            }
            for episode in &pending {
                append(&mut changes, user.interpret(episode).await?);
            }
        }
    }
}

impl User {
    pub(super) fn arrival(&self, message: Message) -> Result<Arrival, Error> {
        let episode = NewEpisode::new("message", message.at.unwrap_or_else(|| self.now()));
        let episode = episode.origin(USER).kind(EpisodeKind::Message).text(message.text);
        let episode = message.session.into_iter().fold(episode, NewEpisode::session);
        // A clock may be too coarse to tell two messages apart.
        let episode = if message.at.is_none() { episode.id(Uuid::new_v4()) } else { episode };
        Ok(self.arrive(&episode)?)
    }

    /// A message from the future would outrank all that the user says until then.
    fn arrive(&self, episode: &NewEpisode) -> Result<Arrival, InvalidInput> {
        let mut arrival = arrive(episode, &self.owner, &self.engine.settings.sanitizer)?;
        let episode = &mut arrival.episode;
        if episode.kind == EpisodeKind::Message && episode.at.timestamp() > self.engine.now() {
            episode.at = self.now();
        }
        Ok(arrival)
    }

    fn now(&self) -> LocalTime {
        self.engine.now().to_zoned_datetime(TimeZone::system()).into()
    }

    async fn take_in(&self, arrivals: &[Arrival]) -> Result<Changes, Error> {
        let (unread, mut changes) = self.record(arrivals).await?;
        for arrival in arrivals.iter().filter(|it| unread.contains(&it.episode.id)) {
            append(&mut changes, self.interpret(&arrival.episode).await?);
        }
        self.embedded(changes).await
    }

    /// Stores `arrivals`. Messages are read in the same transaction, unless a model is to read
    /// them: those are returned.
    pub(super) async fn record(&self, arrivals: &[Arrival]) -> Result<(Vec<Id>, Changes), Error> {
        let by_rules = !self.settings().reads_by_model();
        let read = |Arrival { episode, .. }: &Arrival| {
            (episode.pending && by_rules).then(|| read_by_rules(episode))
        };
        let readings = Vec::from_iter(arrivals.iter().map(read));
        self.transact(|book| {
            let mut unread = Vec::new();
            for (arrival, reading) in arrivals.iter().zip(&readings) {
                let (is_new, id) = (book.record(arrival), arrival.episode.id);
                match reading {
                    Some(reading) if is_new => book.interpret(id, reading),
                    None if is_new && arrival.episode.pending => unread.push(id),
                    _ => {}
                }
            }
            unread
        })
        .await
    }

    pub(super) async fn interpret(&self, episode: &Episode) -> Result<Changes, Error> {
        let (read, reading) = self.read(episode).await?;
        let ((), mut changes) = self.transact(|book| book.interpret(episode.id, &read)).await?;
        changes.readings.extend(reading);
        Ok(changes)
    }
}

pub(super) fn read_by_rules(episode: &Episode) -> Interpretation {
    Interpretation { statements: rules::read(&episode.text), ..Interpretation::default() }
}
