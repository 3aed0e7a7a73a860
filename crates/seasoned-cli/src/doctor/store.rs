//! Checks the store, its schema, the database role, and the tenant's key.

use std::{fs, path::Path};

use seasoned::{
    Error, Filter, StoreError,
    admin::{self, Role, Schema, Settings, StoreFile},
    encryption::KeyDirectory,
};

use super::{Finding, Status};
use crate::options::Options;

const CHECKS: [&str; 4] = ["store", "schema", "role", "tenant"];

/// The findings, and whether a recall would work and write nothing.
pub(super) async fn examine(options: &Options) -> (Vec<Finding>, bool) {
    let mut findings = store(options).await;
    let (mut can_recall, keys) = (false, options.encryption_keys.as_ref());
    let is_ready = findings.len() == 3 && findings.iter().all(|it| it.status != Status::Failed);
    let unchecked = CHECKS[findings.len()..].iter();
    findings.extend(unchecked.map(|check| Finding::skipped(check, "needs a store that is ready")));
    if let Some(folder) = keys.filter(|folder| !folder.is_dir()) {
        let detail = format!("{} is not a folder", folder.display());
        findings[3] = Finding::failed("tenant", detail, "create or mount it");
    } else if is_ready {
        findings[3] = tenant(options).await;
        can_recall = findings[3].status == Status::Ok;
    }
    (findings, can_recall)
}

async fn store(options: &Options) -> Vec<Finding> {
    if let Some(file) = read_only_file(options) {
        let fix = format!("chmod u+w {}", shlex::try_quote(&file).unwrap_or_default());
        let detail = format!("{file} cannot be written to, so nothing new is learned");
        let finding = Finding::failed("store", detail, fix);
        // A read-only store may be meant, and can be recalled from. A read-only log never is.
        let is_meant = options.location().file().is_ok_and(|it| it == Some(file.into()));
        return vec![if is_meant {
            Finding { status: Status::Warning, ..finding }
        } else {
            finding
        }];
    }
    match admin::examine_file(&options.location()).await {
        Ok(Some(file)) => sqlite(&file),
        Ok(None) => postgres(options).await,
        Err(error @ Error::Store(StoreError::Newer { .. })) => {
            vec![Finding::ok("store", "a SQLite file"), schema_fault(&error)]
        }
        Err(error) => {
            let fix = "give --db a Seasoned store that you can write to, or restore this one from a backup";
            vec![Finding::failed("store", error, fix)]
        }
    }
}

/// SQLite gives its two other files the store's permissions, and they outlast a `chmod` of that.
fn read_only_file(options: &Options) -> Option<String> {
    let store = options.location().file().ok()??;
    let files = ["", "-wal", "-shm"].map(|ending| format!("{}{ending}", store.display()));
    files.into_iter().find(|file| fs::metadata(file).is_ok_and(|it| it.permissions().readonly()))
}

fn sqlite(file: &StoreFile) -> Vec<Finding> {
    let path = file.path.display();
    if !file.exists {
        let absolute = std::path::absolute(&file.path).unwrap_or_default();
        // An unnamed file is the one sure test of a folder, and leaves nothing in it.
        let is_writable = |folder: &Path| tempfile::tempfile_in(folder).is_ok();
        return vec![if absolute.ancestors().find(|it| it.exists()).is_some_and(is_writable) {
            Finding::ok("store", format!("{path} will be created on first use"))
        } else {
            let fix = "give --db a path in a folder that you can write to";
            Finding::failed("store", format!("{path} cannot be created"), fix)
        }];
    }
    let store = Finding::ok("store", format!("{path} is intact"));
    if !file.is_current {
        let detail = "is older than this build, and migrates itself on first use";
        return vec![store, Finding::warning("schema", detail, "seasoned db migrate")];
    }
    vec![store, Finding::ok("schema", "is current"), Finding::skipped("role", "SQLite has none")]
}

async fn postgres(options: &Options) -> Vec<Finding> {
    let schema: Schema = match admin::schema(options.location()).await {
        Ok(Some(schema)) => schema,
        Ok(None) => return Vec::new(),
        Err(error) => {
            let fix = "check that the server is up, and the host, port, user and password in --db or SEASONED_DB";
            return vec![Finding::failed("store", error, fix)];
        }
    };
    let store = match schema.settings().await {
        Ok(found) => settings(found),
        Err(error) => Finding::failed("store", error, "see the server's log"),
    };
    let current = match schema.check().await {
        Ok(()) => Finding::ok("schema", "is current"),
        Err(StoreError::Denied(cause)) => {
            let role = Finding::failed("role", cause, "as the owner: seasoned db grant ROLE");
            return vec![store, Finding::skipped("schema", "this role cannot read it"), role];
        }
        Err(error) => return vec![store, schema_fault(&error.into())],
    };
    let role = schema.role().await.map_or_else(
        |error| Finding::failed("role", error, "as the owner: seasoned db grant ROLE"),
        role,
    );
    vec![store, current, role]
}

fn settings(Settings { narrow_encoding, logs_values, pgvector_grant, .. }: Settings) -> Finding {
    if let Some(encoding) = narrow_encoding {
        let detail = format!("the database's encoding is {encoding}, which cannot hold all text");
        let fix = "create one with ENCODING 'UTF8' TEMPLATE template0, and move to it with seasoned export and import";
        Finding::failed("store", detail, fix)
    } else if logs_values {
        let detail = "Postgres logs statements with their values, where erasure cannot reach";
        Finding::warning("store", detail, "set log_parameter_max_length to 0 on the server")
    } else if let Some(grant) = pgvector_grant {
        let detail = "this role may not use pgvector's schema, so search is by words alone";
        Finding::warning("store", detail, format!("as that schema's owner: {grant}"))
    } else {
        Finding::ok("store", "Postgres answers")
    }
}

fn schema_fault(error: &Error) -> Finding {
    let fix = match error {
        Error::Store(StoreError::Newer { .. }) => "install a newer Seasoned",
        Error::Store(StoreError::Behind { .. }) => {
            "as the owner: seasoned db migrate, then seasoned db grant ROLE"
        }
        _ => "as the owner: seasoned db status, and use the build that migrated this database",
    };
    Finding::failed("schema", error, fix)
}

fn role(Role { name, is_powerful, lacks, .. }: Role) -> Finding {
    if is_powerful {
        let detail = format!(
            "{name} is a superuser, the owner or has BYPASSRLS, so it can read across tenants"
        );
        let fix = "keep it for `seasoned db`, and connect the application as a plain role: seasoned db grant ROLE";
        Finding::warning("role", detail, fix)
    } else if lacks.is_empty() {
        Finding::ok("role", format!("{name} has what the application needs"))
    } else {
        let quoted = shlex::try_quote(&name).unwrap_or_default();
        let fix = format!("as the owner: seasoned db grant {quoted}");
        Finding::failed("role", format!("{name} lacks {}", lacks.join(", ")), fix)
    }
}

async fn tenant(options: &Options) -> Finding {
    let failed = |detail: &dyn std::fmt::Display, fix| Finding::failed("tenant", detail, fix);
    if options.location().identity().is_none() && options.named_tenant().is_none() {
        let fix = "give --tenant, or add ?tenant=NAME to the URL";
        return Finding::warning("tenant", "none is named, and Postgres has no default", fix);
    }
    let identity = match options.identity() {
        Ok(identity) => identity,
        Err(error) => return failed(&error, "mend that file, or give --project a name"),
    };
    let name = identity.tenant.clone();
    // Asking for a key that is not there would make one.
    let lacks_key =
        options.encryption_keys.as_ref().is_some_and(|it| !KeyDirectory::new(it).holds(&name));
    let builder = if lacks_key { options.configured() } else { options.builder() };
    let experience = builder.identity(identity).open_lazily(options.location()).without_upkeep();
    match experience.lessons(Filter::default().whole_tenant(true).limit(1)).await {
        Ok(lessons) if lacks_key && lessons.is_empty() => {
            Finding::skipped("tenant", format!("{name} gets its key on first use"))
        }
        Ok(_) if lacks_key => {
            failed(&format!("{name} is not encrypted"), "leave out --encryption-keys")
        }
        Ok(_) => Finding::ok("tenant", format!("{name} can be read")),
        Err(error @ Error::Store(StoreError::WrongKey | StoreError::Key(_))) => failed(
            &error,
            "give --encryption-keys the folder that it was first written with, or none",
        ),
        Err(error @ Error::Identity(_)) => failed(&error, "give another name"),
        Err(error) => failed(&error, "restore the store from a backup"),
    }
}
