//! The number of round trips does not grow with the terms or the lessons.

use seasoned::{Experience, Identity, Outcome};
use seasoned_testkit::{Kind, TestStore, runs::verified};

use crate::{
    inspect::{PATIENCE, recalls, word},
    proxy::Proxy,
};

async fn through(proxy: &Proxy) -> Experience {
    let builder = Experience::builder().identity(Identity::new("acme", "billing"));
    builder.recall_deadline(PATIENCE).open(&proxy.url).await.unwrap()
}

fn task(words: std::ops::Range<usize>) -> String {
    format!("Deploy the service {}", words.map(word).collect::<Vec<_>>().join(" "))
}

async fn learn_all(experience: &Experience, numbers: std::ops::Range<usize>) {
    let mut batch = experience.batch().unwrap();
    numbers.for_each(|at| batch.add(&verified(&task(at..at + 1), "yaml")).unwrap());
    batch.store().await.unwrap();
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn storing_takes_five_and_the_commit() {
    let store = TestStore::new(Kind::Postgres).await;
    let proxy = Proxy::before(&store.app).await;
    let experience = through(&proxy).await;
    let learn = async |run, outcome| {
        assert_eq!(experience.learn(&run).await.unwrap().outcome, outcome);
    };
    // A tenant's first write also adds the tenant.
    learn(verified("Draw the chart", "numpy"), Outcome::Created).await;

    let short = verified(&task(0..1), "yaml");
    assert_eq!(proxy.round_trips(learn(short.clone(), Outcome::Created)).await, 5);
    assert_eq!(proxy.round_trips(learn_all(&experience, 1..300)).await, 5);
    let long = verified(&task(0..100), "yaml");
    assert_eq!(proxy.round_trips(learn(long, Outcome::Created)).await, 5);
    assert_eq!(proxy.round_trips(learn(short.run_id("again"), Outcome::Merged)).await, 5);
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn recall_takes_four_at_most() {
    let store = TestStore::new(Kind::Postgres).await;
    let proxy = Proxy::before(&store.app).await;
    let experience = through(&proxy).await;
    let (short, long) = (task(0..1), task(0..100));
    experience.learn(&verified(&long, "boto")).await.unwrap();

    for lessons in [0..1, 1..600] {
        learn_all(&experience, lessons).await;
        for (task, remedy) in [(&short, "pip install yaml"), (&long, "pip install boto")] {
            let recall = async { assert!(recalls(&experience, task, remedy).await) };
            let round_trips = proxy.round_trips(recall).await;
            assert!((1..=4).contains(&round_trips), "{round_trips} for {task}");
        }
    }
}
