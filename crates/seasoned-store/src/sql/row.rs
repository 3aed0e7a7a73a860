//! A row that a statement returned. Reading a column as the wrong type is an error.

use crate::{Result, StoreError};

#[derive(Debug, Clone)]
pub(crate) struct Row(pub Vec<Cell>);

#[derive(Debug, Clone)]
pub(crate) enum Cell {
    Null,
    Int(i64),
    Text(String),
    Bytes(Vec<u8>),
    /// Of a type that Seasoned never stores. Only reading it fails, so other rows stay readable.
    Other,
}

impl Row {
    pub fn int(&self, column: usize) -> Result<i64> {
        self.optional_int(column)?.ok_or_else(|| mismatch(column, "an integer"))
    }

    pub fn optional_int(&self, column: usize) -> Result<Option<i64>> {
        match self.0.get(column) {
            Some(Cell::Int(value)) => Ok(Some(*value)),
            Some(Cell::Null) => Ok(None),
            _ => Err(mismatch(column, "an integer")),
        }
    }

    pub fn text(&self, column: usize) -> Result<&str> {
        self.optional_text(column)?.ok_or_else(|| mismatch(column, "text"))
    }

    pub fn optional_text(&self, column: usize) -> Result<Option<&str>> {
        match self.0.get(column) {
            Some(Cell::Text(value)) => Ok(Some(value)),
            Some(Cell::Null) => Ok(None),
            _ => Err(mismatch(column, "text")),
        }
    }

    /// Empty for a null.
    pub fn bytes(&self, column: usize) -> Result<&[u8]> {
        match self.0.get(column) {
            Some(Cell::Bytes(value)) => Ok(value),
            Some(Cell::Null) => Ok(&[]),
            _ => Err(mismatch(column, "bytes")),
        }
    }
}

fn mismatch(column: usize, expected: &str) -> StoreError {
    StoreError::Damaged(format!("column {column} is not {expected}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_of_the_wrong_type_is_an_error_and_not_null() {
        let row = Row(vec![Cell::Null, Cell::Int(7), Cell::Text("7".into()), Cell::Other]);
        assert_eq!(row.optional_int(0).unwrap(), None);
        assert!(row.int(0).is_err());
        assert!(row.optional_text(1).is_err() && row.bytes(1).is_err());
        assert!(row.optional_int(2).is_err() && row.bytes(2).is_err());
        for column in [3, 4] {
            assert!(row.optional_int(column).is_err() && row.optional_text(column).is_err());
        }
    }
}
