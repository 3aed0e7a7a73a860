//! Requests not to keep a message at all. They count anywhere in its prose, even in brackets,
//! since a message that is wrongly dropped costs less than one that is wrongly kept.

use std::sync::LazyLock;

use regex::Regex;

/// The request must end with its object: "Don't store this in a global" is about the task.
static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x-u)
        \b (?<speaker> (i|we|they)\s (really\s|just\s)? )?
        (do\s?n'?t | do\snot | never | not\sto | no\sneed\sto | (did|must|should)\s?n['o]?t)
        \s (?<wish> want\syou\sto\s )? (ever\s)?
        ( (store|save|remember|record|keep|log|retain|memori[sz]e) \s (any\sof\s | a\srecord\sof\s)?
          ( (this|that|it) (\s (message|info|information|conversation|part|one))? | the\sfollowing
          | what\s (follows | i('m|\sam)\s(about|going)\sto\s(say|tell\syou) | i\ssay\snext) )
          \s* ( $ | (?u:[^a-z0-9\s]) | \n | (but|i|my|or|please|anywhere|in\smemory|in\syour|about\sme)\b )
        | (put|add|commit|write) \s (this|that|it) \s (in|to|into) \s your\smemory
        | (put|add|commit) \s (this|that|it) \s (in|to|into) \s memory \s* ($|(?u:[^a-z0-9\s])) )
      | \b off[\s-]the[\s-]record \b | \b between\syou\sand\sme \b | \b keep\sthis\sbetween\sus \b
      | \b (keep\sthis|this\sis) \s (private|confidential) \s* ($|(?u:[^a-z0-9\s]))
      | (^|[[:punct:]]\s|please\s) forget\sthis \s* ($|[[:punct:]])";
    Regex::new(pattern).expect("the pattern is valid")
});

/// It must be the last sentence: "Forget that, book the train" only sets a plan aside.
static TAKING_BACK: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x-u)
        ( (?<alone>^) | [.!?\n]\s* )
        ( (oh|oops|sorry|wait|no|ok|okay|actually|please|can\syou|could\syou) [,.!]? \s+ )*
        ( (forget|scratch|do\s?n'?t\s(store|remember)|do\snot\s(store|remember)) \s that
        | (forget|disregard|delete|erase|do\s?n'?t\s(store|remember|save|keep)|do\snot\s(store|remember|save|keep))
          \s (about\s)? (what\si\sjust\s(said|wrote|told\syou) | my\s(last|previous)\smessage)
        | forget \s (that\s)? i \s (just\s|ever\s)? (said|mentioned|told\syou) \s (that|it|anything)
        | i\stake\sthat\sback )
        ( [,.]? \s (please|thanks|thank\syou) )? [.!?\s]* $";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Whether the writer asks that `message` not be kept.
pub fn is_off_the_record(message: &str) -> bool {
    if let Some(taking_back) = TAKING_BACK.captures(&lower(message)) {
        // Alone, it is about the message before it, and has to be read for that.
        return taking_back.name("alone").is_none();
    }
    super::prose(message).into_iter().any(|range| {
        // "I don't remember that" asks for nothing.
        REQUEST
            .captures_iter(&lower(&message[range]))
            .any(|it| it.name("speaker").is_none() || it.name("wish").is_some())
    })
}

/// Whether all that `message` says is that the one before it should not be kept.
pub fn takes_back_the_last(message: &str) -> bool {
    TAKING_BACK.captures(&lower(message)).is_some_and(|it| it.name("alone").is_some())
}

fn lower(text: &str) -> String {
    text.trim().to_lowercase().replace('’', "'")
}
