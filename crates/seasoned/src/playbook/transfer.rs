//! The playbook's entries in an export, and on their way into another store.
//!
//! What runs agree on travels with the runs. An entry adds what people decided, and what retired.

use std::collections::{BTreeMap, btree_map::Entry::Vacant};

use seasoned_core::{
    learn::{
        ledger::{Ledger, Outcome, Wanted},
        transfer::IncomingEntry,
    },
    model::{advice::Advice, event::Actor, identity::Caller},
};
use seasoned_store::TenantStore;
use serde_json::Value;

use super::for_caller;
use crate::{
    Error,
    experience::Engine,
    transfer::{Extent, Imported},
};

impl Engine {
    /// The lines that stand for the entries within `extent`.
    pub(crate) async fn exported_entries(
        &self,
        caller: &Caller,
        store: &TenantStore,
        extent: Extent,
    ) -> Result<Vec<Value>, Error> {
        let (scopes, mut by_scope) = (caller.scopes(), BTreeMap::<_, Vec<_>>::new());
        for advice in store.all_advice().await? {
            let scope = &advice.entry.scope;
            let is_within = match extent {
                Extent::Tenant => true,
                Extent::Project => scope.project == caller.project(),
                Extent::Caller => scopes.contains(scope),
            };
            if is_within {
                by_scope.entry(scope.clone()).or_default().push(advice);
            }
        }
        let mut all: Vec<_> = by_scope.into_values().flat_map(Advice::merged).collect();
        all.sort_by_key(|it| (it.entry.scope.clone(), it.entry.id, it.entry.status));
        all.dedup_by_key(|it| (it.entry.scope.clone(), it.entry.id));
        let line = |mut advice: Advice| {
            if extent == Extent::Caller {
                advice.entry = for_caller(advice.entry, caller);
            }
            advice.exported()
        };
        Ok(all.into_iter().map(line).collect())
    }

    /// Stores `entries`, after the lessons that came before them.
    pub(crate) async fn import_entries(
        &self,
        store: &TenantStore,
        entries: &[IncomingEntry],
        trust: bool,
        actor: &Actor,
    ) -> Result<Vec<Imported>, Error> {
        let (mut playbooks, mut imported) = (BTreeMap::new(), Vec::new());
        for incoming in entries {
            let entry = incoming.entry();
            if let Vacant(place) = playbooks.entry(&entry.scope) {
                place.insert(store.playbook(&entry.scope).await?.best);
            }
            let pools = playbooks[&entry.scope].iter().filter(|it| it.entry.id == entry.id);
            let wanted =
                Wanted { pools: pools.map(|it| it.pool).collect(), ..Wanted::to_teach(entry) };
            let import = |ledger: &mut Ledger| ledger.import_entry(incoming, trust, actor);
            let stored = store.transact(wanted, self.now(), import).await?;
            imported.push(Imported {
                id: entry.id,
                status: stored.map_or("skipped", |(status, _)| status.as_str()),
                outcome: stored.map_or(Outcome::Duplicate, |(_, outcome)| outcome),
                project: entry.scope.project.clone(),
            });
        }
        Ok(imported)
    }
}
