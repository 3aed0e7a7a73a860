//! Whether the connected role is fit for the application.

use sqlx::Row;

use super::{PRIVILEGES, Schema};
use crate::Result;

/// The role of a connection, beside what the application needs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Role {
    /// Its name.
    pub name: String,
    /// It is a superuser or the owner, or has `BYPASSRLS`, so it can read across tenants.
    pub is_powerful: bool,
    /// What `grant` would give it and it lacks, such as `INSERT on lessons`.
    pub lacks: Vec<String>,
}

impl Schema {
    /// The connected role. The schema must be current.
    #[doc(hidden)]
    pub async fn role(&self) -> Result<Role> {
        let (tables, privileges): (Vec<_>, Vec<_>) = (PRIVILEGES.iter())
            .flat_map(|(table, all)| all.split(", ").map(move |privilege| (*table, privilege)))
            .unzip();
        // `UPDATE (note)` is a privilege on one column.
        let ask = "SELECT rolname::text,
                rolsuper OR rolbypassrls OR pg_has_role(relowner, 'MEMBER'),
                ARRAY(SELECT privilege || ' on ' || name
                      FROM unnest($1::text[], $2::text[]) AS needed (name, privilege)
                      WHERE NOT CASE WHEN privilege LIKE '%(%'
                          THEN has_column_privilege('seasoned.' || name,
                              rtrim(split_part(privilege, '(', 2), ')'), split_part(privilege, ' ', 1))
                          ELSE has_table_privilege('seasoned.' || name, privilege) END)
                || ARRAY(SELECT 'EXECUTE on forget_user' WHERE NOT
                    has_function_privilege('seasoned.forget_user'::regproc, 'EXECUTE'))
            FROM pg_roles, pg_class
            WHERE rolname = current_user AND pg_class.oid = 'seasoned.lessons'::regclass";
        let mut transaction = self.pool.begin().await?;
        let ask = sqlx::query(ask).persistent(false).bind(tables).bind(privileges);
        let row = ask.fetch_one(&mut *transaction).await?;
        Ok(Role { name: row.try_get(0)?, is_powerful: row.try_get(1)?, lacks: row.try_get(2)? })
    }
}
