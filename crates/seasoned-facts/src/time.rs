//! A moment, with the offset of the clock on the user's wall.

use std::{borrow::Cow, fmt, str::FromStr};

use jiff::{
    Timestamp, ZonedDateTime,
    civil::{Date, DateTime},
    fmt::temporal::Pieces,
    tz::{Offset, TimeZone},
};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use seasoned_core::model::input::InvalidInput;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A moment and its local offset, written as `2026-03-02T09:30:00+01:00`.
///
/// Text with no offset is read in this machine's time zone, and a date alone as its midnight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LocalTime {
    at: Timestamp,
    offset: Offset,
}

impl LocalTime {
    /// The moment.
    pub fn timestamp(self) -> Timestamp {
        self.at
    }

    /// The day that it was for the user.
    pub fn date(self) -> Date {
        self.civil().date()
    }

    pub(crate) fn civil(self) -> DateTime {
        self.offset.to_datetime(self.at)
    }
}

impl FromStr for LocalTime {
    type Err = InvalidInput;

    fn from_str(text: &str) -> Result<Self, InvalidInput> {
        let read = || {
            let pieces = Pieces::parse(text)?;
            let zone = match pieces.to_numeric_offset() {
                Some(offset) => TimeZone::fixed(offset),
                None => pieces.to_time_zone()?.unwrap_or_else(TimeZone::system),
            };
            zone.to_zoned_datetime(pieces.date().to_datetime(pieces.time().unwrap_or_default()))
        };
        read().map(Self::from).map_err(|_| {
            InvalidInput::new("", "expected a time such as 2026-01-31T09:30:00+01:00, or a date")
        })
    }
}

impl From<Timestamp> for LocalTime {
    /// In UTC.
    fn from(at: Timestamp) -> Self {
        Self { at, offset: Offset::UTC }
    }
}

impl From<ZonedDateTime> for LocalTime {
    fn from(zoned: ZonedDateTime) -> Self {
        Self { at: zoned.timestamp(), offset: zoned.offset() }
    }
}

impl<'de> Deserialize<'de> for LocalTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Serialize for LocalTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.at.display_with_offset(self.offset), f)
    }
}

impl JsonSchema for LocalTime {
    fn schema_name() -> Cow<'static, str> {
        "LocalTime".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "date-time" })
    }
}
