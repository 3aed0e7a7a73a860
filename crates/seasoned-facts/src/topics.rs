//! A little knowledge of everyday topics, which brings related facts together.

use std::{
    collections::{BTreeSet, HashMap},
    sync::LazyLock,
};

use crate::terms::stem;

/// Things of which people mostly choose one, each with the words that name a choice.
const CHOICES: &[(&str, &str)] = &[
    (
        "diet",
        "vegetarian vegan pescatarian omnivore carnivore keto paleo meat fish beef pork chicken steak",
    ),
    ("drink", "coffee tea decaf espresso latte matcha"),
    ("alcohol", "alcohol beer wine sober teetotal"),
    ("marriage", "married single divorced engaged widowed separated"),
    ("job", "job employed unemployed retired freelance freelancer student graduated"),
    ("commute", "commute bus subway tram"),
    ("phone", "iphone android pixel galaxy"),
    ("os", "windows mac macos macbook linux ubuntu debian fedora arch nixos wsl"),
    ("editor", "editor vim neovim emacs helix zed vscode intellij pycharm sublime nano"),
    ("shell", "shell bash zsh powershell nushell"),
    ("packages", "npm pnpm yarn bun pip poetry uv conda pipenv maven gradle"),
    ("database", "database postgres postgresql mysql mariadb sqlite mongodb dynamodb"),
    ("cloud", "aws gcp azure heroku vercel netlify"),
    ("orchestrator", "kubernetes k8s nomad ecs swarm openshift"),
    ("warehouse", "snowflake bigquery redshift databricks clickhouse"),
    ("ci", "ci jenkins circleci buildkite travis teamcity"),
    ("tracker", "jira linear trello asana youtrack"),
    ("indentation", "tabs spaces"),
    ("units", "metric imperial celsius fahrenheit kilometres kilometers miles"),
    ("length", "concise brief terse short detailed verbose thorough"),
    ("tone", "formal informal casual"),
];

/// Kinds of one thing that rule each other out, as "aisle" and "window" seats do.
const OPPOSITES: &[(&str, &str)] = &[
    ("seat", "aisle window middle"),
    ("time", "morning afternoon evening night overnight"),
    ("hour", "early late"),
    ("shade", "dark light"),
    ("length", "short brief concise long detailed"),
    ("tone", "formal informal casual"),
    ("size", "small large big"),
    ("heat", "hot iced cold mild spicy"),
];

/// Topics, each with the words of the requests and the facts that belong to it.
const TOPICS: &[(&str, &str)] = &[
    (
        "travel",
        "travel trip flight fly airport airline seat hotel hostel layover passport visa \
                vacation holiday itinerary luggage train aisle",
    ),
    (
        "food",
        "food eat cook recipe meal dinner lunch breakfast snack restaurant menu grocery bake \
              diet vegetarian vegan pescatarian keto halal kosher allergic allergy gluten lactose \
              dairy meat cuisine spicy",
    ),
    (
        "health",
        "health doctor medication medicine symptom allergic allergy asthma diabetic \
                diagnosed pregnant injury workout exercise gym",
    ),
    ("home", "live move moved relocated home address town city neighborhood"),
    ("schedule", "schedule meeting calendar appointment timezone standup availability"),
    (
        "software",
        "install script command terminal build deploy dependency repo editor shell \
                  database windows mac macos linux ubuntu python npm pnpm docker",
    ),
];

/// Places that hold towns.
const REGIONS: &str = "us usa u.s. states america uk kingdom england scotland wales ireland canada \
    mexico brazil argentina chile colombia france germany spain portugal italy netherlands belgium \
    switzerland austria poland czechia hungary romania greece turkey ukraine russia norway sweden \
    denmark finland india pakistan china japan korea vietnam thailand indonesia philippines \
    australia zealand nigeria kenya egypt israel europe asia africa california texas florida ohio \
    oregon colorado arizona illinois michigan virginia massachusetts pennsylvania ontario quebec";

/// Large towns, less those that are also the names of well-known software.
const CITIES: &str = "london manchester edinburgh glasgow leeds bristol dublin paris lyon berlin \
    munich hamburg vienna zurich geneva amsterdam brussels madrid barcelona lisbon porto rome milan \
    oslo stockholm copenhagen helsinki warsaw prague budapest athens istanbul dubai cairo lagos \
    nairobi delhi mumbai bangalore singapore bangkok tokyo seoul beijing shanghai sydney melbourne \
    auckland toronto vancouver montreal york nyc brooklyn boston chicago denver austin dallas \
    houston seattle portland francisco angeles diego miami atlanta philadelphia washington";

type Index = HashMap<String, Vec<&'static str>>;

fn index(table: &[(&'static str, &str)]) -> Index {
    let mut index = Index::new();
    for (topic, words) in table {
        words.split_whitespace().for_each(|word| index.entry(stem(word)).or_default().push(topic));
    }
    index
}

fn find(index: &Index, stems: &BTreeSet<String>) -> BTreeSet<&'static str> {
    stems.iter().filter_map(|stem| index.get(stem)).flatten().copied().collect()
}

/// What these stems name a choice of: `editor` for "vim".
pub(crate) fn choices(stems: &BTreeSet<String>) -> BTreeSet<&'static str> {
    static INDEX: LazyLock<Index> = LazyLock::new(|| index(CHOICES));
    find(&INDEX, stems)
}

pub(crate) fn names_a_choice(stems: &BTreeSet<String>) -> bool {
    !choices(stems).is_empty()
}

pub(crate) fn are_opposites(one: &BTreeSet<String>, other: &BTreeSet<String>) -> bool {
    static INDEX: LazyLock<Index> = LazyLock::new(|| index(OPPOSITES));
    !find(&INDEX, &(one - other)).is_disjoint(&find(&INDEX, &(other - one)))
}

/// The topics that `text` is on: `travel` for "seat" and for "trip".
pub(crate) fn of(text: &str) -> BTreeSet<&'static str> {
    static INDEX: LazyLock<Index> = LazyLock::new(|| index(TOPICS));
    static STARTS: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| INDEX.keys().filter_map(|stem| stem.get(..3)).collect());
    // Every request reads dozens of facts, so only words that may match are stemmed.
    let text = text.to_ascii_lowercase();
    let words = text.split(|c: char| !c.is_ascii_alphabetic());
    let likely = words.filter(|word| word.get(..3).is_some_and(|start| STARTS.contains(start)));
    find(&INDEX, &likely.map(stem).collect())
}

pub(crate) fn is_region(word: &str) -> bool {
    REGIONS.split_whitespace().any(|region| region == word)
}

pub(crate) fn is_place(word: &str) -> bool {
    is_region(word) || CITIES.split_whitespace().any(|city| city == word)
}
