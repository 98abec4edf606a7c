//! Reshapes Tiled's XML into its JSON, so that one reader serves both and files may mix them.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

const DEEPEST: usize = 64;
const NUMBERS: &str = "columns firstgid gid height hexsidelength id margin offsetx offsety opacity \
    parallaxx parallaxy rotation skewx skewy spacing tileheight tilewidth width x y";

/// An element whose end has not been reached.
#[derive(Default)]
struct Element {
    name: String,
    members: Map<String, Value>,
    text: String,
}

/// The root element as JSON, or what is wrong and on which line.
pub fn to_json(text: &str) -> Result<Value, String> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader).map_err(|cause| {
        let before = text.bytes().take(reader.buffer_position() as usize);
        format!("{cause} at line {}", 1 + before.filter(|byte| *byte == b'\n').count())
    })
}

type Fault = Box<dyn std::error::Error>;

fn read_root(reader: &mut Reader<&[u8]>) -> Result<Value, Fault> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event()?, open.last_mut()) {
            (Event::Start(start), _) => open.push(Element::start(&start)?),
            (Event::Text(text), Some(element)) => element.text += &text.xml10_content(),
            (Event::CData(text), Some(element)) => element.text += &text.xml10_content(),
            (Event::GeneralRef(name), Some(element)) => {
                element.text += &quick_xml::escape::unescape(&format!("&{};", &*name))?;
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.adopt(child)?,
                (root, _) => return Ok(root.unwrap_or_default().members.into()),
            },
            (Event::Eof, _) => return Err("it is cut short".into()),
            _ => {}
        }
        if open.len() > DEEPEST {
            return Err(format!("elements are nested more than {DEEPEST} deep").into());
        }
    }
}

impl Element {
    fn start(start: &BytesStart) -> Result<Self, Fault> {
        let mut members = Map::new();
        for attribute in start.attributes() {
            let attribute = attribute?;
            let (key, text) =
                (attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?);
            let value = match key {
                "visible" => Value::Bool(text != "0"),
                _ if NUMBERS.split(' ').any(|name| name == key) => number(key, &text)?,
                _ => text.into(),
            };
            members.insert(key.to_owned(), value);
        }
        Ok(Self { name: start.name().0.to_owned(), members, text: String::new() })
    }

    /// Files a finished child where the JSON format has it. Unknown elements are ignored, as Tiled asks.
    fn adopt(&mut self, mut child: Self) -> Result<(), Fault> {
        match (self.name.as_str(), child.name.as_str()) {
            ("map" | "group", kind @ ("layer" | "objectgroup" | "imagelayer" | "group")) => {
                let kind = if kind == "layer" { "tilelayer" } else { kind };
                child.members.insert("type".to_owned(), kind.into());
                self.push("layers", child.members);
            }
            ("map", "tileset") => self.push("tilesets", child.members),
            ("tileset", "tile") => self.push("tiles", child.members),
            ("objectgroup", "object") => self.push("objects", child.members),
            ("template", "tileset" | "object")
            | ("tile", "objectgroup")
            | ("tileset", "tileoffset")
            | ("object", "text") => self.set(&child.name, child.members),
            ("object", "point" | "ellipse" | "capsule") => self.set(&child.name, true),
            ("object", "polygon" | "polyline") => {
                let points = child.take("points");
                let points = points.as_str().unwrap_or_default().split_whitespace().map(point);
                self.set(&child.name, points.collect::<Result<Vec<_>, _>>()?);
            }
            (_, "image") => {
                for (from, to) in
                    [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")]
                {
                    self.members.extend(child.members.remove(from).map(|it| (to.to_owned(), it)));
                }
            }
            ("layer", "data") => self.members.extend(child.with_tiles()),
            ("data", "chunk") => self.push("chunks", child.with_tiles()),
            ("data" | "chunk", "tile") => {
                self.push("data", child.members.remove("gid").unwrap_or(0.into()))
            }
            ("properties", "property") => self.push("properties", child.into_property()?),
            ("property" | "item", "item") => self.push("value", child.into_property()?),
            ("property" | "item", "properties") => {
                let members = child.take("properties");
                let members = members.as_array().into_iter().flatten();
                let named = members
                    .filter_map(|it| Some((it["name"].as_str()?.to_owned(), it["value"].clone())));
                self.set("value", named.collect::<Map<_, _>>());
            }
            (_, "properties") => self.members.extend(child.members),
            _ => {}
        }
        Ok(())
    }

    /// The members of a `data` or a `chunk`, with its text as the tiles if it has no other.
    fn with_tiles(mut self) -> Map<String, Value> {
        let has_tiles = ["data", "chunks"].iter().any(|key| self.members.contains_key(*key));
        if !has_tiles && !self.text.trim().is_empty() {
            self.members.insert("data".to_owned(), self.text.into());
        }
        self.members
    }

    fn into_property(mut self) -> Result<Map<String, Value>, Fault> {
        let value = self.members.remove("value").unwrap_or(std::mem::take(&mut self.text).into());
        let value = match (self.members.get("type").and_then(Value::as_str), value.as_str()) {
            (Some("bool"), Some(text)) => Value::Bool(matches!(text, "true" | "1")),
            (Some("int" | "float" | "object"), Some(text)) if !text.is_empty() => {
                number("value", text)?
            }
            _ => value,
        };
        self.set("value", value);
        Ok(self.members)
    }

    fn take(&mut self, key: &str) -> Value {
        self.members.remove(key).unwrap_or_default()
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.members.insert(key.to_owned(), value.into());
    }

    fn push(&mut self, key: &str, value: impl Into<Value>) {
        match self.members.get_mut(key) {
            Some(Value::Array(list)) => list.push(value.into()),
            _ => self.set(key, vec![value.into()]),
        }
    }
}

fn number(key: &str, text: &str) -> Result<Value, Fault> {
    let whole = text.trim().parse::<i64>().ok().map(Value::from);
    let float =
        || text.trim().parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number);
    whole
        .or_else(float)
        .ok_or_else(|| format!("`{key}` is \"{text}\", which is not a number").into())
}

fn point(pair: &str) -> Result<Value, Fault> {
    let (x, y) = pair.split_once(',').ok_or_else(|| format!("\"{pair}\" is not a point"))?;
    Ok(json!({ "x": number("points", x)?, "y": number("points", y)? }))
}
