//! `seasoned db`: the operator's commands.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{Subcommand, ValueEnum};
use seasoned::{
    Error,
    admin::{self, Admin, Erased, Prune, Reindexed, Schema},
    lesson::Status,
};
use serde_json::json;

use crate::{
    lessons,
    options::{self, Options},
    output::{self, Output, count},
    values, wrong_usage,
};

const PAGE: usize = 1000;

#[derive(Subcommand)]
pub enum Db {
    /// Apply every pending migration, or none
    Migrate {
        /// How long to wait for a lock
        #[arg(long, default_value = "30s", value_name = "DURATION", value_parser = values::duration)]
        lock_timeout: Duration,
    },
    /// List the migrations; exit with 1 unless the application can run against them
    Status,
    /// Print the pending SQL, to review or to apply with another tool
    Sql,
    /// Give the application's role what it needs, and no more
    Grant {
        /// A role that is neither a superuser nor the owner
        role: String,
    },
    /// Shard the tables by tenant, on a Citus cluster
    Distribute,
    /// Redact stored text by today's rules and --config, in every tenant unless --tenant names one
    Sanitize,
    /// Delete the damaged rows that `doctor` names, in every tenant unless --tenant names one
    Repair,
    /// List the tenants
    Tenants,
    /// Delete old lessons, in every tenant unless --tenant names one
    Prune {
        /// How long a lesson has gone unchanged, such as 90d or 12h
        #[arg(long, value_name = "DURATION", value_parser = values::duration)]
        older_than: Duration,
        /// The statuses to prune
        #[arg(long, value_delimiter = ',', value_parser = values::status())]
        #[arg(default_value = "quarantined,retired")]
        status: Vec<Status>,
        /// Count them, and delete nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Erase a user's runs, or a whole tenant; it cannot be undone
    Erase {
        /// What to erase
        what: Subject,
        /// Its name
        name: String,
        /// Do not ask first, even at a terminal
        #[arg(long)]
        yes: bool,
    },
    /// Bring the index up to date, and give vectors from --embedder to what lacks them
    Reindex,
    /// Print the tenant's audit log, oldest first
    Audit,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    User,
    Tenant,
}

impl Db {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        match self {
            Self::Migrate { lock_timeout } => {
                let Some(schema) = schema_or_open(options).await? else { return current(out) };
                let applied = schema.migrate(lock_timeout).await?;
                let text = match &applied[..] {
                    [] => return current(out),
                    names => format!("Applied {}. Next: seasoned db grant ROLE", names.join(", ")),
                };
                out.result(json!({ "applied": applied }), text)?;
            }
            Self::Status => {
                let Some(schema) = schema_or_open(options).await? else { return current(out) };
                for migration in schema.status().await? {
                    out.result(
                        json!(migration),
                        format!("{:<11}  {}", migration.status, migration.name),
                    )?;
                }
                schema.check().await?;
            }
            Self::Sql => {
                let sql = postgres(options).await?.pending_sql().await?;
                out.result(json!({ "sql": sql }), sql.trim_end())?;
            }
            Self::Grant { role } => {
                postgres(options).await?.grant(&role).await?;
                out.result(
                    json!({ "granted": role }),
                    format!("The application can connect as {role}."),
                )?;
            }
            Self::Distribute => {
                let tables = postgres(options).await?.distribute().await?;
                out.result(
                    json!({ "distributed": tables }),
                    format!("Sharded {}.", count(tables, "table")),
                )?;
            }
            Self::Sanitize => {
                each_tenant(options, async |admin, tenant| {
                    admin.sanitize(tenant).await?;
                    Ok(out.result(json!({ "sanitized": tenant }), format!("Sanitized {tenant}."))?)
                })
                .await?;
            }
            Self::Repair => {
                each_tenant(options, async |admin, tenant| {
                    let repaired = admin.repair(tenant).await?;
                    let rows = String::from_iter(repaired.iter().map(|it| format!("\n  {it}")));
                    let text =
                        format!("{tenant}: removed {}{rows}", count(repaired.len(), "damaged row"));
                    Ok(out.result(json!({ "tenant": tenant, "removed": repaired }), text)?)
                })
                .await?;
            }
            Self::Tenants => {
                for tenant in open(options).await?.tenants().await? {
                    out.result(json!({ "tenant": tenant }), &tenant)?;
                }
            }
            Self::Prune { older_than, status, dry_run } => {
                let prune = Prune::older_than(older_than).statuses(status).dry_run(dry_run);
                let pruned = open(options)
                    .await?
                    .prune(options.named_tenant().into_iter().fold(prune, Prune::tenant))
                    .await?;
                // `1m` is a minute, and some mean a month.
                let age = jiff::SignedDuration::try_from(older_than)?;
                let verb = if dry_run { "Would prune" } else { "Pruned" };
                out.result(
                    json!({ "pruned": pruned, "dry_run": dry_run }),
                    format!("{verb} {} unchanged for {age:#}.", count(pruned, "record")),
                )?;
            }
            Self::Erase { what, name, yes } => {
                if !yes && io::stdin().is_terminal() && io::stderr().is_terminal() {
                    confirm(&name)?;
                }
                let admin = open(options).await?;
                let (tenant, user) = match what {
                    Subject::User => (options.identity()?.tenant, Some(&*name)),
                    Subject::Tenant => (name.clone(), None),
                };
                // First, so that no hook writes a waiting prompt back afterwards.
                if let Ok(sessions) = crate::hook::sessions() {
                    seasoned::session::erase(sessions, &tenant, user)?;
                }
                let gone = match what {
                    Subject::User => admin.erase_user(&tenant, &name).await?,
                    Subject::Tenant => admin.erase_tenant(&name).await?,
                };
                erased(gone, out)?;
            }
            Self::Reindex => reindex(options, out).await?,
            Self::Audit => audit(&open(options).await?, &options.identity()?.tenant, out).await?,
        }
        Ok(())
    }
}

async fn open(options: &Options) -> Result<Admin> {
    Ok(options.builder().open(options.location()).await?.admin(options::account()))
}

/// Does `work` for the tenant that is named, or else for each whose key is there.
async fn each_tenant(
    options: &Options,
    work: impl AsyncFn(&Admin, &str) -> Result<()>,
) -> Result<()> {
    let (admin, mut left_out) = (open(options).await?, Vec::new());
    if let Some(tenant) = options.named_tenant() {
        return work(&admin, &tenant).await;
    }
    for tenant in admin.tenants().await? {
        match work(&admin, &tenant).await {
            Err(error) if error.downcast_ref().is_some_and(Error::lacks_key) => {
                left_out.push(tenant)
            }
            done => done.with_context(|| format!("stopped at the tenant {tenant}"))?,
        }
    }
    ensure!(left_out.is_empty(), Error::TenantsLeftOut(left_out));
    Ok(())
}

/// `None` for SQLite, which is current once it has been opened.
async fn schema_or_open(options: &Options) -> Result<Option<Schema>> {
    let schema = admin::schema(options.location()).await?;
    if schema.is_none() {
        open(options).await?;
    }
    Ok(schema)
}

async fn postgres(options: &Options) -> Result<Schema> {
    let schema = admin::schema(options.location()).await?;
    schema.ok_or_else(|| wrong_usage("this is for Postgres: give --db postgres://…"))
}

fn current(out: &Output) -> Result<()> {
    Ok(out.result(json!({ "applied": [] }), "The schema is up to date.")?)
}

fn confirm(name: &str) -> Result<()> {
    output::note("This cannot be undone. Type the name again to erase it:");
    let again = io::stdin().lines().next().transpose()?.unwrap_or_default();
    ensure!(again.trim() == name, "that is another name, so nothing was erased");
    Ok(())
}

fn erased(erased: Erased, out: &Output) -> Result<()> {
    if erased.key_destroyed == Some(false) {
        output::note(
            "seasoned: warning: the tenant's key was not destroyed, so its backups can still be read: \
             erase it again with the --encryption-keys that hold it",
        );
    }
    let key = if erased.key_destroyed == Some(true) { " Destroyed its key." } else { "" };
    if erased.runs + erased.lessons + erased.notes + erased.facts == 0 && key.is_empty() {
        output::note("seasoned: warning: no run, lesson, note or fact had that name: check it");
    }
    let (runs, lessons) = (count(erased.runs, "run"), count(erased.lessons, "lesson"));
    let text = format!(
        "Erased {runs}, {lessons}, {} and {}; rebuilt {} from other users' runs.{key}",
        count(erased.notes, "note"),
        count(erased.facts, "fact"),
        erased.rebuilt
    );
    Ok(out.result(json!(erased), text)?)
}

async fn reindex(options: &Options, out: &Output) -> Result<()> {
    let builder = options.embedding.add_to(options.builder()).await?;
    let admin = builder.open(options.location()).await?.admin(options::account());
    let bar = output::progress(Some(0));
    let show = |state: Reindexed| {
        bar.set_length(state.total as u64);
        bar.set_position(state.done as u64);
        bar.set_message(format!("{} embedded", state.embedded));
    };
    let state = admin.reindex(options.named_tenant().as_deref(), show).await;
    bar.finish_and_clear();
    let state = state.context("stopped; run it again to carry on from here")?;
    Ok(out.result(
        json!(state),
        format!("Reindexed {}, and embedded {}.", count(state.done, "record"), state.embedded),
    )?)
}

async fn audit(admin: &Admin, tenant: &str, out: &Output) -> Result<()> {
    let mut after = 0;
    loop {
        let page = admin.audit(tenant, after, PAGE).await?;
        let Some(&(last, _)) = page.last() else { return Ok(()) };
        for (_, event) in page {
            let lesson = event.lesson.map(String::from).unwrap_or_default();
            out.result(json!(event), format!("{lesson:<16}  {}", lessons::print::event(&event)))?;
        }
        after = last;
    }
}
