//! Turns a map's objects into entities.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3};
use serde_json::Value;

use super::Source;
use super::outline::Line;
use super::words::{self, Hint};
use crate::geometry::angle;
use crate::level::assets::AssetError;
use crate::level::{
    Camera, Door, Entity, Figure, Kind, Name, Pose, Property, Role, Shape, Turret, Wall,
};

/// The species of a tree that has no mesh.
pub(super) const PLAIN_TREE: &str = "tree";

pub(super) type Fields = BTreeMap<Name, Property>;

/// An object of a Tiled or LDtk map, in cells.
pub(super) struct Object {
    pub name: String,
    pub class: String,
    /// What to call it if it has neither.
    pub noun: &'static str,
    /// The file's own lasting identifier for it.
    pub id: String,
    pub fields: Fields,
    pub centre: DVec2,
    pub size: DVec2,
    /// Degrees clockwise from +X, if the file states them.
    pub angle: Option<f64>,
    pub form: Form,
}

pub(super) enum Form {
    /// A point or a sprite: it blocks only if its name or layer says so.
    Place,
    Rectangle,
    Circle,
    Lines(Vec<Line>),
}

impl Source {
    /// Files an object under the part of its layer that it belongs to.
    pub(super) fn add_object(
        &mut self,
        group: &str,
        group_hint: Option<Hint>,
        object: Object,
    ) -> Result<(), AssetError> {
        let hint = match (words::hint(&object.fields, &[&object.class, &object.name]), group_hint) {
            // The ground of a side view is drawn on its collision layer.
            (None, _) | (Some(Hint::Ground), Some(Hint::Solid)) => group_hint,
            (own, _) => own,
        };
        let blocks = matches!(hint, None | Some(Hint::Solid));
        let (part, blocks, bodies) = match object.role(group) {
            Some(Role::Door) => ("doors", true, vec![object.door()]),
            Some(role) => ("entities", true, vec![object.placed(actor(role), -90.0)]),
            None => match object.bodies(hint) {
                None => ("entities", true, vec![object.placed(Kind::Marker, -90.0)]),
                Some(bodies) => (if blocks { "shapes" } else { "areas" }, blocks, bodies),
            },
        };
        let layer = self.layer(group, part, blocks);
        self.count(layer, "object", 1);
        for mut entity in bodies {
            entity.name = match [&object.name, &object.class].into_iter().find(|it| !it.is_empty())
            {
                Some(name) => self.names.claim_with_id(name, &object.id),
                None => self.names.claim(&format!("{}_{}", object.noun, object.id)),
            };
            entity.properties = object.fields.clone();
            if object.angle.is_none() && part == "entities" {
                self.unturned.insert(entity.name.clone());
            }
            self.add_entity(layer, entity)?;
        }
        Ok(())
    }
}

impl Object {
    fn role(&self, group: &str) -> Option<Role> {
        // A line that is named after a guard is the guard's route, and a door needs a width.
        let is_line = matches!(&self.form, Form::Lines(_)) && self.size == DVec2::ZERO;
        let role = words::role(&self.class).or_else(|| words::role(&self.name));
        let is_nameless = self.class.is_empty() && self.name.is_empty();
        let role = if is_nameless { words::role(group) } else { role };
        role.filter(|&role| !is_line && (role != Role::Door || self.size.max_element() > 0.0))
    }

    /// An entity at its centre, whose yaw is `yaw` while the object is not turned.
    fn placed(&self, kind: Kind, yaw: f64) -> Entity {
        let yaw = match (self.angle, &kind) {
            (None, Kind::Marker) => 0.0,
            (turned, _) => yaw - turned.unwrap_or(0.0),
        };
        placed(kind, self.centre, yaw)
    }

    fn door(&self) -> Entity {
        let open = flag(&self.fields, "open").or(flag(&self.fields, "opened"));
        let door = Door {
            width: self.size.max_element() as f32,
            thickness: self.size.min_element() as f32,
            open: open.or(flag(&self.fields, "closed").map(|closed| !closed)).unwrap_or(false),
            ..Door::default()
        };
        self.placed(Kind::Door(door), if self.size.y > self.size.x { 90.0 } else { 0.0 })
    }

    /// What it blocks with. Heights are filled in once they are chosen.
    fn bodies(&self, hint: Option<Hint>) -> Option<Vec<Entity>> {
        let size = self.size.as_vec2();
        let shape = match &self.form {
            Form::Lines(lines) => return Some(lines.iter().map(wall).collect()),
            Form::Place if hint != Some(Hint::Solid) || size.min_element() <= 0.0 => return None,
            Form::Place | Form::Rectangle => Shape::Box { size: Vec3::new(size.x, 1.0, size.y) },
            Form::Circle => Shape::Cylinder { radius: size.x / 2.0, height: 1.0 },
        };
        Some(vec![self.placed(Kind::Prop(shape), 0.0)])
    }
}

/// An entity, as yet unnamed, at a place on the map.
pub(super) fn placed(kind: Kind, at: DVec2, yaw: f64) -> Entity {
    let pose = Pose::new([at.x as f32, 0.0, at.y as f32], angle::wrap(yaw) as f32);
    Entity::new("", kind).with_pose(pose)
}

/// An unnamed wall of no thickness. It stands at the origin, so that ends that meet stay equal.
pub(super) fn wall(line: &Line) -> Entity {
    let points = line.points.iter().map(|point| point.as_vec2()).collect();
    Entity::new(
        "",
        Kind::Wall(Wall { points, thickness: 0.0, closed: line.closed, ..Wall::default() }),
    )
}

/// The kind that a role starts as, when a file gives only its name.
pub(super) fn actor(role: Role) -> Kind {
    match role {
        Role::Turret => Kind::Turret(Turret { turn_rate: 90.0, ..Turret::default() }),
        Role::Guard => Kind::Guard(Figure::default()),
        Role::Player => Kind::Player(Figure::default()),
        Role::Camera => Kind::Camera(Camera::default()),
        Role::Tree => Kind::Tree(PLAIN_TREE.into()),
        _ => Kind::Marker,
    }
}

/// A custom field as a property. Lists and records become their JSON text, and an unset one nothing.
pub(super) fn property(value: &Value) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Property::Integer(whole),
            None => Property::Number(number.as_f64()?),
        },
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(_) | Value::Object(_) => Property::Text(value.to_string()),
    })
}

/// As [`property`], for a field that its tool declares with a type: a float is one even when whole.
pub(super) fn typed_property(declared: &str, value: &Value) -> Option<Property> {
    let float = value.as_f64().filter(|_| declared.eq_ignore_ascii_case("float"));
    float.map(Property::Number).or_else(|| property(value))
}

/// A field by its name in any case.
pub(super) fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a Property> {
    fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

pub(super) fn flag(fields: &Fields, name: &str) -> Option<bool> {
    match field(fields, name)? {
        Property::Bool(flag) => Some(*flag),
        Property::Text(text) => text.parse().ok(),
        Property::Integer(_) | Property::Number(_) => None,
    }
}

/// The facing in a custom field, for objects that their tool cannot turn.
pub(super) fn stated_angle(fields: &Fields) -> Option<f64> {
    ["angle", "rotation"].iter().find_map(|name| match field(fields, name)? {
        Property::Integer(degrees) => Some(*degrees as f64),
        Property::Number(degrees) => Some(*degrees),
        Property::Bool(_) | Property::Text(_) => None,
    })
}
