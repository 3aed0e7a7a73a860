//! Writes several statements as one message. This is the only place where values become SQL.

use std::fmt::Write;

use seasoned_core::{model::identity::Tenant, recall::search::Probe};

use crate::sql::{Statement, Value};

/// Statements to be sent together.
pub(super) struct Script<'a> {
    pub text: String,
    /// How many statements there are, and so how many results will come.
    pub len: usize,
    tenant: &'a Tenant,
    has_citus: bool,
}

impl<'a> Script<'a> {
    pub fn new(tenant: &'a Tenant, has_citus: bool) -> Self {
        Self { text: String::new(), len: 0, tenant, has_citus }
    }

    /// Adds a statement, and tells its place among the results. A skipped one has none.
    pub fn add(&mut self, statement: &Statement) -> Option<usize> {
        if statement.is_skipped() {
            return None;
        }
        let batch = statement.batch.as_deref().unwrap_or_default();
        let tenant = Value::from(self.tenant.as_str());
        let of_kind =
            |ints| batch.iter().flatten().filter(move |it| matches!(it, Value::Int(_)) == ints);
        let start = self.text.len();
        statement.expand(&mut self.text, |name, sql| match (name, name.parse::<usize>()) {
            (_, Ok(number)) => literal(sql, &statement.params[number - 1]),
            ("tenant", _) => literal(sql, &tenant),
            ("locked", _) => sql.push_str("FOR UPDATE"),
            ("ints", _) => tuple(sql, of_kind(true)),
            ("blobs", _) => tuple(sql, of_kind(false)),
            ("list", _) => tuple(sql, batch.iter().flatten()),
            _ => {
                for (at, row) in batch.iter().enumerate() {
                    sql.push_str(if at == 0 { "" } else { "," });
                    tuple(sql, [&tenant].into_iter().chain(row));
                }
            }
        });
        if self.has_citus && statement.sql.starts_with("SET LOCAL") {
            let setting = self.text.split_off(start);
            self.text += &on_workers_too(&setting);
        }
        self.text.push(';');
        self.len += 1;
        Some(self.len - 1)
    }
}

/// A `SET LOCAL` that reaches Citus's workers. Citus forwards the whole message that holds one, so
/// it goes in a block, where it is a message of its own.
pub(super) fn on_workers_too(setting: &str) -> String {
    let block = format!("BEGIN SET LOCAL citus.propagate_set_commands = 'local'; {setting}; END");
    let mut sql = String::from("DO ");
    literal(&mut sql, &Value::Text(block));
    sql
}

/// One row a probe, in order, holding its postings as 16 bytes each.
pub(super) fn postings(probes: &[Probe]) -> Statement {
    let array = |field: fn(&Probe) -> i64| {
        let numbers: Vec<_> = probes.iter().map(|probe| field(probe).to_string()).collect();
        Value::Text(format!("{{{}}}", numbers.join(",")))
    };
    let sql = "SELECT found.postings
        FROM unnest($1::int8[], $2::int8[], $3::int8[]) WITH ORDINALITY AS probe (term, first, most, place)
        CROSS JOIN LATERAL (
            SELECT string_agg(int8send(entry_id) || int8send(sketch), '') AS postings
            FROM (SELECT entry_id, sketch FROM seasoned.postings
                  WHERE tenant_id = $tenant AND term = probe.term AND entry_id >= probe.first
                  ORDER BY entry_id LIMIT probe.most) AS head
        ) AS found
        ORDER BY probe.place";
    let params = vec![array(|it| it.key), array(|it| it.from), array(|it| it.limit as i64)];
    Statement { sql, params, batch: probes.is_empty().then(Vec::new) }
}

fn tuple<'a>(sql: &mut String, values: impl Iterator<Item = &'a Value>) {
    let mut values = values.peekable();
    sql.push_str(if values.peek().is_some() { "(" } else { "(NULL" });
    for (at, value) in values.enumerate() {
        sql.push_str(if at == 0 { "" } else { "," });
        literal(sql, value);
    }
    sql.push(')');
}

/// `E'…'` reads the same whatever `standard_conforming_strings` says. Text holds no NUL: it is
/// JSON, or a checked name.
fn literal(sql: &mut String, value: &Value) {
    let _ = match value {
        Value::Null => write!(sql, "NULL"),
        Value::Int(number) => write!(sql, "{number}"),
        Value::Text(text) => write!(sql, "E'{}'", text.replace('\\', r"\\").replace('\'', "''")),
        Value::Bytes(bytes) => write!(sql, r"E'\\x{}'::bytea", const_hex::encode(bytes)),
        Value::Vector(vector) => {
            let numbers: Vec<_> = vector.as_slice().iter().map(f32::to_string).collect();
            write!(sql, "'{{{}}}'", numbers.join(","))
        }
    };
}

/// A role's name as an identifier.
pub(super) fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
