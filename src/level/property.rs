use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A free-form value on an entity, written bare: `true`, `3`, `0.5` or `"red"`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Property {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// Any other finite number.
    Number(f64),
    /// Text.
    Text(String),
}

// Derived untagged reading would swallow any nested value first, and then not say what was wrong.
impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Bare)
    }
}

struct Bare;

impl Visitor<'_> for Bare {
    type Value = Property;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("`true`, `false`, a number or text in double quotes")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Property, E> {
        Ok(Property::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Property, E> {
        Ok(Property::Integer(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Property, E> {
        Ok(i64::try_from(value).map_or(Property::Number(value as f64), Property::Integer))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Property, E> {
        Ok(Property::Number(value))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Property, E> {
        Ok(Property::Text(value.into()))
    }
}
