//! The values that are bound to a statement.

use jiff::Timestamp;
use seasoned_core::model::{embed::Vector, key::Id};

/// A null and an empty list have a type too, because Postgres fixes a parameter's type when it
/// prepares the statement.
#[derive(Debug, Clone)]
pub(crate) enum Param {
    Int(Option<i64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
    Vector(Vector),
    Ints(Vec<Option<i64>>),
    Texts(Vec<Option<String>>),
    Blobs(Vec<Option<Vec<u8>>>),
}

impl Param {
    pub fn list_len(&self) -> Option<usize> {
        match self {
            Self::Ints(list) => Some(list.len()),
            Self::Texts(list) => Some(list.len()),
            Self::Blobs(list) => Some(list.len()),
            _ => None,
        }
    }
}

/// Lets each type be bound alone, as an `Option`, and as a list.
macro_rules! params {
    ($($type:ty => $one:ident, $many:ident, $convert:expr;)*) => {$(
        impl<'a> From<$type> for Param {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl<'a> From<Option<$type>> for Param {
            fn from(value: Option<$type>) -> Self {
                Self::$one(value.map($convert))
            }
        }

        impl<'a> FromIterator<$type> for Param {
            fn from_iter<I: IntoIterator<Item = $type>>(values: I) -> Self {
                Self::$many(values.into_iter().map($convert).map(Some).collect())
            }
        }
    )*};
}

params! {
    i64 => Int, Ints, i64::from;
    usize => Int, Ints, |count| count.try_into().unwrap_or(i64::MAX);
    Id => Int, Ints, |id| id.0;
    Timestamp => Int, Ints, |at| at.as_microsecond();
    String => Text, Texts, String::from;
    &'a str => Text, Texts, String::from;
    Vec<u8> => Bytes, Blobs, Vec::from;
    [u8; 16] => Bytes, Blobs, Vec::from;
}
