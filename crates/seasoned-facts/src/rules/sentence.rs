//! Turns a sentence's clauses into statements. It is split only where nothing is lost.

use std::ops::Range;

use super::{
    change,
    clause::{Clause, STANDING},
    forget, instruction,
    lexicon::{
        ARTICLE, COMMAND, LASTING_VERB, PASSING, PREPOSITION, SUBJECT, TROUBLE, UNREAL, is_gerund,
        is_past,
    },
    possession,
    reading::{INSTEAD_OF, Reading, target},
    set::{Set, set},
    speaker,
    word::{Word, low, written},
};
use crate::statement::{Claim, FactIdentity, Intent, Kind, Statement, Target, USER};

/// A comment is left off a fact that would be longer than this.
const COMMENTED_BYTES: usize = 300;
const MAX_BYTES: usize = 600;

/// Words that begin a limit on what came before.
static LIMIT: Set =
    Set::new("but though although except unless only if when whenever until not as_long_as just");
/// Words that begin a condition on what follows.
static PREMISE: Set =
    Set::new("if unless when whenever every each except once while as_long_as only");

/// A lasting clause, with the clauses that belong to it.
struct Passage<'a> {
    reading: Reading,
    span: Range<usize>,
    /// The subject that it shares with an earlier clause.
    subject: &'a str,
    /// Its clause, if no other belongs to it.
    alone: Option<&'a Clause<'a>>,
    /// Whether a condition comes first, which also governs the clauses after it.
    has_premise: bool,
}

/// `has_task` tells whether the message asks for something to be done now.
pub fn read<'a>(message: &str, clauses: &'a [Clause<'a>], has_task: bool) -> Vec<Statement> {
    let mut statements = vec![];
    let (mut open, mut premise, mut subject) = (None::<Passage>, None::<&Clause>, "");
    let is_troubled = clauses.iter().any(|it| TROUBLE.within(&it.words));
    let is_pairs = clauses.len() > 1 && clauses.iter().all(|it| pairing(it).is_some());
    for (at, clause) in clauses.iter().enumerate() {
        if let Some(requests) = forget::read(clause, &clauses[..at], has_task) {
            statements.extend(open.take().into_iter().flat_map(|it| it.statements(message)));
            statements.extend(requests);
            continue;
        }
        // "From now on, …" reaches forward, and "…, always" reaches back.
        let is_tag = |it: &&Clause| it.core.is_empty() || PREMISE.begins(&it.words);
        let mut reaching = clauses[..=at].iter().chain(clauses[at + 1..].iter().filter(is_tag));
        // In "When hiring, it's best to wait, ask and listen", the verbs go with "to".
        let is_infinitive = |it: &Clause| low(&it.core, 0) == "it" && set!("to").within(&it.core);
        let is_standing = reaching.any(instruction::is_for_every_time)
            && !clauses[..at].iter().any(is_infinitive);
        let is_asked = at > 0 && clauses[at - 1].is_question && clause.joint == "and";
        let is_in_order = is_standing || open.as_ref().is_some_and(Passage::is_order);
        if is_asked || UNREAL.within(&clause.words) && !is_in_order {
            break;
        }
        let first = low(&clause.core, 0);
        let shares_subject = !subject.is_empty() && continues(clause);
        let previous = clauses[..at].last().filter(|_| open.is_none());
        // "… as we grow up" is about everyone.
        let is_aside = clause.joint == "as" && first == "we";
        // "They live in Rome and never use cash"
        let is_anothers = !shares_subject
            && (continues(clause)
                || clause.joint == "and" && clause.is_habit && !SUBJECT.has(first))
            && previous.is_some_and(|it| !COMMAND.has(low(&it.core, 0)));
        // In "I'm on a Mac, use brew", the order goes with the fact.
        let is_detail = at > 0 && !clause.is_polite && matches!(clause.joint, "," | "and");
        let reading = match () {
            _ if clause.is_question || is_passing(&clause.words) => None,
            _ if is_anothers || is_aside => None,
            _ if is_pairs => pairing(clause),
            _ if shares_subject => speaker::read(clause, &clause.core),
            _ => instruction::read(clause, is_standing, has_task || is_detail)
                .or_else(|| assertion(clause)),
        };
        // In a report of a fault, "I run the tests" is a step and not a habit.
        let is_step = |it: &Reading| is_troubled && it.kind == Kind::Fact && is_action(it);
        let reading = reading.filter(|it| !is_step(it)).map(|it| marked(it, clause));
        // In "I'm trying to rest and eat well", the second verb goes with "to".
        let speaks = matches!(first, "i" | "we")
            && (reading.is_some() || low(&clause.core, 1) == "am" && clause.core.len() <= 4)
            && !set!("to").within(&clause.core);
        let before = subject;
        subject = if speaks {
            clause.core[0].text
        } else if shares_subject {
            subject
        } else {
            ""
        };

        if let Some(passage) = &mut open {
            if set!("just only for").has(low(&clause.words, 0)) && is_passing(&clause.words) {
                open = None;
                continue;
            }
            if passage.takes(clause, reading.as_ref()) {
                passage.extend(clause);
                continue;
            }
        }
        statements.extend(open.take().into_iter().flat_map(|it| it.statements(message)));
        match reading {
            Some(reading) => {
                let subject = if shares_subject { before } else { "" };
                // Whatever leads up to an order may be its condition.
                let is_lead = |it: &&Clause| {
                    reading.kind == Kind::Instruction
                        && it.core.len() > 1
                        && !it.is_question
                        && !instruction::sets_task(it)
                };
                let premise = premise.take().or(previous.filter(is_lead));
                let premise =
                    premise.filter(|it| clause.joint != "and" || PREMISE.begins(&it.words));
                open = Passage::new(reading, clause, subject, premise);
            }
            None if is_premise(clause) => premise = premise.or(Some(clause)),
            None if clause.words.len() <= 2 && is_passing(&clause.words) => break,
            None => premise = premise.filter(|it| PREMISE.begins(&it.words)),
        }
    }
    statements.extend(open.into_iter().flat_map(|it| it.statements(message)));
    statements
}

/// A clause that states something, about the speaker or what is theirs.
fn assertion(clause: &Clause) -> Option<Reading> {
    let core = &clause.core[..];
    let household =
        set!("and_i").split(core).filter(|(who, _)| matches!(who, [my, _] if my.low == "my"));
    let subject = set!("i we my_team our_team the_team my_company our_company");
    let read = match household.map(|(_, rest)| rest).or(subject.after(core)) {
        Some(rest) => speaker::read(clause, rest),
        None => speaker::read_without_subject(clause).or_else(|| possession::read(clause)),
    };
    let is_note = clause.is_to_remember
        && core.len() > 2
        && !is_gerund(core[0].low)
        && !set!("you").begins(core)
        && !set!("for_you").within(core)
        && !TROUBLE.within(core);
    let remembered = || Reading::fact("note", core).filter(|_| is_note);
    read.or_else(remembered).or_else(|| change::remark(clause))
}

/// "tabs for Go", in "tabs for Go, spaces for Python"
fn pairing(clause: &Clause) -> Option<Reading> {
    let (choice, occasion) = set!("for").split(&clause.core)?;
    let is_bare = choice.len() == 1 && (1..=2).contains(&occasion.len()) && !clause.is_question;
    let is_pair = is_bare && !COMMAND.has(choice[0].low) && !set!("thanks sorry").begins(choice);
    Reading::new(Kind::Preference, "prefer", &clause.core).filter(|_| is_pair)
}

/// Whether the clause is a second verb for the subject before it: "I live in Lyon and work at Acme".
fn continues(clause: &Clause) -> bool {
    let first = low(&clause.core, 0);
    clause.joint == "and"
        && (LASTING_VERB.has(first) || set!("am do_not never").begins(&clause.core))
        && low(&clause.core, 1) != "me"
}

/// Whether the words limit a clause to one occasion. "I adopted a cat today" lasts.
fn is_passing(words: &[Word]) -> bool {
    PASSING.within(words)
        || set!("today").within(words) && !words.iter().take(4).any(|it| is_past(it.low))
}

fn is_action(reading: &Reading) -> bool {
    let verb = reading.attribute.split(' ').next().unwrap_or_default();
    COMMAND.has(verb) && verb != "use"
}

fn is_premise(clause: &Clause) -> bool {
    let words = &clause.words;
    !clause.is_question
        && (PREMISE.begins(words) || PREPOSITION.begins(words) || STANDING.begins(words))
}

/// Adds what words such as "now" and "also" say about earlier facts.
fn marked(mut reading: Reading, clause: &Clause) -> Reading {
    reading.single &= !clause.is_addition && !reading.negated;
    if reading.intent == Intent::State && !clause.is_addition {
        if reading.negated && set!("anymore any_more no_longer").within(&clause.words) {
            reading.intent = Intent::Retract(Target::Words(reading.value.clone()));
        } else if clause.is_change {
            reading.intent = Intent::Change;
        }
    }
    reading
}

impl<'a> Passage<'a> {
    fn new(
        mut reading: Reading,
        clause: &'a Clause<'a>,
        subject: &'a str,
        premise: Option<&Clause>,
    ) -> Option<Self> {
        let mut span = clause.span();
        if let Some(premise) = premise {
            let is_supposed =
                set!("if unless").begins(&premise.words) && reading.kind != Kind::Instruction;
            if is_supposed || is_passing(&premise.words) {
                return None;
            }
            span.start = premise.span().start;
            reading.scope =
                format!("{} {}", reading.scope, written(set!("for in on at").skip(&premise.core)));
            if premise.is_change && reading.intent == Intent::State {
                reading.intent = Intent::Change;
            }
        }
        let has_premise = premise.is_some();
        Some(Self { reading, span, subject, alone: (!has_premise).then_some(clause), has_premise })
    }

    fn is_order(&self) -> bool {
        self.reading.kind == Kind::Instruction
    }

    /// Whether `clause`, which may have a reading of its `own`, is part of this passage.
    fn takes(&self, clause: &Clause, own: Option<&Reading>) -> bool {
        let is_order = self.is_order();
        let is_request = clause.is_polite || instruction::sets_task(clause);
        let is_limit = LIMIT.has(clause.joint) || LIMIT.begins(&clause.words);
        match own {
            _ if clause.is_question => false,
            // "I used to live in Oslo, but now I live in Lyon" is two changes.
            Some(own) if own.intent != Intent::State && own.kind != Kind::Instruction => false,
            Some(_) if matches!(self.reading.intent, Intent::Retract(_)) => false,
            Some(own) => is_limit || self.has_premise || is_order && own.kind == Kind::Instruction,
            None if is_order => true,
            None if is_request => false,
            None if is_limit => true,
            // A new value would end the other clause too.
            None if self.reading.single && clause.joint == "and" => false,
            None => clause.span().end - self.span.start <= COMMENTED_BYTES,
        }
    }

    fn extend(&mut self, clause: &Clause) {
        (self.span.end, self.alone) = (clause.span().end, None);
        let former = set!("not").after(&clause.core).or(INSTEAD_OF.after(&clause.core));
        let is_limit = LIMIT.has(clause.joint) || is_premise(clause) || LIMIT.begins(&clause.words);
        match former.filter(|it| it.len() <= 3 && !PREPOSITION.begins(it) && !SUBJECT.within(it)) {
            Some(former) if clause.joint == "," => {
                self.reading.intent = Intent::Replace(target(former))
            }
            // A comment on an attribute's one value goes when that value does.
            _ if clause.core.is_empty() || self.reading.single && !is_limit => {}
            _ => self.reading.scope += &format!(" and {}", written(&clause.core)),
        }
    }

    fn statements(self, message: &str) -> Vec<Statement> {
        let said = &message[self.span.clone()];
        if said.len() > MAX_BYTES || said.contains("[REDACTED:") {
            return vec![];
        }
        let members = self.alone.and_then(|clause| members(clause, &self.reading));
        let Some((lead, members)) = members else {
            return vec![statement(self.reading, self.span, &format!("{} {said}", self.subject))];
        };
        let read = |member: &[Word]| {
            let verb = self.reading.attribute.split(' ').next().unwrap_or_default();
            let reading = match verb {
                "prefer" => speaker::preference(verb, member)?.intent(self.reading.intent.clone()),
                _ => Reading { value: written(member), ..self.reading.clone() },
            };
            let span = member[0].start..member[member.len() - 1].end();
            let text =
                format!("{} {}{}", self.subject, &message[lead.clone()], &message[span.clone()]);
            Some((reading, span, text))
        };
        let mut read = Vec::from_iter(members.into_iter().filter_map(read));
        // "Thai food and Greek food" are both preferred.
        if read.iter().skip(1).any(|it| it.0.attribute == read[0].0.attribute) {
            read.iter_mut().for_each(|it| it.0.single = false);
        }
        read.into_iter().map(|(reading, span, text)| statement(reading, span, &text)).collect()
    }
}

/// The words before a list, and its members, if each is as true alone. "Mac and cheese" is not.
fn members<'a>(
    clause: &'a Clause<'a>,
    reading: &Reading,
) -> Option<(Range<usize>, Vec<&'a [Word<'a>]>)> {
    let (_, list) = set!("prefer use speak allergic_to have own").split(&clause.words)?;
    let members = Vec::from_iter(list.split(|word| word.low == "and"));
    let stands_alone = |member: &&[Word]| match reading.kind {
        Kind::Preference => member.len() == 2,
        _ if reading.attribute == "use" => matches!(member, [word] if word.named),
        _ if set!("have own").has(&reading.attribute) => {
            member.first().is_some_and(|it| it.start == list[0].start || ARTICLE.has(it.low))
        }
        _ => member.len() == 1,
    };
    let is_whole = !reading.negated
        && reading.kind != Kind::Instruction
        && written(list) == reading.value
        && !list.is_empty();
    (is_whole && members.len() > 1 && members.iter().all(stands_alone))
        .then(|| (clause.span().start..list[0].start, members))
}

fn statement(reading: Reading, span: Range<usize>, text: &str) -> Statement {
    let Reading { kind, attribute, value, scope, negated, single, intent, needs_link } = reading;
    let identity = FactIdentity { negated, ..FactIdentity::new(USER, &attribute, &value, &scope) };
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    Statement { span, claim: Some(Claim::new(kind, identity, single, &text)), intent, needs_link }
}
