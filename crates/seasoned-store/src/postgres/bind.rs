//! Hands a statement's values to sqlx, and takes its rows from it.

use sqlx::{
    Arguments, Decode, Postgres, Row as _, Type, ValueRef,
    error::BoxDynError,
    postgres::{PgArguments, PgRow, PgTypeInfo, PgValueRef, types::PgRecordDecoder},
};

use crate::sql::{Cell, Param, Row};

/// The tenant, and then `params`.
pub(super) fn arguments(tenant: &str, params: Vec<Param>) -> sqlx::Result<PgArguments> {
    let mut arguments = PgArguments::default();
    for param in [tenant.into()].into_iter().chain(params) {
        match param {
            Param::Int(value) => arguments.add(value),
            Param::Text(value) => arguments.add(value),
            Param::Bytes(value) => arguments.add(value),
            Param::Vector(value) => {
                arguments.add(pgvector::Vector::from(value.as_slice().to_vec()))
            }
            Param::Ints(list) => arguments.add(list),
            Param::Texts(list) => arguments.add(list),
            Param::Blobs(list) => arguments.add(list),
        }
        .map_err(sqlx::Error::Encode)?;
    }
    Ok(arguments)
}

pub(super) fn row(row: &PgRow) -> sqlx::Result<Row> {
    (0..row.len()).map(|at| row.try_get(at)).collect::<sqlx::Result<_>>().map(Row)
}

/// The rows of several queries, each query's in a column that is an array of records.
pub(super) fn rows_of_each(row: &PgRow) -> sqlx::Result<Vec<Vec<Row>>> {
    (0..row.len()).map(|at| row.try_get_unchecked(at)).collect()
}

impl Type<Postgres> for Cell {
    fn type_info() -> PgTypeInfo {
        <String as Type<Postgres>>::type_info()
    }

    /// [`Row`] checks the type when the column is read.
    fn compatible(_: &PgTypeInfo) -> bool {
        true
    }
}

impl Decode<'_, Postgres> for Cell {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        fn is<T: Type<Postgres>>(value: &PgValueRef<'_>) -> bool {
            T::compatible(&value.type_info())
        }
        Ok(if value.is_null() {
            Self::Null
        } else if is::<i64>(&value) {
            Self::Int(Decode::<Postgres>::decode(value)?)
        } else if is::<Vec<u8>>(&value) {
            Self::Bytes(Decode::<Postgres>::decode(value)?)
        } else if is::<String>(&value) {
            Self::Text(Decode::<Postgres>::decode(value)?)
        } else if is::<Vec<f32>>(&value) {
            // A vector, in the bytes that SQLite keeps one in.
            let values: Vec<f32> = Decode::<Postgres>::decode(value)?;
            Self::Bytes(values.into_iter().flat_map(f32::to_le_bytes).collect())
        } else {
            Self::Other
        })
    }
}

impl Type<Postgres> for Row {
    fn type_info() -> PgTypeInfo {
        <(i64,) as Type<Postgres>>::type_info()
    }
}

impl Decode<'_, Postgres> for Row {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        // A binary record begins with its number of fields.
        let fields = value.as_bytes()?.first_chunk().ok_or("the record is empty")?;
        let mut record = PgRecordDecoder::new(value.clone())?;
        let cells = (0..u32::from_be_bytes(*fields)).map(|_| record.try_decode());
        cells.collect::<Result<_, _>>().map(Self)
    }
}
