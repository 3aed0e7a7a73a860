//! Tells a standing instruction from a request for now.

use super::{
    clause::{Clause, STANDING},
    lexicon::{
        AUXILIARY, COMMAND, PASSING, POINTING, SUBJECT, TROUBLE, is_describing, is_function_word,
        is_gerund, is_past,
    },
    reading::{Reading, head, is_passing},
    set::{Set, set},
    word::{Word, low},
};
use crate::{
    statement::{Intent, Kind},
    terms::is_plural,
};

static YOU_MUST: Set =
    Set::new("you_should you_must make_sure_to make_sure_you be_sure_to remember_to");
static ANSWER: Set = Set::new("answer reply respond");
/// Orders about manner, which stand when the message asks for nothing else.
static MANNER: Set = Set::new(
    "use answer reply respond avoid cite stick_to default_to keep_your keep_answers keep_replies \
     keep_responses be_concise be_brief be_blunt be_direct be_terse be_formal",
);
/// Encouragement and figures of speech that only look like orders.
static IDIOM: Set = Set::new(
    "mind say_never give_up stop forget lose let underestimate doubt remember believe know worry hesitate \
     here there a an been again stay follow_your keep_going thought",
);

/// Whether the clause says that the sentence's orders hold from now on.
pub fn is_for_every_time(clause: &Clause) -> bool {
    let words = &clause.words[..];
    STANDING.within(words)
        || set!("always never").after(YOU_MUST.skip(words)).is_some_and(|it| !IDIOM.begins(it))
        || set!("when_you when_in_doubt when_i_ask do_not_ever").begins(words)
            && !set!("done finish finished ready can get").within(words)
        || low(words, words.len() - 1) == "ever" && (words.len() == 1 || words[0].low == "no")
        || low(words, 0) == "when" && is_gerund(low(words, 1))
}

/// Whether the clause asks for something to be done now.
pub fn sets_task(clause: &Clause) -> bool {
    let core = &clause.core[..];
    let is_order = COMMAND.has(low(core, 0))
        && !is_manner(core)
        && !set!("do_not forget call_me stop").begins(core);
    let wish = set!(
        "i_need i_want i_would_like i_would_love i_am_trying i_am_wondering i_was_wondering \
         i_am_curious i_am_looking_for we_need let_us"
    );
    (is_order || wish.begins(core) || TROUBLE.within(core))
        && !is_for_every_time(clause)
        && !clause.is_to_remember
}

fn is_manner(words: &[Word]) -> bool {
    let object = &words[words.len().min(1)..];
    MANNER.begins(words)
        && object.len() <= 6
        && !set!("the a an my our that").within(object)
        && !POINTING.within(set!("your").skip(object))
}

/// `is_standing` tells whether its sentence makes it hold every time, and `has_task` whether its message
/// asks for something now.
pub fn read(clause: &Clause, is_standing: bool, has_task: bool) -> Option<Reading> {
    let words = YOU_MUST.skip(set!("in_future by_default").skip(&clause.core));
    if let Some(name) =
        set!("call_me you_can_call_me you_may_call_me everyone_calls_me i_go_by").after(words)
    {
        let is_name = matches!(name, [it] if !is_function_word(it.low) && !is_describing(it))
            || !name.is_empty() && name.iter().all(|it| it.named && !it.is_number());
        return Some(Reading::fact("name", name).filter(|_| is_name)?.single(true));
    }
    // "Plots should always have titles", but not "The button should always be visible"
    if let Some((things, _)) =
        set!("should_always must_always should_never must_never").split(&clause.words)
        && things.last().is_some_and(|it| is_plural(it.low))
        && !things.iter().any(|it| it.low != "all" && it.low != "your" && is_function_word(it.low))
    {
        return Reading::new(Kind::Instruction, "should", words);
    }
    // "No spoilers, ever", "British spelling from now on"
    let refused = set!("no").after(words);
    let is_fragment = (1..=4).contains(&words.len())
        && !words.iter().any(|it| SUBJECT.has(it.low) || AUXILIARY.has(it.low) || is_past(it.low))
        && !set!("always never when whenever every each if").begins(&clause.words)
        && !is_function_word(low(refused.unwrap_or(words), 0))
        && !COMMAND.has(low(words, 0));
    if is_fragment && is_standing && matches!(clause.joint, "" | "so") {
        let reading = Reading::new(Kind::Instruction, "use", refused.unwrap_or(words))?;
        return Some(reading.negated(refused.is_some())).filter(|it| !it.value.is_empty());
    }
    let stopped = set!("stop").after(words).filter(|it| is_gerund(low(it, 0)));
    let denied = set!("never do_not i_do_not_want_you_to").after(words).or(stopped);
    let order = denied.unwrap_or(words);
    let (verb, object) = order.split_first()?;
    let begins_always = set!("always never").begins(YOU_MUST.skip(&clause.words));
    let is_verb = stopped.is_some()
        || COMMAND.has(verb.low)
        || (begins_always || clause.is_polite || denied.is_some())
            && !is_function_word(verb.low)
            && !is_past(verb.low)
            && !is_describing(verb)
            && !is_plural(verb.low)
            && low(object, 0) != "and";
    let is_general = match stopped {
        Some(_) => !set!("the my our").begins(object) || !has_task && !is_passing(object),
        None if is_standing => true,
        // "Don't add comments" is about all work, and "Don't touch the tests" about this work.
        None if denied.is_some() && is_plural(head(object)) => {
            !has_task && !is_function_word(low(object, 0))
        }
        None => !has_task && is_manner(order),
    };
    let is_idiom = stopped.is_none() && IDIOM.begins(order) && !STANDING.within(&clause.words);
    if !is_verb || !is_general || is_idiom || SUBJECT.has(low(object, 0)) || PASSING.within(object)
    {
        return None;
    }
    let is_language = ANSWER.has(verb.low)
        && matches!(set!("to_me me").skip(object), [within, name] if within.low == "in" && name.named);
    let attribute = match verb.low {
        "using" => "use",
        verb if ANSWER.has(verb) => "answer",
        verb => verb,
    };
    // "your answers" and "your changes" are the assistant's, in any conversation.
    let object = set!("to_me me your").skip(object);
    if object.is_empty() && stopped.is_none() && !begins_always {
        return None;
    }
    let reading = Reading::new(Kind::Instruction, attribute, object)?;
    let reading = reading.single(is_language).negated(denied.is_some());
    Some(if stopped.is_some() { reading.intent(Intent::Change) } else { reading })
}
