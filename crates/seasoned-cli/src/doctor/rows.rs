//! Reads every stored row, and names those that are damaged.

use seasoned::{Error, StoreError};

use super::Finding;
use crate::{
    options::{self, Options},
    output::count,
};

const CHECK: &str = "rows";
const MOST_NAMED: usize = 20;

/// Of the tenant that is named, or else of all. Opening a store that is not ready would change it.
pub(super) async fn examine(options: &Options, is_ready: bool) -> Finding {
    if !is_ready {
        return Finding::skipped(CHECK, "needs a store that is ready");
    }
    match survey(options).await {
        Ok(finding) => finding,
        Err(Error::Store(StoreError::Denied(_))) => {
            Finding::skipped(CHECK, "this role cannot read them all: give --tenant")
        }
        Err(error) => Finding::failed(CHECK, error, "restore the store from a backup"),
    }
}

async fn survey(options: &Options) -> Result<Finding, Error> {
    let admin = options.builder().open_lazily(options.location()).admin(options::account());
    let tenants = match options.named_tenant() {
        Some(tenant) => vec![tenant],
        None => admin.tenants().await?,
    };
    let (mut damaged, mut locked) = (Vec::new(), Vec::new());
    for tenant in tenants {
        match admin.damaged(&tenant).await {
            Err(error) if error.lacks_key() => locked.push(tenant),
            found => damaged.extend(found?.iter().map(|it| format!("{it} in {tenant}"))),
        }
    }
    if damaged.is_empty() {
        return Ok(match &locked[..] {
            [] => Finding::ok(CHECK, "can all be read"),
            names => Finding::skipped(CHECK, format!("need the key of {}", names.join(", "))),
        });
    }
    let (total, more) = (count(damaged.len(), "row"), damaged.len() > MOST_NAMED);
    damaged.truncate(MOST_NAMED);
    damaged.extend(more.then(|| "…".into()));
    let detail = format!("{total} cannot be read: {}", damaged.join(", "));
    Ok(Finding::failed(CHECK, detail, "restore the store from a backup, or: seasoned db repair"))
}
