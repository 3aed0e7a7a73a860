//! Chosen facts as records of a block.

use seasoned_core::{model::key::Id, recall::block::Aside};

use super::Chosen;
use crate::{policy::Decision, statement::Kind};

/// A block leaves out a whole record that does not fit, so records are kept short.
const MOST_LINES: usize = 4;

/// The records for `facts`, in their order. A fact in doubt shares a record with the later
/// statement that may replace it, and other neighbours share one if they are equally sure.
pub fn records(facts: &[Chosen]) -> Vec<Aside> {
    let latest = |fact: &Chosen| {
        let later = |it: &&Chosen| facts.iter().find(|later| Some(later.id) == it.doubted_by);
        std::iter::successors(Some(fact), later)
            .take(facts.len())
            .last()
            .map_or(fact.id, |it| it.id)
    };
    let mut threads: Vec<(Id, Vec<&Chosen>)> = Vec::new();
    for fact in facts {
        let id = latest(fact);
        match threads.iter_mut().find(|it| it.0 == id) {
            Some((_, thread)) => thread.push(fact),
            None => threads.push((id, vec![fact])),
        }
    }
    let are_alike =
        |one: &(Id, Vec<&Chosen>), other: &(Id, Vec<&Chosen>)| match (&*one.1, &*other.1) {
            ([one], [other]) => one.decision != Decision::Ask && advice(one) == advice(other),
            _ => false,
        };
    let record = |group: &[(Id, Vec<&Chosen>)]| {
        let mut facts = Vec::from_iter(group.iter().flat_map(|it| it.1.iter().copied()));
        let (id, mut advice) = (facts[0].id, advice(facts[0]));
        facts.sort_by_key(|it| (it.at, it.doubted_by.is_none()));
        if group[0].1.len() > 1 {
            advice =
                "oldest first; a later line may replace an earlier one, so ask if it is unclear"
                    .into();
        }
        let confidence = facts.iter().map(|it| it.confidence).fold(1.0, f64::min);
        let evidence = ("Evidence: ", format!("{confidence:.2}, {advice}"));
        Aside { id, lines: facts.into_iter().map(line).chain([evidence]).collect() }
    };
    threads.chunk_by(are_alike).flat_map(|it| it.chunks(MOST_LINES)).map(record).collect()
}

fn line(fact: &Chosen) -> (&'static str, String) {
    let label = match fact.kind {
        Kind::Instruction => "Standing instruction: ",
        Kind::Fact => "Fact: ",
        Kind::Preference => "Preference: ",
        Kind::Pattern => "Pattern: ",
    };
    (label, format!("{} ({})", fact.text, fact.at.strftime("%F")))
}

fn advice(fact: &Chosen) -> String {
    let is_stated = fact.terms.confirmation > 0.0;
    match fact.decision {
        Decision::Act if fact.kind == Kind::Instruction => "the user asked for this".into(),
        Decision::Act if is_stated => "the user said this".into(),
        Decision::Act => "true of the user".into(),
        Decision::Answer if is_stated => "the user said this, and it may have changed since".into(),
        Decision::Answer => format!("likely, so name the source: {}", fact.sources.join(", ")),
        Decision::Ask => "in doubt, so ask the user first".into(),
    }
}
