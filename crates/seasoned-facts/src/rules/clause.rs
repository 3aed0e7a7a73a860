//! Cuts a sentence into clauses.

use std::ops::Range;

use super::{
    lexicon::{
        AUXILIARY, COMMAND, LASTING_VERB, ONE_DAY, PASSING, PREPOSITION, QUESTION_WORD, RECURRING,
        SUBJECT, is_past,
    },
    set::{Set, set},
    word::{Sentence, Word, low},
};

/// A longer sentence is a pasted document.
const MAX_WORDS: usize = 150;

/// Words that always begin a new clause.
static BREAK: Set = Set::new(", ; : but because btw though although");
/// Words that begin one if a subject, an order or a question follows.
static LINK: Set = Set::new("and so since plus while as");
static EXCEPTION: Set = Set::new(
    "but though although except unless only just_not just_for not_on not_in not_for never_on \
     never_in",
);
static CONDITION: Set =
    Set::new("if unless when whenever every each except until once while as_long_as only");
static OPENER: Set = Set::new(
    "and so but because since plus oh ok okay well hey hi hello yeah yes yep also btw fyi anyway \
     anyways actually honestly please kindly by_the_way just_so_you_know for_the_record yo \
     like_i_said as_i_said as_i_mentioned i_should_mention_that i_should_mention \
     i_should_have_mentioned i_forgot_to_mention_that i_forgot_to_mention as_for_me \
     i_have_noticed_that i_have_found_that i_find_that i_realized_that i_am_happy_to_say_that \
     i_am_happy_to_share_that for_what_it_is_worth for_future_reference for_context for_reference \
     turns_out it_turns_out",
);
static REMEMBER: Set = Set::new(
    "remember_that remember note note_that keep_in_mind_that keep_in_mind bear_in_mind_that \
     do_not_forget_that you_should_know_that",
);
/// What makes an order out of a question or a wish.
static POLITE: Set = Set::new(
    "can_you could_you would_you will_you i_want_you_to i_would_like_you_to i_need_you_to \
     i_would_appreciate_it_if_you it_would_be_great_if_you_could i_would_prefer_you \
     i_would_rather_you please",
);
pub static STANDING: Set = Set::new(
    "from_now_on from_here_on going_forward in_future by_default as_a_rule as_a_general_rule \
     in_general whenever every_time each_time at_all_times",
);
static CHANGED: Set = Set::new(
    "now nowadays these_days anymore any_more no_longer again instead turns_out \
     from_now_on from_here_on going_forward",
);
static HABITUAL: Set =
    Set::new("always usually normally typically generally mostly often regularly tend_to");
/// Words that make no difference to what is claimed.
static FILLER: Set = Set::new(
    "( now nowadays these_days anymore any_more again actually currently also as_well really just \
     pretty_much kinda still recently lately sometimes finally already definitely absolutely \
     totally completely fully truly honestly basically personally officially mainly primarily \
     particularly especially both even here anyway myself please lol tbh ever for_good \
     from_now_on from_here_on going_forward yesterday last last_week last_weekend last_month \
     last_year",
);

#[derive(Default)]
pub struct Clause<'a> {
    /// The conjunction before it, or else the punctuation.
    pub joint: &'a str,
    /// As written, without openers such as "by the way".
    pub words: Vec<Word<'a>>,
    /// Those that carry its meaning, with "no longer" as "not".
    pub core: Vec<Word<'a>>,
    pub is_question: bool,
    /// "Could you…"
    pub is_polite: bool,
    /// "Remember that…"
    pub is_to_remember: bool,
    /// "now", "again", "no longer"
    pub is_change: bool,
    /// "usually", "on Fridays"
    pub is_habit: bool,
    /// "also"
    pub is_addition: bool,
}

impl<'a> Clause<'a> {
    fn new(joint: &'a str, all: &[Word<'a>]) -> Self {
        let opened = OPENER.skip(all);
        let asked = OPENER.skip(POLITE.skip(opened));
        let remembered = REMEMBER.after(asked).filter(|it| !set!("to when how what").begins(it));
        let words = OPENER.skip(remembered.unwrap_or(asked));
        let (mut core, mut rest) = (vec![], words);
        while let Some(word) = rest.first() {
            if let Some(after) = FILLER.after(rest).or(HABITUAL.after(rest)) {
                rest = after;
            } else if let Some(after) = set!("no_longer").after(rest) {
                core.push(Word { low: "not", ..*word });
                rest = after;
            } else {
                core.extend((rest.len() > 1 || !set!("too instead").has(word.low)).then_some(word));
                rest = &rest[1..];
            }
        }
        let is_polite = asked.len() < opened.len();
        Self {
            joint,
            is_question: !is_polite && begins_question(words),
            is_polite,
            is_to_remember: remembered.is_some()
                || set!("fyi for_future_reference").begins(all) && !set!("i we").begins(words),
            is_change: low(all, 0) == "actually"
                || CHANGED.within(all)
                    && !set!("while_now years_now months_now weeks_now now_and").within(all),
            is_habit: HABITUAL.within(words) || low(words, 0) == "never" || RECURRING.within(words),
            is_addition: set!("also as_well").within(all)
                || set!("too").has(low(all, all.len() - 1)),
            words: words.to_vec(),
            core,
        }
    }

    /// "but not on Fridays"
    pub fn is_exception(&self) -> bool {
        EXCEPTION.has(self.joint) || EXCEPTION.begins(&self.words)
    }

    /// Whether it narrows what came before it.
    pub fn is_limit(&self) -> bool {
        self.is_exception() || CONDITION.begins(&self.words)
    }

    /// Whether it says when or where something else holds: "when I travel", "in Python".
    pub fn is_condition(&self) -> bool {
        !self.is_question
            && [&CONDITION, &PREPOSITION, &STANDING].iter().any(|it| it.begins(&self.words))
    }

    /// Whether it could be the condition of an order after it: "Production aside, …".
    pub fn is_lead(&self) -> bool {
        self.core.len() > 1 && !self.is_question && !COMMAND.begins(&self.core)
    }

    /// Whether it is about one occasion. "I adopted a cat today" lasts.
    pub fn is_passing(&self) -> bool {
        let words = &self.words;
        let is_timeless = self.is_habit || words.iter().take(4).any(|it| is_past(it.low));
        PASSING.within(words) || ONE_DAY.within(words) && !is_timeless
    }

    pub fn span(&self) -> Range<usize> {
        self.words.first().map_or(0, |it| it.start)..self.words.last().map_or(0, Word::end)
    }
}

pub fn clauses<'a>(sentence: &Sentence<'a>) -> Vec<Clause<'a>> {
    let words = &sentence.words[..];
    if words.len() > MAX_WORDS {
        return vec![];
    }
    let (mut clauses, mut start, mut joint) = (Vec::<Clause>::new(), 0, "");
    // An opener that stands alone, as in "Actually, …", speaks for the clause after it.
    let mut opener = Clause::default();
    for at in 0..=words.len() {
        let word = low(words, at);
        let is_break = at == words.len()
            || BREAK.has(word)
            || LINK.has(word)
                && (at == start || begins_clause(word, &words[..at], &words[at + 1..]));
        // These begin a clause and are part of it. "For citations I use APA" has left a comma out.
        let is_unmarked = matches!(word, "except" | "unless") && at > start
            || matches!(word, "i" | "we")
                && (start + 2..start + 5).contains(&at)
                && PREPOSITION.has(low(words, start));
        if !is_break && !is_unmarked || word == "as" && at == start {
            continue;
        }
        if at > start {
            let mut clause = Clause::new(joint, &words[start..at]);
            clause.is_change |= opener.is_change;
            clause.is_addition |= opener.is_addition;
            // "Remember, small things matter" is only encouragement.
            clause.is_to_remember |= opener.is_to_remember
                && (joint == ":" || set!("the my our i we").begins(&clause.words));
            if clause.words.is_empty() {
                opener = clause;
            } else {
                (opener, joint) = (Clause::default(), "");
                clauses.push(clause);
            }
        }
        if is_break && (joint.is_empty() || word.starts_with(char::is_alphabetic)) {
            joint = word;
        }
        start = at + usize::from(is_break);
    }
    // "I live in Lyon?"
    if sentence.asks
        && !clauses.iter().any(|it| it.is_question || it.is_polite)
        && let Some(last) = clauses.last_mut()
    {
        last.is_question = true;
    }
    clauses
}

fn begins_clause(link: &str, before: &[Word], after: &[Word]) -> bool {
    // "my wife and I"
    if link == "and" && low(after, 0) == "i" && low(before, before.len().wrapping_sub(2)) == "my" {
        return false;
    }
    let next = low(after, 0);
    match link {
        "so" => {
            !matches!(next, "" | ",")
                && !set!("much many far you_know").begins(after)
                && !AUXILIARY.has(low(before, before.len() - 1))
        }
        "and" => {
            SUBJECT.has(next)
                || set!("always never please now do_not am have").begins(after)
                || set!("my our").has(next) && set!("is are").within(after)
                || LASTING_VERB.has(next) && after.len() > 1
                || begins_question(after)
        }
        _ => matches!(next, "i" | "we"),
    }
}

/// "what is", "can I", "is Jira gone"
fn begins_question(words: &[Word]) -> bool {
    let (first, second) = (low(words, 0), low(words, 1));
    match first {
        "am" | "do" | "have" | "can" => SUBJECT.has(second),
        "when" | "where" | "which" | "who" => AUXILIARY.has(second) && first != "which",
        "be" | "been" => false,
        _ => AUXILIARY.has(first) || QUESTION_WORD.has(first),
    }
}
