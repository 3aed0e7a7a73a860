//! Notes: Markdown and text, in the same index as lessons, searched by passage.

use std::fmt;

pub use jiff::civil::Date;
use jiff::tz::TimeZone;
pub use seasoned_facts::hits::{Hit, HitParts};
use seasoned_facts::{
    dates,
    hits::{Ranking, rank},
    note::{cited, sections, within},
};
use seasoned_store::{Kind, Lookup, NoteOwner};

use crate::{Audience, Error, Experience, lesson::Sanitized, search::MAX_RESULTS};

/// The most that one note may hold.
pub const MAX_NOTE_BYTES: usize = 16 << 20;
/// A question is less like its answer than a task is like the same task in other words.
const SHARE_OF_MIN_SIMILARITY: f64 = 0.4;

/// A note to add.
#[derive(Clone)]
#[must_use]
pub struct Note {
    source: String,
    text: String,
    date: Option<Date>,
    audience: Option<Audience>,
}

impl Note {
    /// The note that `source`, such as a file's path, holds.
    pub fn new(source: impl Into<String>, text: impl Into<String>) -> Self {
        Self { source: source.into(), text: text.into(), date: None, audience: None }
    }

    /// Sets the day that it is about. The default is its front matter's `date`, or a `YYYY-MM-DD`
    /// that begins the file's name.
    pub fn date(self, date: Date) -> Self {
        Self { date: Some(date), ..self }
    }

    /// Sets who can find it. The default is the lessons' audience, which is the whole project
    /// unless [`Builder::audience`](crate::Builder::audience) says otherwise.
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience: Some(audience), ..self }
    }
}

/// What adding a note did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Added {
    /// The note's source, as hits cite it.
    pub source: Sanitized,
    /// How many passages it has.
    pub passages: usize,
    /// False if the store already had it just so.
    pub changed: bool,
}

/// A search of the notes.
#[derive(Clone)]
#[must_use]
pub struct NoteQuery {
    text: String,
    limit: usize,
    today: Option<Date>,
    dates: bool,
    diverse: bool,
}

impl NoteQuery {
    /// The five best notes for `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), limit: 5, today: None, dates: true, diverse: false }
    }

    /// Sets the most hits, up to 1,000.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: limit.min(MAX_RESULTS), ..self }
    }

    /// Sets the day from which "two weeks ago" is counted. The default is today, in local time.
    pub fn today(self, today: Date) -> Self {
        Self { today: Some(today), ..self }
    }

    /// Chooses whether notes from the days that the query names rank higher. They do by default.
    pub fn dates(self, dates: bool) -> Self {
        Self { dates, ..self }
    }

    /// Chooses whether a note that repeats a better hit gives way to one that says something else.
    pub fn diverse(self, diverse: bool) -> Self {
        Self { diverse, ..self }
    }
}

impl<T: Into<String>> From<T> for NoteQuery {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

/// The answer to a [`NoteQuery`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Hits {
    /// The best passages, one a note, best first.
    pub hits: Vec<Hit>,
    /// The embedder was slow or failed, so only words were matched.
    pub fell_back: bool,
}

impl Experience {
    /// Sanitizes and stores a note, in place of any from its source that the caller can find.
    ///
    /// ```
    /// # use seasoned::{Experience, notes::Note};
    /// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// # let folder = tempfile::tempdir()?;
    /// # let experience = Experience::open(folder.path().join("lessons.db")).await?;
    /// experience.add_note(&Note::new("2026-03-02-standup.md", "We move billing to Postgres.")).await?;
    /// let found = experience.search_notes("Where is billing moving?").await?;
    /// assert_eq!(found.hits[0].source, "2026-03-02-standup.md");
    /// # Ok(()) }
    /// ```
    pub async fn add_note(&self, note: &Note) -> Result<Added, Error> {
        if note.text.len() > MAX_NOTE_BYTES {
            return Err(Error::NoteTooLarge);
        }
        let (engine, (caller, store)) = (&self.engine, self.tenant().await?);
        let sanitizer = &engine.settings.sanitizer;
        let sections = sections(sanitizer, &note.source, note.date, &note.text);
        let passages = sections.iter().map(|section| section.passages().count()).sum();
        let scope = caller.scope(note.audience.unwrap_or(engine.audience()))?;
        let owner = NoteOwner { scope: &scope, user: caller.user() };
        let (ids, changed) =
            store.put_note(owner, &caller.scopes(), &note.source, sections, engine.now()).await?;
        engine.embed_stored(caller.tenant(), Kind::Note, &ids).await;
        Ok(Added { source: cited(sanitizer, &note.source), passages, changed })
    }

    /// The source of every note that the caller can find, in order.
    pub async fn list_notes(&self) -> Result<Vec<Sanitized>, Error> {
        let (caller, store) = self.tenant().await?;
        Ok(store.note_sources(&caller.scopes()).await?.into_iter().collect())
    }

    /// Removes the note that came from `source`, or else all that came from within it, as from a
    /// folder. Tells whether there was any.
    pub async fn remove_note(&self, source: &str) -> Result<bool, Error> {
        let remove = async |source: String| {
            let empty = Note::new(source, "").audience(Audience::Project);
            self.add_note(&empty).await.map(|it| it.changed)
        };
        let mut removed = remove(source.into()).await?;
        if !removed {
            let folder = cited(&self.engine.settings.sanitizer, source);
            for note in self.list_notes().await? {
                // Two users' homes are cited alike, so a note is removed by its real path.
                if let Some(rest) = within(&folder, &note) {
                    removed |= remove(format!("{source}{rest}")).await?;
                }
            }
        }
        // Even if there was none: an earlier try may have stopped before this.
        self.engine.store().await?.scrub().await?;
        Ok(removed)
    }

    /// The best passages for a query, within the recall deadline.
    pub async fn search_notes(&self, query: impl Into<NoteQuery>) -> Result<Hits, Error> {
        let (query, caller) = (query.into(), self.caller()?);
        let engine = self.engine.clone();
        let search = async move {
            let text = engine.sanitize_query(&query.text);
            let today = || {
                query.today.unwrap_or_else(|| TimeZone::system().to_datetime(engine.now()).date())
            };
            let days = query.dates.then(|| dates::named(&text, today())).flatten();
            let store = engine.recall_store().await?.tenant(caller.tenant()).await?;
            let meaning = engine.meaning(&store, &text, engine.settings.recall_deadline).await?;
            let lookup = Lookup {
                scopes: &caller.scopes(),
                text: &text,
                keys: &days.as_ref().map(dates::keys_for).unwrap_or_default(),
                meaning: meaning.vector(),
                limit: query.limit,
                also: None,
            };
            let (search, mut found) = store.find_notes(lookup).await?;
            meaning.rescale(found.iter_mut().flat_map(|it| &mut it.similarities));
            let min_similarity = SHARE_OF_MIN_SIMILARITY * engine.min_similarity();
            let ranking =
                Ranking { days, min_similarity, diverse: query.diverse, limit: query.limit };
            Ok(Hits { hits: rank(&search, &found, &ranking), fell_back: meaning.fell_back })
        };
        self.engine.within(self.engine.settings.recall_deadline, search).await
    }
}

// Both hold unsanitized text, which must not reach a log.
impl fmt::Debug for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Note").field("date", &self.date).finish_non_exhaustive()
    }
}

impl fmt::Debug for NoteQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NoteQuery").field("limit", &self.limit).finish_non_exhaustive()
    }
}
