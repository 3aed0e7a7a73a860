//! Turns a sentence's clauses into statements. It is split only where nothing is lost.

use std::ops::Range;

use super::{
    attribute, change,
    clause::Clause,
    forget,
    identity::{Parsed, target},
    instruction,
    lexicon::{
        ARTICLE, COMMAND, LASTING_VERB, PREPOSITION, SUBJECT, TROUBLE, UNREAL, is_code, is_gerund,
    },
    predicate,
    set::set,
    word::{Word, low, written},
};
use crate::statement::{Claim, FactIdentity, Intent, Kind, Statement, Target, USER};

/// A comment is left off a fact that would be longer than this.
const COMMENTED_BYTES: usize = 300;
const MAX_BYTES: usize = 600;

/// What the message as a whole is about.
#[derive(Clone, Copy)]
pub struct Context {
    /// It asks for something to be done now.
    pub has_task: bool,
    /// It talks of code or a fault. There "we have" and "I run" describe the matter at hand.
    is_technical: bool,
}

impl Context {
    pub fn of(sentences: &[Vec<Clause>]) -> Self {
        let mut clauses = sentences.iter().flatten();
        let has_task = clauses.clone().any(instruction::sets_task);
        let is_technical =
            clauses.any(|it| TROUBLE.within(&it.words) || it.words.iter().any(is_code));
        Self { has_task, is_technical }
    }
}

/// A lasting clause, with the clauses that belong to it.
struct Passage<'a> {
    parsed: Parsed,
    clauses: &'a [Clause<'a>],
    /// The subject that it shares with an earlier clause.
    subject: &'a str,
}

pub fn read<'a>(message: &str, clauses: &'a [Clause<'a>], context: Context) -> Vec<Statement> {
    let (mut statements, mut open) = (vec![], None::<Passage>);
    // The clauses from `start` on are those of the open passage, or lead up to the next.
    let (mut start, mut subject) = (0, "");
    for (at, clause) in clauses.iter().enumerate() {
        if let Some(requests) = forget::read(clause, &clauses[..at], context.has_task) {
            let before = open.take().filter(|it| !it.parsed.needs_link);
            statements.extend(before.into_iter().flat_map(|it| it.statements(message)));
            statements.extend(requests);
            start = at + 1;
            continue;
        }
        let is_standing = instruction::is_standing(clauses, at, context.is_technical);
        if UNREAL.within(&clause.words) && !is_standing {
            break;
        }
        // "I live in Lyon and work at Acme", but not "They live in Rome and never use cash"
        let is_second_verb = clause.joint == "and"
            && (LASTING_VERB.begins(&clause.core) || set!("am do_not never").begins(&clause.core))
            && !open.as_ref().is_some_and(Passage::is_order);
        let shared = if is_second_verb { subject } else { "" };
        // In "I'm on a Mac, use brew", the order goes with the fact.
        let is_alone =
            (clause.is_polite || !matches!(clause.joint, "," | "and")) && !context.has_task;
        let parsed = match () {
            _ if clause.is_question || clause.is_passing() => None,
            _ if at > 0 && clauses[at - 1].is_question && clause.joint == "and" => None,
            _ if is_second_verb && shared.is_empty() => None,
            _ if is_second_verb => predicate::read(clause, &clause.core, context.is_technical),
            _ if are_pairings(clauses) => Parsed::new(Kind::Preference, "prefer", &clause.core),
            _ => instruction::read(clause, is_standing, is_alone)
                .or_else(|| assertion(clause, context)),
        };
        let parsed = parsed.map(|it| marked(it, clause));
        // In "I love to rest and eat well", the second verb goes with "to".
        let speaks = set!("i we").begins(&clause.core) && !set!("to").within(&clause.core);
        subject = if speaks && parsed.is_some() { clause.core[0].text } else { shared };

        if let Some(passage) = open.as_mut().filter(|it| it.takes(clause, parsed.as_ref())) {
            passage.extend(&clauses[start..=at]);
            continue;
        }
        // Whatever comes just before an order may be its condition.
        let (first, is_order) =
            (&clauses[start], parsed.as_ref().is_some_and(|it| it.kind == Kind::Instruction));
        let leads = first.is_condition() || is_order && start + 1 == at && first.is_lead();
        if open.is_some() || !leads || clause.joint == "and" && !first.is_limit() {
            start = at;
        }
        statements.extend(open.into_iter().flat_map(|it| it.statements(message)));
        open = parsed.map(|parsed| Passage::new(parsed, &clauses[start..=at], shared));
    }
    statements.extend(open.into_iter().flat_map(|it| it.statements(message)));
    statements
}

/// A clause that states something, about the speaker or what is theirs.
fn assertion(clause: &Clause, context: Context) -> Option<Parsed> {
    let core = &clause.core[..];
    let household =
        set!("and_i").split(core).filter(|(who, _)| who.len() == 2 && who[0].low == "my");
    let subject = set!("i we my_team our_team my_company our_company").after(core);
    // "Been learning Dutch", "Prefer tabs" and "Switched to Zed" leave out their "I".
    let unspoken = set!(
        "been started lost_my_job graduated adopted joined prefer prefers switched moved quit sold \
         got_rid_of ditched traded replaced relocated cancelled"
    );
    let rest = household.map(|it| it.1).or(subject).or(Some(core).filter(|it| unspoken.begins(it)));
    // Talk about the listener is courtesy, unless it says how the user likes to be served.
    let is_courtesy =
        set!("you your yours each_other").within(core) && !set!("when_you").within(core);
    let is_aside = matches!(clause.joint, "as" | "since") && low(core, 0) == "we";
    let parsed = match rest {
        _ if is_courtesy || is_aside => return None,
        Some(rest) => predicate::read(clause, rest, context.is_technical),
        None if set!("based_in allergic_to not_a_fan_of big_fan_of huge_fan_of").begins(core)
            || set!("no_longer").begins(&clause.words) =>
        {
            let am = Word { low: "am", ..core[0] };
            predicate::read(clause, &[&[am], core].concat(), context.is_technical)
        }
        None => attribute::read(clause),
    };
    let is_note = clause.is_to_remember && core.len() > 2 && !is_gerund(core[0].low);
    parsed
        .or_else(|| Parsed::fact("note", core).filter(|_| is_note))
        .or_else(|| change::remark(clause))
}

/// "tabs for Go, spaces for Python"
fn are_pairings(clauses: &[Clause]) -> bool {
    let is_pairing =
        |it: &Clause| it.core.len() == 3 && it.core[1].low == "for" && !COMMAND.begins(&it.core);
    clauses.len() > 1 && clauses.iter().all(is_pairing) && low(&clauses[0].core, 0) != "thanks"
}

/// Adds what words such as "now" and "also" say about earlier facts.
fn marked(mut parsed: Parsed, clause: &Clause) -> Parsed {
    parsed.single &= !clause.is_addition && !parsed.negated;
    if parsed.negated && set!("anymore any_more no_longer").within(&clause.words) {
        parsed.intent = Intent::Retract(Target::Words(parsed.value.clone()));
    }
    if clause.is_change && !clause.is_addition { parsed.changed() } else { parsed }
}

impl<'a> Passage<'a> {
    /// The last of `clauses` was `parsed`, and the others are its conditions.
    fn new(mut parsed: Parsed, clauses: &'a [Clause<'a>], subject: &'a str) -> Self {
        if let [condition, _, ..] = clauses {
            parsed.scope += &format!(" {}", written(set!("for in on at").skip(&condition.core)));
            parsed = if condition.is_change { parsed.changed() } else { parsed };
        }
        Self { parsed, clauses, subject }
    }

    fn is_order(&self) -> bool {
        self.parsed.kind == Kind::Instruction
    }

    /// Whether `clause`, which may be lasting on its `own`, is part of this passage.
    fn takes(&self, clause: &Clause, own: Option<&Parsed>) -> bool {
        let is_order = self.is_order();
        match own {
            _ if clause.is_question => false,
            Some(own) if own.kind == Kind::Instruction => is_order || clause.is_limit(),
            // "I used to live in Oslo, but now I live in Lyon" is two changes.
            Some(own) if own.intent != Intent::State => false,
            Some(_) if matches!(self.parsed.intent, Intent::Retract(_)) => false,
            Some(_) => clause.is_limit() || self.clauses[0].is_condition(),
            None if is_order => true,
            None if clause.is_polite || instruction::sets_task(clause) => false,
            None if clause.is_limit() => true,
            // A new value would end the other clause too.
            None if self.parsed.single && clause.joint == "and" => false,
            None => clause.span().end - self.clauses[0].span().start <= COMMENTED_BYTES,
        }
    }

    /// Takes in the last of `clauses`, which are now all of its own.
    fn extend(&mut self, clauses: &'a [Clause<'a>]) {
        self.clauses = clauses;
        let clause = &clauses[clauses.len() - 1];
        let former = set!("not instead_of rather_than").after(&clause.core);
        match former.filter(|it| it.len() <= 3 && !PREPOSITION.begins(it) && !SUBJECT.within(it)) {
            Some(former) if clause.joint == "," => {
                self.parsed.intent = Intent::Replace(target(former))
            }
            // A comment on an attribute's one value goes when that value does.
            _ if self.parsed.single && !clause.is_limit() && !clause.is_condition() => {}
            _ if clause.core.is_empty() => {}
            _ => self.parsed.scope += &format!(" and {}", written(&clause.core)),
        }
    }

    fn statements(self, message: &str) -> Vec<Statement> {
        let Self { parsed, clauses, subject } = self;
        let span = clauses[0].span().start..clauses[clauses.len() - 1].span().end;
        let is_supposed =
            set!("if unless").begins(&clauses[0].words) && parsed.kind != Kind::Instruction;
        let is_for_now = clauses
            .iter()
            .any(|it| it.is_passing() && (it.is_condition() || set!("just").begins(&it.words)));
        let said = &message[span.clone()];
        if is_supposed || is_for_now || said.len() > MAX_BYTES || said.contains("[REDACTED:") {
            return vec![];
        }
        let Some(members) = members(clauses, &parsed) else {
            return vec![statement(parsed, span, &format!("{subject} {said}"))];
        };
        let lead = &message[span.start..members[0].1.start];
        let member = |(parsed, span): (Parsed, Range<usize>)| {
            statement(parsed, span.clone(), &format!("{subject} {lead}{}", &message[span]))
        };
        members.into_iter().map(member).collect()
    }
}

/// The two members of a list, if each is as true alone and may change alone.
fn members(clauses: &[Clause], whole: &Parsed) -> Option<[(Parsed, Range<usize>); 2]> {
    let [clause] = clauses else { return None };
    let (_, list) = set!("prefer use speak allergic_to have own").split(&clause.words)?;
    let (one, other) = set!("and").split(list).filter(|_| written(list) == whole.value)?;
    let member = |words: &[Word]| {
        let parsed = match (whole.kind, words) {
            (Kind::Preference, [_, _]) => predicate::preference("prefer", words)?,
            (Kind::Fact, _) if words.len() == 1 || ARTICLE.begins(other) => {
                Parsed { value: written(words), ..whole.clone() }
            }
            _ => return None,
        };
        let span = words.first()?.start..words.last()?.end();
        Some((Parsed { intent: whole.intent.clone(), ..parsed }, span))
    };
    let mut members = [member(one)?, member(other)?];
    // "Thai food and Greek food" are both preferred.
    if members[0].0.attribute == members[1].0.attribute {
        members.iter_mut().for_each(|it| it.0.single = false);
    }
    (!whole.negated).then_some(members)
}

fn statement(parsed: Parsed, span: Range<usize>, text: &str) -> Statement {
    let Parsed { kind, attribute, value, scope, negated, single, intent, needs_link } = parsed;
    let identity = FactIdentity { negated, ..FactIdentity::new(USER, &attribute, &value, &scope) };
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    Statement { span, claim: Some(Claim::new(kind, identity, single, &text)), intent, needs_link }
}
