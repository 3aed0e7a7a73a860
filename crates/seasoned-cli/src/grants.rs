//! `seasoned grants`: sharing lessons between a tenant's projects.

use anyhow::Result;
use clap::Subcommand;
use serde_json::json;

use crate::{options::Options, output::Output};

#[derive(Subcommand)]
pub enum Grants {
    /// List the grants from and to this project
    List,
    /// Let another project recall this project's lessons
    Add {
        /// The project that will read them
        to: String,
    },
    /// Stop another project recalling this project's lessons
    Revoke {
        /// The project that reads them
        to: String,
    },
}

impl Grants {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let (experience, actor) = (options.open().await?, options.actor());
        let (changed, to, now) = match self {
            Self::List => {
                for grant in experience.grants().await? {
                    out.result(json!(grant), format!("{} → {}", grant.from, grant.to))?;
                }
                return Ok(());
            }
            Self::Add { to } => (experience.grant(&to, &actor).await?, to, "recalls"),
            Self::Revoke { to } => {
                (experience.revoke_grant(&to, &actor).await?, to, "does not recall")
            }
        };
        let from = options.identity()?.project;
        let text =
            format!("{to} {now} the lessons of {from}{}", if changed { "" } else { ", as before" });
        Ok(out.result(json!({ "from": from, "to": to, "changed": changed }), text)?)
    }
}
