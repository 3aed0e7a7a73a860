//! Finishes sanitizing a stored fact or episode again, once each of its texts has been through
//! newer rules. `was` is the record as it was stored.

use seasoned_core::learn::resanitize::REDACTED;
use seasoned_sanitize::Sanitizer;

use crate::{
    episode::Episode, fact::Fact, rules, statement::FactIdentity, transfer::sanitize_unknown,
};

/// A fact's identity and tags are words of its text, without those around them that show a secret.
/// Its id stays, because other facts and its episodes name it by that.
pub fn fact(fact: &mut Fact, was: &Fact, sanitizer: &Sanitizer) {
    let (kept, before) = (words_of(fact), words_of(was));
    let is_lost = |word: &String| before.contains(word) && !kept.contains(word);
    let FactIdentity { subject, attribute, value, scope, .. } = &mut fact.claim.identity;
    for part in [subject, attribute, value, scope] {
        if words(part).iter().any(is_lost) {
            *part = REDACTED.into();
        }
    }
    let FactIdentity { attribute, value, .. } = &mut fact.claim.identity;
    *value = sanitizer.named(attribute, value).to_string();
    // A tag is a stem, which is the start of its word.
    let lost = Vec::from_iter(before.iter().filter(|it| is_lost(it)));
    fact.claim.tags.retain(|tag| {
        !words(tag).iter().any(|stem| lost.iter().any(|word| word.starts_with(stem)))
    });
    for (citation, was) in fact.evidence.iter_mut().zip(&was.evidence) {
        citation.span.take_if(|_| citation.quote != was.quote);
        sanitize_unknown(&mut citation.unknown, sanitizer);
    }
    fact.endings.iter_mut().for_each(|it| sanitize_unknown(&mut it.unknown, sanitizer));
    sanitize_unknown(&mut fact.unknown, sanitizer);
}

/// What was read in a message has its words, and places in its text, so it is read again.
pub fn episode(episode: &mut Episode, was: &Episode, sanitizer: &Sanitizer) {
    episode.details = episode.details.as_ref().map(|it| sanitizer.value("details", it));
    sanitize_unknown(&mut episode.unknown, sanitizer);
    if episode.text != was.text && !episode.statements.is_empty() {
        episode.statements = rules::read(&episode.text);
    }
}

fn words_of(fact: &Fact) -> Vec<String> {
    let quotes = fact.evidence.iter().filter_map(|it| it.quote.as_ref());
    quotes.chain([&fact.claim.text]).flat_map(|text| words(text)).collect()
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
