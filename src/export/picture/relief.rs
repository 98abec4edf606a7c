//! Terrain and meshes, shaded by looking straight down at each pixel.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3, vec2};
use rayon::prelude::*;

use super::Picture;
use super::sheet::{Item, Layer};
use crate::geometry::{Segment, Solid};
use crate::overlay::{Image, Ink, Material, Rgba, mix, translucent};
use crate::perception::{Handle, World};

/// The most samples across.
const MOST_COLUMNS: f32 = 1000.0;
/// Metres above and below which nothing lies.
const SKY: f64 = 2e5;

impl Picture {
    pub(super) fn add_relief(&mut self, world: &World) {
        let storey = self.options.storey;
        let mesh_part = |entity: Handle| {
            world.model(entity)?.parts.iter().rfind(|part| matches!(part.solid, Solid::Mesh(_)))
        };
        if !world.entities().any(|entity| mesh_part(entity).is_some()) {
            return;
        }
        let step = (self.plan.size.x / MOST_COLUMNS).max(1.0);
        let [columns, rows] = (self.plan.size / step).ceil().as_uvec2().to_array();
        let sample = |index: u32| {
            let place = self
                .plan
                .ground((vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * step)
                .as_dvec2();
            let from = DVec3::new(place.x, storey.cut_height().map_or(SKY, f64::from), place.y);
            let drop = Segment::new(from, from.with_y(-SKY));
            let (entity, t) = world
                .pick(&drop, |entity| mesh_part(entity).is_some() && !storey.cuts(world, entity))?;
            Some((
                drop.at(t).y as f32,
                Material::of(world.kind(entity)?.role(), world.layer(entity)?, mesh_part(entity)?),
            ))
        };
        let samples: Vec<Option<(f32, Material)>> =
            (0..columns * rows).into_par_iter().map(sample).collect();
        let spacing = step / self.plan.pixels_per_metre;
        let shade = |index: usize| -> Rgba {
            let Some((height, material)) = samples[index] else { return [0; 4] };
            let rise = |other: usize| {
                samples.get(other).copied().flatten().map_or(0.0, |(other, _)| other - height)
            };
            let east =
                if (index + 1).is_multiple_of(columns as usize) { 0.0 } else { rise(index + 1) };
            let normal = Vec3::new(-east, spacing, -rise(index + columns as usize)).normalize();
            let light = normal.dot(Vec3::new(-0.5, 0.7, -0.5)) - 0.7;
            let own = self.palette.ink(Ink::Body(material));
            translucent(
                if light < 0.0 {
                    mix(own, [0; 3], -light * 0.5)
                } else {
                    mix(own, [255; 3], light * 0.35)
                },
                1.0,
            )
        };
        let image = Arc::new(Image {
            width: columns,
            height: rows,
            pixels: (0..samples.len()).map(shade).collect(),
        });
        let size = vec2(columns as f32, rows as f32) * step;
        self.items
            .push((Layer::Floors, Item::Image { corner: Vec2::ZERO, size, image, smooth: true }));
    }
}
