//! `seasoned grants`: sharing lessons between a tenant's projects.

use anyhow::Result;
use clap::Subcommand;
use serde_json::json;

use crate::{
    options::Options,
    output::{self, Output},
    wrong_usage,
};

#[derive(Subcommand)]
pub enum Grants {
    /// List the grants from and to this project
    List,
    /// Let another project recall this project's lessons
    Add {
        /// The project that will read them
        #[arg(value_name = "PROJECT")]
        to: String,
    },
    /// Stop another project recalling this project's lessons
    Revoke {
        /// The project that reads them
        #[arg(value_name = "PROJECT")]
        to: String,
    },
}

impl Grants {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let (experience, actor) = (options.open().await?, options.actor());
        let from = options.identity()?.project;
        let (changed, to, now) = match self {
            Self::List => {
                let grants = experience.grants().await?;
                if grants.is_empty() && !out.json {
                    output::note(format!("No grants from or to the project {from}."));
                }
                for grant in grants {
                    out.result(
                        json!(grant),
                        format!("{} recalls the lessons of {}", grant.to, grant.from),
                    )?;
                }
                return Ok(());
            }
            Self::Add { to } | Self::Revoke { to } if to == from => {
                return Err(wrong_usage("a project always recalls its own lessons: name another"));
            }
            Self::Add { to } => (experience.grant(&to, &actor).await?, to, "recalls"),
            Self::Revoke { to } => {
                (experience.revoke_grant(&to, &actor).await?, to, "does not recall")
            }
        };
        let text =
            format!("{to} {now} the lessons of {from}{}", if changed { "" } else { ", as before" });
        Ok(out.result(json!({ "from": from, "to": to, "changed": changed }), text)?)
    }
}
