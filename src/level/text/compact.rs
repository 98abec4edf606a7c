//! Writes any serde value as one line of RON. Unlike ron's writer, it can leave defaults out.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer, ser};

use super::defaults::{DEFAULTS, Defaults};

pub(super) struct Compact<'a> {
    out: String,
    defaults: Option<&'a Defaults>,
    /// Fields of the outermost struct whose values are skipped: `()` holds their places.
    skipped: &'a [&'a str],
    /// Set just inside a newtype variant, whose brackets a struct or tuple shares.
    shares_brackets: bool,
}

impl<'a> Compact<'a> {
    pub fn full() -> Self {
        Self { out: String::new(), defaults: None, skipped: &[], shares_brackets: false }
    }

    pub fn terse() -> Self {
        Self::leaving_out(&DEFAULTS)
    }

    pub fn leaving_out(defaults: &'a Defaults) -> Self {
        Self { defaults: Some(defaults), ..Self::full() }
    }

    #[cfg(feature = "tools")]
    pub fn skipping(self, skipped: &'a [&'a str]) -> Self {
        Self { skipped, ..self }
    }

    pub fn write<T: Serialize + ?Sized>(mut self, value: &T) -> String {
        value.serialize(&mut self).expect("plain data can always be written to a string");
        self.out
    }

    fn atom(&mut self, text: fmt::Arguments) -> fmt::Result {
        self.shares_brackets = false;
        self.out.write_fmt(text)
    }

    fn open(&mut self, head: &str, brackets: [&'static str; 2]) -> Items<'_, 'a> {
        let shared =
            std::mem::take(&mut self.shares_brackets) && head.is_empty() && brackets == ROUND;
        let [opener, closer] = if shared { [""; 2] } else { brackets };
        let skipped = std::mem::take(&mut self.skipped);
        self.out.extend([head, opener]);
        Items { start: self.out.len(), writer: self, closer, defaults: &[], skipped }
    }
}

const ROUND: [&str; 2] = ["(", ")"];

pub(super) struct Items<'w, 'a> {
    writer: &'w mut Compact<'a>,
    start: usize,
    closer: &'static str,
    defaults: &'a [(String, String)],
    skipped: &'a [&'a str],
}

impl Items<'_, '_> {
    fn separate(&mut self) {
        if self.writer.out.len() > self.start {
            self.writer.out.push_str(", ");
        }
    }

    fn element<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        self.separate();
        value.serialize(&mut *self.writer)
    }

    fn entry_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        self.writer.out.push_str(": ");
        value.serialize(&mut *self.writer)
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> fmt::Result {
        let before = self.writer.out.len();
        self.separate();
        self.writer.out.extend([name, ": "]);
        if self.skipped.contains(&name) {
            return self.writer.out.write_str("()");
        }
        let start = self.writer.out.len();
        value.serialize(&mut *self.writer)?;
        let written = &self.writer.out[start..];
        if self.defaults.iter().any(|(field, default)| field == name && default == written) {
            self.writer.out.truncate(before);
        }
        Ok(())
    }

    fn close(self) -> fmt::Result {
        self.writer.out.write_str(self.closer)
    }
}

macro_rules! plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> fmt::Result {
            self.atom(format_args!("{value:?}"))
        }
    )*};
}

impl<'w, 'a> Serializer for &'w mut Compact<'a> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Items<'w, 'a>;
    type SerializeTuple = Items<'w, 'a>;
    type SerializeTupleStruct = Items<'w, 'a>;
    type SerializeTupleVariant = Items<'w, 'a>;
    type SerializeMap = Items<'w, 'a>;
    type SerializeStruct = Items<'w, 'a>;
    type SerializeStructVariant = Items<'w, 'a>;

    // RON spells these as Rust does.
    plain!(serialize_bool: bool, serialize_char: char, serialize_bytes: &[u8]);
    plain!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    plain!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    // Adding zero turns −0 into 0.
    fn serialize_f32(self, value: f32) -> fmt::Result {
        self.atom(format_args!("{:?}", value + 0.0))
    }

    fn serialize_f64(self, value: f64) -> fmt::Result {
        self.atom(format_args!("{:?}", value + 0.0))
    }

    // `Debug` would also escape the combining marks that many scripts are written with.
    fn serialize_str(self, value: &str) -> fmt::Result {
        self.atom(format_args!("\""))?;
        for letter in value.chars() {
            if matches!(letter, '"' | '\\') || letter.is_control() {
                self.out.extend(letter.escape_default());
            } else {
                self.out.push(letter);
            }
        }
        self.out.write_char('"')
    }

    fn serialize_none(self) -> fmt::Result {
        self.atom(format_args!("None"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> fmt::Result {
        self.open("", ROUND).close()
    }

    fn serialize_unit_struct(self, _: &str) -> fmt::Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> fmt::Result {
        self.atom(format_args!("{variant}"))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> fmt::Result {
        let mut items = self.open("", ROUND);
        items.element(value)?;
        items.close()
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> fmt::Result {
        let mut items = self.open(variant, ROUND);
        items.writer.shares_brackets = true;
        items.element(value)?;
        items.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'w, 'a>, fmt::Error> {
        Ok(self.open("", ["[", "]"]))
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'w, 'a>, fmt::Error> {
        Ok(self.open("", ROUND))
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Items<'w, 'a>, fmt::Error> {
        Ok(self.open("", ROUND))
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Items<'w, 'a>, fmt::Error> {
        Ok(self.open(variant, ROUND))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'w, 'a>, fmt::Error> {
        Ok(self.open("", ["{", "}"]))
    }

    fn serialize_struct(self, name: &str, _: usize) -> Result<Items<'w, 'a>, fmt::Error> {
        let defaults = self.defaults.and_then(|all| all.get(name)).map_or(&[][..], Vec::as_slice);
        let head = if name == "Level" { name } else { "" };
        Ok(Items { defaults, ..self.open(head, ROUND) })
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Items<'w, 'a>, fmt::Error> {
        Ok(self.open(variant, ROUND))
    }
}

macro_rules! compound {
    ($trait:ident: $($method:ident($($name:ident)?) => $action:ident),*) => {
        impl ser::$trait for Items<'_, '_> {
            type Ok = ();
            type Error = fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &str,)? value: &T) -> fmt::Result {
                self.$action($($name,)? value)
            })*

            fn end(self) -> fmt::Result {
                self.close()
            }
        }
    };
}

compound!(SerializeSeq: serialize_element() => element);
compound!(SerializeTuple: serialize_element() => element);
compound!(SerializeTupleStruct: serialize_field() => element);
compound!(SerializeTupleVariant: serialize_field() => element);
compound!(SerializeMap: serialize_key() => element, serialize_value() => entry_value);
compound!(SerializeStruct: serialize_field(name) => field);
compound!(SerializeStructVariant: serialize_field(name) => field);
