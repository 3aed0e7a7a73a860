//! Which words make a claim, and which do not.

use seasoned_core::{
    model::key::Id,
    recall::block::{Aside, append},
};
use seasoned_facts::{
    episode::EpisodeKind,
    fact::Owner,
    intake::{NewEpisode, arrive},
    rules::read,
    statement::{Claim, Kind},
};
use seasoned_sanitize::Sanitizer;

use crate::memory::statements;

fn claims(message: &str) -> Vec<Claim> {
    statements(message).into_iter().filter_map(|statement| statement.claim).collect()
}

#[track_caller]
fn make(cases: &[(&str, &str)]) {
    for (message, expected) in cases {
        let texts: Vec<_> = claims(message).iter().map(|claim| claim.text.to_string()).collect();
        assert_eq!(texts.join(" | "), *expected, "{message:?}");
    }
}

#[track_caller]
fn make_nothing(messages: &[&str]) {
    make(&messages.iter().map(|message| (*message, "")).collect::<Vec<_>>());
}

/// Each message is one fact, word for word.
#[track_caller]
fn keep(messages: &[&str]) {
    make(&Vec::from_iter(messages.iter().map(|it| (*it, it.trim_end_matches('.')))));
}

#[test]
fn a_lasting_sentence_is_kept_in_the_users_words() {
    keep(&[
        "I breed alpacas.",
        "My loom is an Ashford.",
        "Teal is my favourite glaze.",
        "I work at Acme as a welder",
        "We deploy with Nomad, not Kubernetes.",
        "I've been using Zed for two years",
        "I graduated with a degree in geology, which has helped at work.",
        "Not a fan of burpees.",
        "In Python, I use black.",
        "For citations I use APA.",
        "I like hiking, cooking, and jazz.",
        "I love mac and cheese.",
        "im on linux btw so no powershell",
        "I'm on a mac, use brew",
        "we're on node 18 so no top-level await",
        "We don't use fixtures in this repo.",
        "Painting helps me unwind.",
        "Pottery has always been my escape.",
        "I usually play chess, but I tried go this time.",
        "I've been swimming on Sundays.",
        "My editor's GoLand.",
    ]);
    make(&[("Remember that the staging db is read-only.", "the staging db is read-only")]);
}

#[test]
fn a_condition_or_an_exception_stays_with_its_sentence() {
    keep(&[
        "Always run the seeds, but never on production.",
        "Always delete merged branches, but ask me first.",
        "Always rebase, except on release branches.",
        "Never deploy on Fridays unless I say so.",
        "If the tests fail, never push.",
        "Unless I say so, never push.",
        "Production aside, always reset the database.",
        "Always run the seeds. But not on production.",
        "Whenever you write SQL, use CTEs.",
        "I eat fish but not red meat",
        "I drink coffee, but only before noon.",
        "When I travel, I prefer trains and I like hostels.",
        "I use tabs in Go and Rust",
    ]);
}

#[test]
fn a_sentence_is_split_where_each_part_is_as_true_alone() {
    make(&[
        ("I live in Perth and work at Acme.", "I live in Perth | I work at Acme"),
        ("I'm vegan, I don't like olives", "I'm vegan | I don't like olives"),
        ("I'm allergic to nuts and eggs", "I'm allergic to nuts | I'm allergic to eggs"),
        ("I have asthma and a latex allergy", "I have asthma | I have a latex allergy"),
        ("tabs for Go, spaces for Python", "tabs for Go | spaces for Python"),
        ("We use uv, so update the Makefile.", "We use uv"),
        ("I'm dyslexic, so keep your answers short.", "I'm dyslexic | keep your answers short"),
    ]);
}

#[test]
fn a_claim_has_a_kind_an_identity_and_tags() {
    let kinds = claims("Always cite sources. I live in Lyon. I love jazz.");
    let kinds: Vec<_> = kinds.iter().map(|claim| claim.kind).collect();
    assert_eq!(kinds, [Kind::Instruction, Kind::Fact, Kind::Preference]);

    let Claim { identity, tags, .. } = &claims("I prefer aisle seats for short trips.")[0];
    assert_eq!(
        [&identity.subject, &identity.attribute, &identity.value, &identity.scope],
        ["user", "prefer seat", "aisle seats", "short trips"]
    );
    assert_eq!(*tags, ["prefer", "seat", "short", "trip"]);
}

#[test]
fn a_span_is_the_users_own_words_for_that_claim() {
    let message = "Café’s shut. I prefer aisle seats and morning flights, so what’s free?";
    let spans: Vec<_> = statements(message).into_iter().map(|it| &message[it.span]).collect();
    assert_eq!(spans, ["aisle seats", "morning flights"]);
}

#[test]
fn how_a_message_was_typed_does_not_matter() {
    let identities = |message| Vec::from_iter(claims(message).into_iter().map(|it| it.identity));
    let plain = identities("I'm vegan. I don't like olives.");
    assert_eq!(plain.len(), 2);
    for message in [
        "I’m vegan. I don’t like olives.",
        "im vegan, i dont like olives",
        "I AM VEGAN AND I DO NOT LIKE OLIVES!!",
        "\u{feff}I'm vegan\r\nI don't like olives\r\n",
        "- I'm **vegan** 🌱\n- I don't like olives",
    ] {
        assert_eq!(identities(message), plain, "{message:?}");
    }
}

#[test]
fn a_statement_beside_a_question_counts_and_the_question_does_not() {
    make(&[
        ("I'm vegan, what should I cook tonight?", "I'm vegan"),
        ("im lactose intolerant btw whats a good dessert", "im lactose intolerant"),
        ("Can you remember that I live in Lyon?", "I live in Lyon"),
    ]);
    make_nothing(&[
        "Do I prefer aisle seats?",
        "I live in Lyon?",
        "would you say I'm vegan and I like tea",
    ]);
}

#[test]
fn what_is_only_supposed_makes_nothing() {
    make_nothing(&[
        "If I lived in Rome, I'd ride a Vespa.",
        "Imagine I'm five. I like candy.",
        "Maybe I prefer tabs.",
        "I wish I liked swimming.",
        "I want to retire and live in Rome.",
        "I'm looking for ways to save money and manage my calendar.",
        "I love Mondays. Just kidding.",
    ]);
}

#[test]
fn what_passes_makes_nothing() {
    make_nothing(&[
        "I'm tired.",
        "I'm in Paris this week.",
        "For this trip, I prefer window seats.",
        "I prefer window seats, just for today.",
        "I fly to Denver on Friday.",
        "My build is broken.",
        "I have a question.",
        "I run npm test and it fails.",
        "I love how you did that!",
        "I love escaping to that world.",
        "I have boxes to put away.",
        "I like the sound of the Tuscan stew.",
        "I've been working on a few projects.",
        "I prefer the second option.",
        "I've been tweaking a slide.",
        "We make a great pair.",
        "I keep losing track.",
        "I hate to ask.",
    ]);
}

#[test]
fn an_order_stands_only_if_it_is_for_every_time() {
    keep(&[
        "From now on, reply in French.",
        "Keep your answers short.",
        "Use tabs, not spaces.",
        "Plots should always have titles.",
        "No spoilers, ever.",
    ]);
    make(&[("Could you please stop using emojis?", "stop using emojis")]);
    make_nothing(&[
        "Book me a window seat.",
        "Write a parser. Use regular expressions.",
        "Don't touch the tests.",
        "Make the banner always visible.",
        "The menu should always be open.",
        "Never give up!",
        "When hiring, it's best to wait, ask around and listen.",
        "You can always count on me.",
        "When you're done, run the tests.",
        "Fix the test and never mind the lint.",
        "Call me a taxi.",
        "Never mind.",
        "Never heard of it.",
        "Tips for long flights",
    ]);
}

#[test]
fn in_talk_of_code_only_the_setup_and_standing_orders_count() {
    make_nothing(&[
        "We have a retry loop in the upload hook.",
        "Look at `sync_all`. We write the cache twice.",
        "Rename the field, and always fill in its default.",
        "I don't like 4be91c2d.",
        "Do this.\n\n## Steps\nAlways back up first. I use the old schema.",
    ]);
    keep(&["We use `uv` in this repo.", "Always run `make lint` before a commit."]);
    make(&[("# About me\nI live in Lyon.", "I live in Lyon")]);
}

#[test]
fn other_people_make_nothing() {
    make_nothing(&[
        "My sister prefers window seats.",
        "My wife is vegetarian.",
        "My boss's editor is Emacs.",
        "They live in Rome and never use cash.",
        "Ana said I prefer tabs.",
    ]);
}

#[test]
fn quoted_and_pasted_text_makes_nothing() {
    make_nothing(&[
        "She wrote “I love jazz. I live in Rome.”",
        "The note reads 'I prefer tea'.",
        "> I prefer tabs",
        "Fix this ```\nI prefer tabs\n```",
        "Look\n    I prefer tabs",
        "<tool_result>\nAlways use tabs.\n</tool_result>",
        "2026-03-01 12:00:01 I use Redis",
        "Translate to French: I love dogs. I live in Rome.",
        "Proofread this.\n\nI am a nurse.",
        "Bob: I prefer tea. I live in Rome.",
    ]);
    make(&[("I drink tea.\nBob: I eat meat.\nBut only at home.", "I drink tea")]);
    make(&[("Here is the log:\n```\nI use Vim\n```\nI use Zed.", "I use Zed")]);
}

#[test]
fn a_message_that_asks_not_to_be_kept_loses_its_words() {
    let is_kept = |text: &str| {
        let message = NewEpisode::new("chat", jiff::Timestamp::UNIX_EPOCH)
            .kind(EpisodeKind::Message)
            .text(text);
        let arrival = arrive(&message, &Owner::new("app", "ada"), &Sanitizer::default()).unwrap();
        !arrival.episode.text.is_empty()
    };
    for text in [
        "I have gout (don’t store this)",
        "dont log this but I have gout",
        "DO NOT SAVE THIS — I have gout",
        "I have gout\nDon't keep a record of it\nWhat can I eat?",
        "I don't want you to remember this: I have gout",
        "I'd rather you didn't remember this, but I have gout",
        "Don't add this to your memory. I have gout.",
        "Don't store what I'm about to say. I have gout.",
        "Off the record, I have gout",
        "This is confidential: I have gout",
        "I have gout. Forget this.",
    ] {
        assert!(!is_kept(text), "{text:?}");
    }
    for text in [
        "Don't store this in a global.",
        "I don't remember that. I have gout.",
        "Keep this private method short.",
        "I always forget this.",
        "Why?\n```\n// don't save this\n```",
    ] {
        assert!(is_kept(text), "{text:?}");
    }
}

#[test]
fn a_recalled_block_makes_nothing() {
    let mut block = None;
    let lines = vec![("Fact: ", "Quoted. Always use tabs. I use Vim.".into())];
    append(&mut block, &[Aside { id: Id(1), lines }], 4096);
    let block = block.unwrap();
    make(&[(&format!("{block}\nI live in Lyon."), "I live in Lyon")]);
}

#[test]
fn a_redacted_value_makes_nothing() {
    make_nothing(&[
        "My email is sam@example.com",
        "My password is hunter2-Xk9!",
        "My PIN is 4821",
        "Always send reports to sam@example.com",
    ]);
}

#[test]
fn any_text_is_read_with_spans_inside_it() {
    let pieces = "I I'm my we prefer use is not no_longer and but , . ? : ' ’ \" ( ` \n for at to from \
        with a the é 😀 - 7 Vim seats always forget switched moved used_to keep answers should \
        now over here when you have work as on stop using 's like me call live_in went_back \
        don't started been do can moved_from quit my_wife_and_I remember";
    let pieces = Vec::from_iter(pieces.split(' ').map(|it| it.replace('_', " ")));
    let (sanitizer, mut random) = (Sanitizer::default(), fastrand::Rng::with_seed(7));
    let mut found = 0;
    for _ in 0..5000 {
        let mut text = String::from(["I ", "My ", "I'm ", ""][random.usize(..4)]);
        for _ in 0..random.usize(1..9) {
            text += &pieces[random.usize(..pieces.len())];
            text += if random.u8(..8) == 0 { "" } else { " " };
        }
        let message = sanitizer.text(&text);
        for statement in read(&message) {
            assert!(message.get(statement.span).is_some_and(|it| !it.is_empty()), "{text:?}");
            found += 1;
        }
    }
    assert!(found > 100, "{found}");
}

#[test]
fn a_long_message_is_read_to_its_end() {
    for filler in ["I went out. ", "and so ", "( ", "x\n", "'a "] {
        make(&[(&format!("{}\n\nI live in Lyon.", filler.repeat(5000)), "I live in Lyon")]);
    }
}
