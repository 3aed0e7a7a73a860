//! Tells when the words that follow are not the user's own: a pasted letter, a part in a play.

use super::{
    set::{Set, set},
    word::{Sentence, Word},
};

/// A heading for what the user has to say.
static OWN: Set = Set::new(
    "about_me about_myself on_me remember note fyi btw ps p.s correction update reminder context \
     background question thing things preference preferences rule rules instruction instructions \
     heads_up also important actually edit news know setup record reference from_now_on \
     going_forward future request name pronouns timezone favorite favourite change mind honestly",
);
static MATERIAL: Set = Set::new(
    "email e-mail message text letter post tweet review comment bio essay paragraph sentence \
     sentences story poem draft transcript ticket log output article passage quote note_from \
     wrote writes said says sent replied reads example following line lines lyrics script \
     dialogue template prompt survey response caption got received found file readme translate \
     plan",
);
static EDITING: Set = Set::new(
    "translate proofread rewrite rephrase reword paraphrase summarize summarise polish classify \
     grammar how_do_you_say how_do_i_say repeat_after_me",
);
static PLAYING: Set = Set::new(
    "pretend imagine suppose hypothetically roleplay role-play role_play in_character let_us_say \
     let_us_play for_the_sake_of_argument in_the_voice_of from_the_perspective_of first_person \
     two_truths my_character dear forwarded_message original_message",
);

/// How far the user's own words are suspended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Voice {
    Own,
    /// Someone else's to the end of the line, as after "Bob:".
    OtherLine,
    /// Someone else's to the end of the message, or of the fenced or quoted block that comes next.
    Other,
}

/// Cuts `sentence` down to the user's own words, and tells whose the next are.
pub fn trim(sentence: &mut Sentence) -> Voice {
    let words = &sentence.words;
    // "I can't imagine" and "I suppose" begin no play.
    let is_figure = |at: usize| at > 0 && set!("i not can never only oh my").has(words[at - 1].low);
    if let Some(at) = PLAYING.position(words).filter(|&at| !is_figure(at)) {
        sentence.words.truncate(at);
        return Voice::Other;
    }
    let heading = set!(":").before(words);
    let (has_colon, is_material) = (heading.len() < words.len(), MATERIAL.within(heading));
    let points = set!("this these below following").within(heading);
    let voice =
        match heading {
            _ if set!("always never whenever from_now_on").within(heading) => return Voice::Own,
            _ if EDITING.within(heading) && (has_colon || points) => Voice::Other,
            _ if OWN.within(heading) && !set!("note_from wrote said says sent").within(heading) => {
                return Voice::Own;
            }
            // "Here is my draft.", "Are these lyrics any good?"
            _ if is_material
                && (has_colon
                    || points && sentence.ends_line
                    || set!("here_is").within(heading)) =>
            {
                Voice::Other
            }
            [.., last] if has_colon && set!("this from subject").has(last.low) => Voice::Other,
            // "Bob: I like small ones" has a speaker, and "hotels: I like small ones" a topic.
            [name] | [name, _] if has_colon && is_speaker(name) => {
                if heading.len() + 1 == words.len() { Voice::Other } else { Voice::OtherLine }
            }
            _ => return Voice::Own,
        };
    sentence.words.truncate(heading.len());
    voice
}

fn is_speaker(word: &Word) -> bool {
    word.text != word.low && !set!("i my").has(word.low)
        || set!("user assistant system human customer agent them him her").has(word.low)
}

/// Whether the sentence takes back what came before it.
pub fn is_joke(sentence: &Sentence) -> bool {
    set!("just_kidding jk j/k only_joking just_joking /s said_no_one yeah_right")
        .within(&sentence.words)
        || matches!(sentence.words[..], [Word { low: "not" | "kidding", .. }])
}
