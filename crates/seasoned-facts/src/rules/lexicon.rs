//! Classes of English words, by their part in a sentence.

use super::{
    set::{Set, set},
    word::Word,
};

pub static ARTICLE: Set = Set::new("a an the");
pub static PREPOSITION: Set = Set::new(
    "in on at for to from with without by of as about into over under near around before after \
     during through via until per between outside inside within across",
);
pub static AUXILIARY: Set = Set::new(
    "am is are was were be been do does did have has had can could will would shall should may \
     might must",
);
pub static QUESTION_WORD: Set = Set::new("what which who whom whose where when why how whether");
pub static SUBJECT: Set = Set::new("i we you he she they it");
pub static CONJUNCTION: Set =
    Set::new("and or but so because since although though while whereas plus nor if unless then");

/// Words that mean something only in this conversation.
pub static POINTING: Set = Set::new(
    "it its this these those them they their him his her he she here there what how such same \
     similar different you other another former latter above below following previous something \
     anything_else myself ourselves ones both either option options that_one first_one second_one \
     last_one the_first the_second the_third the_last the_next",
);

/// What limits a clause to one occasion.
pub static PASSING: Set = Set::new(
    "tonight tomorrow for_today right_now just_now at_the_moment atm rn for_now temporarily \
     for_once this_once this_time this_one this_week this_weekend this_month this_morning \
     this_afternoon this_evening this_summer this_winter this_trip for_the_trip for_this_task \
     in_this_case this_chat this_conversation this_session next_week next_weekend next_month \
     next_year for_the_time_being for_the_moment for_the_day for_the_week for_the_weekend \
     for_the_summer for_the_next for_the_rest_of for_a_few_days for_a_bit for_a_change till soon \
     last_night today's tonight's tomorrow's in_an_hour",
);

/// A day, which makes the present tense a timetable: "I fly on Friday".
pub static ONE_DAY: Set =
    Set::new("today on_monday on_tuesday on_wednesday on_thursday on_friday on_saturday on_sunday");

/// What makes a clause hold again and again.
pub static RECURRING: Set = Set::new(
    "every each_day each_week each_morning each_month daily weekly monthly quarterly yearly \
     nightly once_a twice_a times_a days_a hours_a an_hour a_day a_week a_month a_night per_day \
     per_week weekends weekdays mornings evenings nights mondays tuesdays wednesdays thursdays \
     fridays saturdays sundays in_the_morning in_the_evening at_night after_work for_a_living",
);

/// What makes a clause, and the rest of its sentence, something other than the user's word.
pub static UNREAL: Set = Set::new(
    "suppose supposing hypothetically assuming i_wish maybe perhaps probably someday one_day \
     in_theory in_an_ideal_world let_us_say say_i said says wrote thinks claims claimed \
     according_to dreamt dreamed not_true is_not_like or_anything or_something",
);

/// Signs that a sentence reports a fault, where "I run the tests" is a step and not a habit.
pub static TROUBLE: Set = Set::new(
    "error errors fails failed failing crash crashes crashed exception bug broken breaks hangs \
     nothing_happens not_working throws panics segfault freezes",
);

/// Verbs of thought and speech, which tell no habit even after "always".
pub static THOUGHT_VERB: Set = Set::new(
    "think believe guess suppose assume reckon figure suspect doubt wonder hope wish expect bet \
     know understand see hear feel mean agree disagree realize realise notice remember recall \
     forget mind care need want require appreciate thank apologize apologise promise swear admit \
     insist suggest recommend propose say tell seem look try plan intend aim wanna gotta gonna \
     miss regret worry fear trust admire value cherish treasure imagine consider deserve sense \
     relate respect encourage welcome acknowledge dunno dream strive notice eye crave debate have",
);

/// Verbs of the moment, which tell a habit only beside a word such as "always".
pub static MOMENTARY_VERB: Set = Set::new(
    "confirm accept approve request ask get find owe choose pick select click press type enter \
     open close receive send add remove delete change pass call return give let put set make come \
     end stand decline cancel stop start begin wait hold lose refuse face encounter attach paste \
     authorize consent repeat gather bring leave continue check happen mess struggle matter help \
     show stay remain hereby arrive land depart  turn search seek explore   hang network test",
);

pub static PAST_VERB: Set = Set::new(
    "went got made took saw came knew thought found gave told became left felt brought began kept \
     held wrote stood heard meant met ran paid sat spoke led grew lost fell sent built understood \
     drew broke spent rose drove bought wore chose ate drank flew forgot slept sold taught threw \
     won woke caught said did had was were quit hit hurt cut read swam sang rode shot seen done \
     gone come become gotten given taken written eaten known chosen forgotten grown outgrew \
     outgrown worn thrown flown",
);

/// Verbs that tell what lasts even with no "always" or "usually".
pub static LASTING_VERB: Set = Set::new(
    "live reside work use own speak teach study drive ride play eat drink manage lead maintain \
     commute wear report code program develop run write take volunteer coach practice practise \
     follow avoid keep prefer like love enjoy hate dislike have go deploy fly travel cook host \
     collect paint smoke swim listen track sell rent",
);

/// Verbs that begin a request.
pub static COMMAND: Set = Set::new(
    "use write make give show tell find get help fix add remove delete create book send list \
     explain suggest recommend answer reply respond call keep put run check change update set \
     include avoid stop start go let try take look read draft translate summarize summarise plan \
     generate build implement refactor convert compare describe format ask remind schedule cancel \
     search order pick choose be forget remember ignore skip rewrite review debug install open \
     talk speak address refer cite mention provide stick leave default assume sort rename move \
     print return test draw calculate prepare edit improve buy pay wait see come bring say do \
     correct flag warn treat contact proofread commit push deploy apply merge close save switch \
     turn send share",
);

/// Nouns for a piece of the conversation, or for the matter at hand.
pub static PASSING_NOUN: Set = Set::new(
    "question questions problem problems issue issues idea ideas guess point concern concerns \
     doubt feeling thought thoughts understanding impression assumption suspicion hunch request \
     answer mistake bad fault apology apologies plan plans advice suggestion opinion take worry \
     fear hope error errors bug bugs code function script file files test tests build query \
     output input result results list array string table dataframe class variable column folder \
     branch pr commit task assignment essay draft document spreadsheet report presentation \
     attempt approach solution meeting appointment interview exam deadline call flight trip \
     reservation booking order ticket package delivery refund payment certificate balance party \
     date headache cold fever flu cough hangover migraine time minute minutes hour hours day week \
     chance choice clue trouble thing things stuff lot bit couple few feedback reason mind mood \
     heart turn update news message email example favor favour confession situation total score \
     confirmation main master staging picture photo pic component queue story recipe mix ton one \
     idiot fool mess access logs fun faith blast way project projects ride challenge challenges \
     experience moment moments",
);

pub static PERSON: Set = Set::new(
    "wife husband partner spouse girlfriend boyfriend fiance fiancee fiancé fiancée mother mom \
     mum father dad parents son daughter kid kids child children baby brother sister friend \
     friends boss users customers manager colleague coworker roommate neighbor neighbour client \
     customer aunt uncle cousin grandma grandpa grandmother grandfather niece nephew teacher tutor \
     professor landlord teammate classmate flatmate family dog \
     cat",
);

static ADJECTIVE: Set = Set::new(
    "good great fine ok okay bad nice cool awesome best better worse worst new old big small slow \
     fast quick late early down up off out dead full empty ready busy sick ill sore sad mad happy \
     glad sorry sure right wrong high low long short hard easy simple clear hot cold warm huge \
     tiny weird odd strange free open due gone done over back away broken stuck lost frozen messy \
     crazy spotty patchy rusty shaky itchy blurry fuzzy heavy ugly tight loose flaky buggy noisy \
     laggy dirty wet dry flat terrible horrible different important urgent correct true false \
     safe tough strong weak rough quiet loud perfect cute fantastic ecstatic enthusiastic \
     optimistic pessimistic realistic frantic nostalgic skeptical specific sarcastic pathetic \
     dramatic apologetic sympathetic foolish selfish sluggish feverish peckish hectic chaotic \
     allergic human toast trash garbage mess shot always never not no so too pretty super very \
     all still",
);

pub fn is_function_word(word: &str) -> bool {
    [&ARTICLE, &PREPOSITION, &AUXILIARY, &QUESTION_WORD, &SUBJECT, &CONJUNCTION]
        .iter()
        .any(|class| class.has(word))
        || set!(
            "my our your their me us them not no that this these those any some all always never"
        )
        .has(word)
}

pub fn is_gerund(word: &str) -> bool {
    let has_vowel = |start: &str| start.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    word.strip_suffix("ing").is_some_and(has_vowel)
        && !set!("morning evening everything something anything nothing").has(word)
}

pub fn is_past(word: &str) -> bool {
    word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed") || PAST_VERB.has(word)
}

/// Whether the word says how something is, and not what it is.
pub fn is_adjective(word: &Word) -> bool {
    let has_ending = ["ful", "ous", "ive", "able", "ible", "less", "ly"]
        .iter()
        .any(|ending| word.low.len() > ending.len() + 2 && word.low.ends_with(ending));
    ADJECTIVE.has(word.low) && !(word.named && word.low == "new")
        || !word.named
            && (has_ending || is_gerund(word.low) || word.low.ends_with("ed") && is_past(word.low))
}

/// Whether the word says what a person is for good, as "vegan" does and "hungry" does not.
pub fn is_trait(word: &Word) -> bool {
    let endings = "arian gan ic ist ish ese sexual lingual handed blind sighted -free intolerant \
        employed impaired divergent binary iac troverted averse minded oriented taught based";
    let has_ending = endings.split(' ').any(|ending| word.low.ends_with(ending));
    let is_status = set!(
        "married single divorced widowed engaged retired deaf pregnant sober disabled gay trans \
         transgender queer lesbian teetotal remote freelance technical kosher halal keto paleo \
         muslim hindu"
    );
    (has_ending || is_status.has(word.low)) && !ADJECTIVE.has(word.low)
}

/// Whether the word is written as only programs and paths are: `user_id`, `src/main`, `getUser`.
pub fn is_identifier(word: &Word) -> bool {
    let is_camel_case = word.text.starts_with(char::is_lowercase)
        && word.text.chars().skip(4).any(char::is_uppercase);
    let is_hash = word.low.len() >= 7 && word.low.chars().all(|c| c.is_ascii_hexdigit());
    word.text.contains(['`', '_', '/']) || word.text.starts_with('#') || is_camel_case || is_hash
}

/// Whether the word belongs to talk about code.
pub fn is_code(word: &Word) -> bool {
    let nouns = set!(
        "commit commits branch branches pr repo function method file files folder hook hooks config \
         code cli api endpoint field struct log logs command script implementation conflicts"
    );
    is_identifier(word) || nouns.has(word.text)
}
