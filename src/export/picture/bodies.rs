//! The footprints of bodies.

use foldhash::HashMap;
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::Picture;
use super::sheet::{Item, Layer, Pen, closed};
use crate::geometry::{Dimension, Placement, Solid, angle, polygon};
use crate::overlay::{Ink, Material, Overlay, Pattern, Shot, mix, translucent};
use crate::perception::model::Part;
use crate::perception::{Handle, Occluder, World};

/// How a camera's answers change the look of a part.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    material: Material,
    ink: Ink,
    culled: bool,
    opacity: f32,
}

impl Picture {
    pub(super) fn add_bodies(&mut self, world: &World, shot: Option<&Shot>) {
        let (switches, storey) = (self.options.switches, self.options.storey);
        let details: HashMap<Handle, u32> =
            shot.iter().flat_map(|shot| shot.drawn.iter()).collect();
        let fades: HashMap<Occluder, f32> = shot
            .filter(|_| switches.has(Overlay::Occluders))
            .iter()
            .flat_map(|shot| shot.fades())
            .collect();
        let mut shown = Vec::new();
        world.entities_near(&self.plan.region(), Dimension::Footprint, |entity| {
            let top = world
                .body(entity)
                .filter(|_| !storey.cuts(world, entity))
                .map(|body| body.bounds().max.y);
            shown.extend(top.map(|top| (top, entity)));
        });
        shown.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (_, entity) in shown {
            let (Some(body), Some(kind), Some(layer)) =
                (world.body(entity), world.kind(entity), world.layer(entity))
            else {
                continue;
            };
            let look = |part: &Part| {
                let (material, detail) =
                    (Material::of(kind.role(), layer, part), details.get(&entity));
                let fade = [part.segment, None]
                    .into_iter()
                    .find_map(|segment| fades.get(&Occluder { entity, segment }));
                Look {
                    material,
                    ink: detail
                        .filter(|_| switches.has(Overlay::Detail))
                        .map_or(Ink::Body(material), |&level| Ink::Detail(level)),
                    culled: shot.is_some() && detail.is_none() && switches.has(Overlay::Culled),
                    opacity: fade.copied().unwrap_or(1.0),
                }
            };
            for parts in body.parts.chunk_by(|a, b| look(a) == look(b)) {
                self.add_parts(parts, &body.placement, look(&parts[0]));
            }
        }
    }

    fn add_parts(&mut self, parts: &[Part], placement: &Placement, look: Look) {
        let (layer, solidity) = match look.material {
            Material::Lintel => return,
            Material::Floor | Material::Ramp => (Layer::Floors, 1.0),
            Material::Crown if look.culled => (Layer::Crowns, 0.0),
            Material::Crown => (Layer::Crowns, 0.34),
            Material::Sill | Material::Glass => (Layer::Bodies, 0.55),
            _ => (Layer::Bodies, 1.0),
        };
        // A floor covers what stands on the storeys below it.
        let top = parts
            .iter()
            .map(|part| placement.bounds(&part.solid).max.y as f32)
            .fold(f32::MIN, f32::max);
        let layer = if top <= self.options.storey.floor { Layer::Floors } else { layer };
        let own = self.palette.ink(look.ink);
        let is_greyed = look.culled && !matches!(look.material, Material::Floor | Material::Ramp);
        let own = if is_greyed { mix(own, self.palette.culled, 0.8) } else { own };
        // Low cover is fainter than what stands tall.
        let lowness = 0.5 - 0.5 * ((top - self.options.storey.floor) / 2.4).clamp(0.0, 1.0);
        let own = if matches!(look.material, Material::Wall | Material::Prop) {
            mix(own, self.palette.ground, lowness)
        } else {
            own
        };
        let colour = translucent(own, solidity * look.opacity);
        let rim =
            translucent(own, look.opacity * if layer == Layer::Crowns { 0.7 } else { solidity });
        if let [
            Part {
                solid:
                    Solid::Capsule { radius, .. }
                    | Solid::Cylinder { radius, .. }
                    | Solid::Cone { radius, .. },
                ..
            },
        ] = parts
            && placement.is_upright()
        {
            let (centre, radius) = (
                self.plan.pixel(placement.origin.as_vec3()),
                (radius * placement.scale) as f32 * self.plan.pixels_per_metre,
            );
            return self.items.push((layer, Item::Disc { centre, radius, colour, rim }));
        }
        let rings: Vec<Vec<Vec2>> =
            parts.iter().filter_map(|part| self.footprint(&part.solid, placement)).collect();
        // The rim keeps a wall of no thickness in sight.
        self.items.push((
            layer,
            Item::Lines {
                lines: rings.iter().cloned().map(closed).collect(),
                pen: Pen::solid(rim, 1.5),
            },
        ));
        let hatch = [colour, translucent(mix(own, self.palette.ground, 0.5), look.opacity)];
        let item = if is_greyed {
            Item::Patterned { rings, pattern: Pattern::Crossed, colours: hatch }
        } else {
            Item::Polygons { rings, colour }
        };
        self.items.push((layer, item));
    }

    /// `None` for a mesh, which the relief shows.
    fn footprint(&self, solid: &Solid, placement: &Placement) -> Option<Vec<Vec2>> {
        let around = |step: u32| {
            let (sin, cos) = angle::sin_cos(f64::from(step) * 7.5);
            placement.support(solid, DVec3::new(cos, 0.0, sin)).xz()
        };
        let mut points: Vec<DVec2> = match solid {
            Solid::Mesh(_) => return None,
            Solid::Block(block) => {
                block.corners().map(|corner| placement.to_world(corner).xz()).into()
            }
            _ => (0..48).map(around).collect(),
        };
        polygon::convex_hull(&mut points);
        Some(
            points
                .iter()
                .map(|point| (point.as_vec2() - self.plan.corner) * self.plan.pixels_per_metre)
                .collect(),
        )
    }
}
