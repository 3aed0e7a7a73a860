//! Tells a standing instruction from a request for now.

use super::{
    clause::{Clause, STANDING},
    identity::{Parsed, head, phrase},
    lexicon::{
        AUXILIARY, COMMAND, POINTING, SUBJECT, TROUBLE, is_adjective, is_function_word, is_gerund,
        is_past,
    },
    set::{Set, set},
    word::{Word, low},
};
use crate::{statement::Kind, terms::is_plural};

static YOU_MUST: Set =
    Set::new("you_should you_must make_sure_to make_sure_you be_sure_to remember_to");
/// Orders about manner, which stand when the message asks for nothing else.
static MANNER: Set = Set::new(
    "use answer reply respond avoid cite stick_to default_to keep_your keep_answers keep_replies \
     keep_responses be_concise be_brief be_blunt be_direct be_terse be_formal",
);
/// Encouragement and figures of speech that only look like orders.
static IDIOM: Set = Set::new(
    "mind say_never give_up stop forget lose let underestimate doubt remember believe know worry \
     hesitate here there a an been again stay follow_your keep_going thought",
);

/// Whether an order in the clause `at` would hold from now on. "From now on, …" reaches forward,
/// and "…, always" reaches back.
pub fn is_standing(clauses: &[Clause], at: usize, is_technical: bool) -> bool {
    // Amid talk of code, a late "always" is about how that code is to behave.
    let is_late = is_technical && at > 0 && !clauses[at].is_polite && clauses[at].joint != "so";
    let tags = clauses[at..].iter().filter(|it| it.core.is_empty() || it.is_condition());
    clauses[..=if is_late { 0 } else { at }].iter().chain(tags).any(is_for_every_time)
}

fn is_for_every_time(clause: &Clause) -> bool {
    let words = &clause.words[..];
    STANDING.within(words)
        || set!("always never").after(YOU_MUST.skip(words)).is_some_and(|it| !IDIOM.begins(it))
        || set!("when_you when_in_doubt when_i_ask do_not_ever").begins(words)
            && !set!("done finish finished ready can get").within(words)
        || low(words, words.len() - 1) == "ever" && (words.len() == 1 || words[0].low == "no")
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
        && phrase(object).len() <= 4
        && !set!("the a an my our that each").within(object)
        && !POINTING.within(set!("your").skip(object))
}

/// `is_standing` tells whether its sentence makes it hold every time, and `is_alone` whether its
/// message asks for nothing else.
pub fn read(clause: &Clause, is_standing: bool, is_alone: bool) -> Option<Parsed> {
    let words = YOU_MUST.skip(set!("in_future by_default").skip(&clause.core));
    if let Some(name) =
        set!("call_me you_can_call_me you_may_call_me everyone_calls_me i_go_by").after(words)
    {
        let is_name = matches!(name, [it] if !is_function_word(it.low) && !is_adjective(it))
            || !name.is_empty() && name.iter().all(|it| it.named && !it.is_number());
        return Some(Parsed { single: true, ..Parsed::fact("name", name).filter(|_| is_name)? });
    }
    // "Plots should always have titles", but not "The button should always be visible"
    if let Some((things, _)) =
        set!("should_always must_always should_never must_never").split(&clause.words)
        && is_plural(head(things))
        && !things.iter().any(|it| is_function_word(it.low))
    {
        return Parsed::new(Kind::Instruction, "should", words);
    }
    // "No spoilers, ever", "British spelling from now on"
    let refused = set!("no").after(words);
    let is_fragment = (1..=4).contains(&words.len())
        && !clause.is_condition()
        && !set!("always never").begins(&clause.words)
        && !COMMAND.begins(words)
        && !words.iter().any(|it| SUBJECT.has(it.low) || AUXILIARY.has(it.low) || is_past(it.low));
    if is_fragment && is_standing && matches!(clause.joint, "" | "so") {
        let parsed = Parsed::new(Kind::Instruction, "use", refused.unwrap_or(words))?;
        return Some(Parsed { negated: refused.is_some(), ..parsed });
    }
    let stopped = set!("stop you_can_stop").after(words).filter(|it| is_gerund(low(it, 0)));
    let denied = set!("never do_not i_do_not_want_you_to").after(words).or(stopped);
    let (verb, object) = denied.unwrap_or(words).split_first()?;
    let is_verb = stopped.is_some()
        || COMMAND.has(verb.low)
        || (is_for_every_time(clause) || denied.is_some())
            && !(is_function_word(verb.low) || is_past(verb.low) || is_adjective(verb))
            && !is_plural(verb.low);
    // "Don't add comments" is about all work, and "Don't touch the tests" about this work.
    let is_general = match denied {
        _ if is_standing => true,
        Some(_) => is_alone && !is_function_word(low(object, 0)) && is_plural(head(object)),
        None => is_alone && is_manner(words),
    };
    let is_idiom = IDIOM.begins(denied.unwrap_or(words))
        || object.is_empty() && !set!("always never stop").begins(&clause.words)
        || low(object, 0) == "and";
    if !is_verb || !is_general && stopped.is_none() || is_idiom || SUBJECT.begins(object) {
        return None;
    }
    let attribute = match verb.low {
        "using" => "use",
        "reply" | "respond" | "replying" | "responding" => "answer",
        verb => verb,
    };
    // "your answers" and "your changes" are the assistant's, in any conversation.
    let object = set!("to_me me your").skip(object);
    let single =
        attribute == "answer" && matches!(object, [it, name] if it.low == "in" && name.named);
    let parsed = Parsed::new(Kind::Instruction, attribute, object)?;
    let parsed = Parsed { single, negated: denied.is_some(), ..parsed };
    match stopped {
        Some(_) if set!("the my our").begins(object) && !is_alone => None,
        Some(_) => Some(parsed.changed()),
        None => Some(parsed),
    }
}
