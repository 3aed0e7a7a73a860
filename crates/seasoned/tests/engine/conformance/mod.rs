//! What every kind of store must do alike.
//!
//! A case is an `async fn` that takes an empty store. Each file ends by naming its cases in
//! `on_every_store!`, and one that is left out shows up as dead code.

macro_rules! on_every_store {
    ($($case:ident),* $(,)?) => {
        on_every_store!(@ sqlite, Sqlite, cfg(test), $($case)*);
        on_every_store!(@ postgres, Postgres, ignore = "needs Postgres: tests/run", $($case)*);
        on_every_store!(@ pgbouncer, PgBouncer, ignore = "needs PgBouncer: tests/run", $($case)*);
        on_every_store!(@ citus, Citus, ignore = "needs Citus: tests/run", $($case)*);
    };
    (@ $module:ident, $kind:ident, $needs:meta, $($case:ident)*) => {
        mod $module {
            use seasoned_testkit::{Kind, TestStore};
            $(
                #[tokio::test]
                #[$needs]
                async fn $case() {
                    super::$case(&TestStore::new(Kind::$kind).await).await;
                }
            )*
        }
    };
}

mod api_keys;
mod curation;
mod damage;
mod deletion;
mod encryption;
mod facts;
mod feedback;
mod given_feedback;
mod holdout;
mod inspect;
mod learning;
mod meaning;
mod merging;
mod notes;
mod parity;
mod playbook;
mod playbook_curation;
mod prose;
mod recall;
mod resanitizing;
mod stats;
mod stats_recall;
mod tenancy;
mod transfer;
mod words;
