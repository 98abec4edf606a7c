//! The parts of Tiled's files that are read, in the shape of its JSON format.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, SeqAccess};
use serde_json::Value;

use crate::import::object::{Fields, typed_property};
use crate::import::uvtt::Point;

#[derive(Deserialize)]
pub struct Map {
    #[serde(default)]
    pub orientation: Orientation,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
    #[serde(default)]
    pub hexsidelength: f64,
    pub staggeraxis: Option<Axis>,
    pub staggerindex: Option<Parity>,
    #[serde(default)]
    pub skewx: f64,
    #[serde(default)]
    pub skewy: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub properties: Vec<Property>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Oblique,
    Staggered,
    Hexagonal,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Parity {
    Odd,
    Even,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: LayerKind,
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub image: String,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LayerKind {
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
    #[default]
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// Tile numbers, as they are or encoded.
pub enum Data {
    Numbers(Vec<u32>),
    Text(String),
}

/// Each field is optional, because a template fills in those that an instance leaves out.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// What Tiled 1.9 wrote in place of `type`.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<de::IgnoredAny>,
    pub properties: Vec<Property>,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub spacing: f64,
    pub margin: f64,
    pub columns: u32,
    pub image: Option<String>,
    pub imagewidth: f64,
    pub tileoffset: Point,
    pub objectalignment: Alignment,
    pub tilerendersize: RenderSize,
    pub fillmode: FillMode,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Alignment {
    #[default]
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RenderSize {
    #[default]
    Tile,
    Grid,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FillMode {
    #[default]
    Stretch,
    PreserveAspectFit,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub image: Option<String>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Layer>,
    pub properties: Vec<Property>,
}

#[derive(Clone, Deserialize)]
pub struct Property {
    name: String,
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    value: Value,
}

/// Of two properties with one name, the later counts.
pub fn fields(properties: &[Property]) -> Fields {
    let field =
        |it: &Property| Some((it.name.as_str().into(), typed_property(&it.kind, &it.value)?));
    properties.iter().filter_map(field).collect()
}

// An untagged enum would hold every number twice over, at eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> de::Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of tile numbers, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(numbers)).map(Data::Numbers)
    }
}
