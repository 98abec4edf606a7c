//! Object layers.

use glam::{DAffine2, DVec2};

use super::document::{Alignment, Object, Orientation, fields};
use super::library::Tile;
use super::{Context, Reader};
use crate::import::object::{self, Form, stated_angle};
use crate::import::outline::{Line, rectangle, rounded, turn};
use crate::level::assets::AssetError;

impl Reader<'_> {
    pub(super) fn add_object(
        &mut self,
        instance: &Object,
        layer: &Context,
    ) -> Result<(), AssetError> {
        let (object, tile) = self.library.instance(instance, &self.folder)?;
        if object.text.is_some() {
            self.source.skipped.add("text object", 1);
            return Ok(());
        }
        let per_cell = self.grid.pixels_per_cell;
        let frame = DAffine2::from_translation(layer.offset)
            * DAffine2::from_scale(DVec2::splat(per_cell.recip()))
            * object.frame();
        let size = object.size();
        let mut taken = object::Object {
            name: object.name().to_owned(),
            class: object.class().to_owned(),
            noun: object.noun(),
            id: object.id.to_string(),
            fields: fields(&object.properties),
            centre: frame.transform_point2(size / 2.0),
            size: size.abs() / per_cell,
            angle: Some(object.rotation.unwrap_or(0.0)),
            form: Form::Place,
        };
        match (tile, object.line()) {
            (Some(tile), _) => self.take_tile(&mut taken, &object, &tile, frame.translation, layer),
            (None, None) => {
                taken.angle = stated_angle(&taken.fields).or(taken.angle.filter(|it| *it != 0.0));
            }
            (None, Some(line)) if object.polygon.is_some() => {
                let corners = line.points.iter();
                let (low, high) = corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), it| {
                    (low.min(*it), high.max(*it))
                });
                taken.centre = frame.transform_point2(low.midpoint(high));
                taken.size = (high - low) / per_cell;
                taken.form = Form::Lines(vec![line.transformed(frame)]);
            }
            (None, Some(line)) => {
                taken.form = match (object.ellipse || object.capsule, size.x == size.y) {
                    _ if !line.closed || object.polyline.is_some() => {
                        Form::Lines(vec![line.transformed(frame)])
                    }
                    (true, false) => Form::Lines(vec![line.transformed(frame)]),
                    (true, true) => Form::Circle,
                    (false, _) => Form::Rectangle,
                };
            }
        }
        self.source.add_object(&layer.name, layer.hint, taken)
    }

    /// A tile object inherits its tile's class and fields, and blocks with its collision shapes.
    fn take_tile(
        &mut self,
        taken: &mut object::Object,
        object: &Object,
        tile: &Tile,
        anchor: DVec2,
        layer: &Context,
    ) {
        let size = if object.size() == DVec2::ZERO { tile.size() } else { object.size() };
        let is_isometric = self.grid.orientation == Orientation::Isometric;
        let (x, y) = match tile.tileset.sheet.objectalignment {
            Alignment::TopLeft => (0.0, 0.0),
            Alignment::Top => (0.5, 0.0),
            Alignment::TopRight => (1.0, 0.0),
            Alignment::Left => (0.0, 0.5),
            Alignment::Center => (0.5, 0.5),
            Alignment::Right => (1.0, 0.5),
            Alignment::Unspecified if is_isometric => (0.5, 1.0),
            Alignment::BottomLeft | Alignment::Unspecified => (0.0, 1.0),
            Alignment::Bottom => (0.5, 1.0),
            Alignment::BottomRight => (1.0, 1.0),
        };
        let placed = DAffine2 { translation: anchor, ..self.grid.from_screen }
            * turn(object.rotation.unwrap_or(0.0))
            * DAffine2::from_translation(DVec2::new(-x, 1.0 - y) * size)
            * tile.drawn_at(size, &self.grid);
        // An isometric sprite stands upright on its anchor.
        taken.centre =
            if is_isometric { anchor } else { placed.transform_point2(tile.size() / 2.0) };
        taken.size = size.abs() / self.grid.tile.x;
        if layer.opacity > 0.0
            && object.visible != Some(false)
            && let Some(stamp) = tile.stamp(&mut self.source.picture, placed, layer.opacity)
        {
            self.source.picture.stamp(stamp);
        }
        let Some(description) = tile.description() else { return };
        if taken.class.is_empty() {
            taken.class.clone_from(&description.class);
        }
        for (key, value) in &description.fields {
            taken.fields.entry(key.clone()).or_insert_with(|| value.clone());
        }
        if !description.shapes.is_empty() {
            taken.form =
                Form::Lines(description.shapes.iter().map(|it| it.transformed(placed)).collect());
        }
    }
}

impl Object {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn class(&self) -> &str {
        let stated = [&self.kind, &self.class].into_iter().flatten();
        stated.map(String::as_str).find(|class| !class.is_empty()).unwrap_or_default()
    }

    /// This instance, with what it leaves out taken from its template.
    pub fn over(&self, template: &Self) -> Self {
        let shaped = if self.noun() == "rectangle" || self.gid.is_some() { template } else { self };
        Self {
            id: self.id,
            x: self.x,
            y: self.y,
            name: self.name.clone().or(template.name.clone()),
            kind: [self.class(), template.class()]
                .into_iter()
                .find(|it| !it.is_empty())
                .map(str::to_owned),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            visible: self.visible.or(template.visible),
            gid: self.gid.or(template.gid),
            properties: [&template.properties[..], &self.properties].concat(),
            ..shaped.clone()
        }
    }

    /// From its own pixels to its layer's. It turns about its (x, y), and not about its centre.
    pub fn frame(&self) -> DAffine2 {
        DAffine2::from_translation(DVec2::new(self.x, self.y)) * turn(self.rotation.unwrap_or(0.0))
    }

    /// Its outline in its own pixels, unless it has none.
    pub fn line(&self) -> Option<Line> {
        let size = self.size();
        let vectors = |points: &Vec<crate::import::uvtt::Point>| {
            points.iter().map(|it| it.vector()).collect()
        };
        match (&self.polygon, &self.polyline) {
            _ if self.point || self.text.is_some() || self.gid.is_some() => None,
            (Some(points), _) => Line::around(vectors(points)),
            (_, Some(points)) => Line::new(vectors(points)),
            _ if size.x * size.y == 0.0 => Line::new(vec![DVec2::ZERO, size]),
            _ if self.ellipse => Line::around(rounded(size, size / 2.0)),
            _ if self.capsule => {
                Line::around(rounded(size, DVec2::splat(size.min_element() / 2.0)))
            }
            _ => Line::around(rectangle(DVec2::ZERO, size)),
        }
    }

    fn size(&self) -> DVec2 {
        if self.point || self.polygon.is_some() || self.polyline.is_some() {
            return DVec2::ZERO;
        }
        DVec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    fn noun(&self) -> &'static str {
        let shapes = [
            (self.gid.is_some(), "tile"),
            (self.point, "point"),
            (self.ellipse, "ellipse"),
            (self.capsule, "capsule"),
            (self.polygon.is_some(), "polygon"),
            (self.polyline.is_some(), "polyline"),
            (self.text.is_some(), "text"),
        ];
        shapes.into_iter().find(|(is, _)| *is).map_or("rectangle", |(_, noun)| noun)
    }
}
