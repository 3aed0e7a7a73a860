//! The requests that move records out of a store and into one.

use seasoned::{Error, Experience, transfer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::at_index;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Tenant,
    Project,
    Caller,
}

#[derive(Deserialize)]
pub struct Import {
    records: Vec<Value>,
    actor: String,
    trust: bool,
}

pub async fn export(experience: &Experience, extent: Extent) -> Result<Value, Error> {
    let extent = match extent {
        Extent::Tenant => transfer::Extent::Tenant,
        Extent::Project => transfer::Extent::Project,
        Extent::Caller => transfer::Extent::Caller,
    };
    let mut records = Vec::new();
    let keep = |record| {
        records.push(record);
        Ok::<_, Error>(())
    };
    experience.export(extent, keep).await?;
    Ok(records.into())
}

pub async fn import(experience: &Experience, given: Import) -> Result<Value, Error> {
    let mut import = experience.import(&given.actor)?.trust(given.trust);
    for (at, record) in given.records.into_iter().enumerate() {
        import.add(record).map_err(|error| at_index(at, error))?;
    }
    Ok(json!(import.store().await?))
}
