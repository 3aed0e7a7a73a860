//! Chosen facts as records of a block. Related ones share a record.

use seasoned_core::recall::block::Aside;

use super::Chosen;
use crate::{policy::Decision, statement::Kind};

/// The records for `facts`, in their order.
pub fn records(facts: &[Chosen]) -> Vec<Aside> {
    let mut groups: Vec<Vec<&Chosen>> = Vec::new();
    for fact in facts {
        match groups.iter_mut().find(|group| are_related(group[0], fact)) {
            Some(group) => group.push(fact),
            None => groups.push(vec![fact]),
        }
    }
    groups.iter().map(|group| record(group)).collect()
}

fn are_related(one: &Chosen, other: &Chosen) -> bool {
    let shares_a_tag = one.tags.iter().any(|tag| other.tags.contains(tag));
    // A fact in doubt is never worded as if it held beside another, nor two orders as one.
    (one.kind, one.decision) == (other.kind, other.decision)
        && one.decision != Decision::Ask
        && one.kind != Kind::Instruction
        && (shares_a_tag || one.text.split(' ').next() == other.text.split(' ').next())
}

fn record(group: &[&Chosen]) -> Aside {
    let Chosen { id, kind, decision, .. } = *group[0];
    let label = match kind {
        Kind::Instruction => "Standing instruction: ",
        Kind::Fact => "Fact: ",
        Kind::Preference => "Preference: ",
        Kind::Pattern => "Pattern: ",
    };
    let text = Vec::from_iter(group.iter().map(|it| it.text.as_str())).join("; ");
    let confidence = group.iter().map(|it| it.confidence).fold(1.0, f64::min);
    let advice = match decision {
        Decision::Act if kind == Kind::Instruction => "the user asked for this".into(),
        Decision::Act => "true of the user".into(),
        Decision::Answer => {
            let mut sources = Vec::from_iter(group.iter().flat_map(|it| it.sources.clone()));
            sources.sort();
            sources.dedup();
            format!("likely, so name the source: {}", sources.join(", "))
        }
        Decision::Ask => "in doubt, so ask the user first".into(),
    };
    Aside { id, lines: vec![(label, text), ("Evidence: ", format!("{confidence:.2}, {advice}"))] }
}
