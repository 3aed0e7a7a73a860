//! What a message does to what was said before.

use crate::memory::Memory;

/// What became of a known fact.
#[derive(Debug, PartialEq)]
enum Fate {
    Ended,
    /// It stays, beside the later statement that may replace it.
    Doubted,
    Untouched,
}

fn fate([known, message]: [&str; 2]) -> Fate {
    let (before, after) = (Memory::after(&[known]), Memory::after(&[known, message]));
    let [fact] = before.texts()[..] else { panic!("{known:?} is not one fact") };
    match (after.texts().contains(&fact), after.asked.is_empty()) {
        (false, _) => Fate::Ended,
        (true, true) => Fate::Untouched,
        (true, false) => {
            assert_eq!(after.active.len(), 2, "{message:?} is not kept");
            Fate::Doubted
        }
    }
}

#[track_caller]
fn each_is(expected: Fate, pairs: &[[&str; 2]]) {
    let fates = pairs.iter().map(|&pair| (pair, fate(pair)));
    assert_eq!(Vec::from_iter(fates.filter(|(_, it)| *it != expected)), []);
}

#[track_caller]
fn leaves(messages: &[&str], active: &[&str]) {
    assert_eq!(Memory::after(messages).texts(), active, "{messages:?}");
}

const TRAVEL: &str = "I prefer aisle seats and morning flights.";
const BOTH: [&str; 2] = ["I prefer aisle seats", "I prefer morning flights"];

#[test]
fn each_member_of_a_list_changes_on_its_own() {
    leaves(&[TRAVEL], &BOTH);
    leaves(&[TRAVEL, "I prefer window seats now."], &[BOTH[1], "I prefer window seats now"]);
    leaves(&[TRAVEL, "Forget my morning-flight preference."], &[BOTH[0]]);
    let foods = ["I prefer Thai food", "I prefer Greek food"];
    leaves(&["I prefer Thai food and Greek food"], &foods);
}

#[test]
fn the_same_words_merge_and_other_words_do_not() {
    leaves(&["Prefers tabs", "PREFERS TABS.", "i prefer tabs"], &["Prefers tabs"]);
    leaves(&["I love Z\u{fc}rich", "I love Zu\u{308}rich"], &["I love Z\u{fc}rich"]);
    for said in [&["I use port 8080", "I use port 8081"][..], &["I use C", "I use C++", "I use C#"]]
    {
        leaves(said, said);
    }
}

#[test]
fn a_new_value_of_a_named_attribute_ends_the_old() {
    each_is(
        Fate::Ended,
        &[
            ["My home airport is SFO", "My home airport is now SJC, we moved"],
            ["I live in Oslo", "I live in Lyon"],
            ["I work at Acme", "I work for Initech now"],
            ["My name is Samantha", "Call me Sam"],
            ["I prefer aisle seats", "I prefer window seats"],
            ["I prefer boutique hotels", "I prefer chain hotels now"],
            ["I have two kids", "I have three kids"],
            ["Always answer in French", "Always reply in Dutch"],
            ["My port is 8080", "The port is 8081 now"],
            ["My budget is $500", "I've raised my budget to $700"],
            ["My rent is $900", "My rent went up to $950"],
            ["My rent is $900", "Rent's gone up to $950"],
            ["I weigh 71 kg", "I weigh 69 kg now"],
            ["My manager is Priya", "My new manager is Tom"],
        ],
    );
}

#[test]
fn an_old_value_ends_when_it_is_named_or_denied() {
    each_is(
        Fate::Ended,
        &[
            ["My editor is Vim", "I switched from Vim to Helix"],
            ["I prefer tabs", "I prefer spaces over tabs"],
            ["Always use npm", "Use pnpm instead of npm"],
            ["I use bash", "I use fish now, not bash"],
            ["We use MySQL", "MySQL has been replaced by Postgres"],
            ["I work on project Atlas", "I was moved from project Atlas to project Juno"],
            ["I live in Oslo", "I moved from Oslo to Lyon"],
            ["My editor is Vim", "I no longer use Vim"],
            ["I like cilantro", "I hate cilantro"],
            ["Never use emojis", "Always use emojis"],
            ["Always use type hints", "Stop using type hints"],
        ],
    );
    let switched = ["My editor is Vim", "I switched from Vim to Helix", "My editor is Zed"];
    leaves(&switched, &switched[2..]);
    leaves(&[switched[1], "I no longer use Vim"], &[switched[1], "I no longer use Vim"]);
}

#[test]
fn what_has_ended_goes_with_nothing_in_its_place() {
    for pair in [
        ["I use Vim", "I no longer use Vim"],
        ["I smoke", "I quit smoking"],
        ["I'm vegetarian", "I'm not vegetarian anymore"],
        ["I work at Acme", "I left Acme"],
        ["I work at a bakery", "quit the bakery job btw"],
        ["We use Jira", "Jira is gone."],
        ["I drive a Honda Civic", "I sold the old Civic"],
        ["I use Spotify", "I cancelled my Spotify subscription yesterday"],
        ["I like jazz", "I used to like jazz"],
    ] {
        assert_eq!(fate(pair), Fate::Ended, "{pair:?}");
        leaves(&pair, &[]);
    }
}

#[test]
fn what_may_be_a_change_keeps_both() {
    each_is(
        Fate::Doubted,
        &[
            ["I'm vegetarian", "I eat meat again"],
            ["I'm vegetarian", "I'm vegan"],
            ["Always use npm", "Always use pnpm"],
            ["Always use Ruff", "Always use Pylint"],
            ["Always run the seeds", "Never run the seeds on production"],
            ["My editor is Vim", "I switched to Zed"],
            ["I use Evernote", "I use Bear now"],
            ["I live in Graz", "I moved to Linz"],
            ["I live in Graz", "We moved to Vienna"],
            ["We use Nomad", "We moved to Kubernetes"],
            ["I work at Acme", "I started a new job at Initech"],
            ["I work at Acme", "I work for Priya"],
            ["I have a dog", "My dog died"],
            ["I use Bear", "I gave up on Bear and went back to paper"],
            ["Our warehouse is Redshift", "We've since moved to ClickHouse"],
            ["I use Firefox", "IT made us switch from Firefox to Edge"],
            ["Priya is my manager", "My manager is Tom"],
            ["I prefer morning flights", "Morning flights don't matter anymore"],
            ["I live in Graz", "I live in Linz with my sister"],
            ["I cycle to the office", "I take the tram to the office now"],
            ["I shop at Aldi", "I shop at Lidl these days"],
            ["My work laptop is a Dell", "My home laptop is a Mac now"],
            ["I live in Lyon", "I left Lyon"],
            ["I prefer short answers", "I prefer honest answers"],
            ["My phone is an iPhone", "My phone is upstairs"],
            ["I love jazz", "I'm sick of jazz"],
            ["I have a bike", "I sold my mountain bike"],
            ["I eat fish but not red meat", "I don't eat fish any more"],
            ["I use Vim", "I don't use Vim at work anymore"],
            ["Never use emojis", "Emojis are fine now"],
        ],
    );
}

#[test]
fn a_true_fact_is_left_alone_by_words_that_only_sound_like_a_change() {
    each_is(
        Fate::Untouched,
        &[
            ["I work at Acme", "I'm at Starbucks now"],
            ["I work at Acme", "I work at home on Fridays"],
            ["I work at Acme", "My work is gone"],
            ["I live in Leeds", "We moved to Postgres"],
            ["I live in Porto", "We moved to Kubernetes"],
            ["I live in Porto", "We moved to Pulumi"],
            ["I live in Porto", "I live in Excel all day"],
            ["I live in Porto", "I've lived in Lisbon"],
            ["I work at Acme", "I'm working at Starbucks"],
            ["I work at Acme", "I've worked at Google"],
            ["My manager is Priya", "My manager is Canadian"],
            ["I live in Oslo", "I live in an apartment"],
            ["I live in Oslo", "I live in Norway"],
            ["I live in Lyon", "I also live in Nice"],
            ["I live in Lyon", "I cancelled my Lyon trip"],
            ["I was born in Oslo", "I moved from Oslo to Lyon"],
            ["I love Oslo", "I used to live in Oslo"],
            ["My car is a Volvo", "My car is a hybrid"],
            ["My sister is Ana", "My sister is Eva"],
            ["My port is 8080", "The port is busy now"],
            ["I'm allergic to nuts", "I'm allergic to eggs now"],
            ["I'm allergic to nuts", "I'm done with nuts"],
            ["I have an iPhone", "I dropped my iPhone"],
            ["I drink coffee", "The coffee is gone"],
            ["I drink coffee", "I switched to tea for today"],
            ["I use Jira", "Is Jira gone?"],
            ["I use Jira", "If Jira is gone, tell me"],
            ["I use Python", "I sold my Python book"],
            ["I use Vim", "My brother switched from Vim to Zed"],
            ["I use Postgres", "I use Helix now"],
            ["I use Docker", "Stop suggesting Docker"],
            ["Always use tabs", "Always use pnpm"],
            ["My name is Ada", "Remove my name from the list"],
            ["I prefer aisle seats for short trips", "I prefer window seats for long flights"],
        ],
    );
}

#[test]
fn a_remark_is_kept_only_if_it_bears_on_a_fact() {
    for remark in ["The port is 8081 now", "Jira is gone", "I'm sick of jazz", "I sold the Civic"] {
        leaves(&[remark], &[]);
    }
}

#[test]
fn a_request_to_forget_is_understood_however_it_is_put() {
    for request in [
        "Forget about the morning flights.",
        "Can you forget that I prefer morning flights?",
        "please stop remembering the morning flight thing",
        "Scratch what I said about morning flights",
        "I don't want you to remember my flight preference.",
        "Delete the morning flights from your memory.",
        "Never mind what I said about flights.",
        "Stop assuming I want morning flights.",
        "I take back what I said about mornings.",
    ] {
        leaves(&[TRAVEL, request], &[BOTH[0]]);
    }
    leaves(&["I live in Lyon", "Forget where I live."], &[]);
    leaves(&["I use Vim", "Forget my editor."], &[]);
    leaves(&["My address is 4 Elm Road", "Delete my address"], &[]);
    leaves(&["I use a juicer", "My juicer died, so forget that"], &[]);
    leaves(&[TRAVEL, "I hate long flights", "Forget everything about flights"], &[BOTH[0]]);
}

#[test]
fn talk_of_forgetting_forgets_nothing() {
    for message in [
        "Can you forget things?",
        "Can you forget things if I mention flights?",
        "Forget it.",
        "Don't forget my morning-flight preference.",
        "I always forget my morning flights.",
        "Delete my morning flight.",
        "Forget the morning flight, find me a train.",
        "Did you forget my seat preference?",
        "Forget about morning flights for this trip.",
    ] {
        leaves(&[TRAVEL, message], &BOTH);
    }
}

#[test]
fn an_unclear_request_to_forget_changes_nothing_and_asks() {
    for (request, among) in
        [("Forget my preference.", &BOTH[..]), ("Forget my evening-flight preference.", &BOTH[1..])]
    {
        let memory = Memory::after(&[TRAVEL, request]);
        assert_eq!(memory.texts(), BOTH);
        assert_eq!(memory.asked, among);
    }
}
