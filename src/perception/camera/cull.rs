use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, mask32x16, u32x16};
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::View;
use crate::geometry::{Dimension, Frame, Frustum, Grid, LANES, lanes_of, simd_level};
use crate::level::Cull;
use crate::perception::Handle;
use crate::perception::world::Slot;

/// The entities that a camera draws, each with its level of detail, in no fixed order.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// Both run on past `len`, so that a whole pack can be written at once.
    keys: Vec<u32>,
    details: Vec<u32>,
    len: usize,
}

impl DrawList {
    /// How many entities are drawn.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether nothing is drawn.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each entity with its level of detail: how many of the lens's `lod` distances it is beyond.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Handle, u32)> {
        self.keys[..self.len]
            .iter()
            .zip(&self.details)
            .map(|(&key, &detail)| (Handle::from_key(key), detail))
    }

    #[inline(always)]
    fn room(&mut self) -> (&mut [u32], &mut [u32]) {
        let place = self.len..self.len + LANES;
        if self.keys.len() < place.end {
            self.keys.resize(place.end * 2, 0);
            self.details.resize(place.end * 2, 0);
        }
        (&mut self.keys[place.clone()], &mut self.details[place])
    }

    fn push(&mut self, entity: Handle, detail: u32) {
        let (keys, details) = self.room();
        (keys[0], details[0]) = (entity.key(), detail);
        self.len += 1;
    }
}

/// A view's culling rule, made ready for many entities.
struct Rule<'a> {
    method: Cull,
    frame: Frame,
    frustum: Frustum,
    half_width: f64,
    margin: f64,
    lod: &'a [f32],
}

impl Rule<'_> {
    fn draws(&self, slot: &Slot) -> bool {
        let body = slot.body(Dimension::Whole);
        !body.parts.is_empty()
            && match self.method {
                Cull::Boxes => self.frustum.meets_box(&body.bounds().grown(self.margin)),
                Cull::Spheres => self.frustum.meets_sphere(body.centre, body.radius + self.margin),
                Cull::Angle => {
                    let offset = self.frame.resolve(body.placement.origin - self.frame.origin);
                    offset.yz().length() <= offset.x * self.half_width * (1.0 + 1e-9)
                }
            }
    }

    fn detail(&self, centre: DVec3) -> u32 {
        let squared = (centre.as_vec3() - self.frame.origin.as_vec3()).length_squared();
        self.lod.iter().filter(|&&distance| squared >= distance * distance).count() as u32
    }

    fn consider(&self, slot: &Slot, list: &mut DrawList) {
        if self.draws(slot) {
            list.push(slot.handle, self.detail(slot.bounds().centre()));
        }
    }

    /// How far outside the frustum an indexed box can be and still be drawn.
    fn slack(&self, grid: &Grid) -> f64 {
        // A box grows by its margin along each axis, and a bounding sphere can stand well out of its box.
        let bulge =
            if self.method == Cull::Spheres { 3.0 * f64::from(grid.largest_radius()) } else { 0.0 };
        self.margin * 3.0_f64.sqrt() + bulge
    }

    /// Takes whole packs at once, and asks the exact rule only about boxes at the very edge.
    #[inline(always)]
    fn cull_compact<S: Simd>(&self, simd: S, grid: &Grid, slots: &[Slot], list: &mut DrawList) {
        let probe = self.frustum.probe(self.slack(grid), grid.largest_radius());
        let edge_axes = self.frustum.edge_axes(simd, &probe);
        let camera: Vec3 = self.frame.origin.as_vec3();
        let _: ControlFlow<()> = grid.each_cell(
            simd,
            &probe,
            #[inline(always)]
            |cell| {
                let (boxes, by_boxes) = (cell.pack.load(simd), self.method == Cull::Boxes);
                let sorted = probe.sort(&boxes);
                let mut drawn = cell.used & if by_boxes { sorted.meeting } else { sorted.inside };
                for lane in lanes_of(cell.used & sorted.near & !drawn) {
                    let by_edges = by_boxes && sorted.reaching & 1 << lane != 0;
                    let exactly =
                        || self.draws(&slots[Handle::from_key(cell.pack.keys[lane]).index()]);
                    let meets = if by_edges { edge_axes.meet(cell.pack.get(lane)) } else { None };
                    drawn |= u32::from(meets.unwrap_or_else(exactly)) << lane;
                }
                let [x, y, z]: [f32x16<S>; 3] = boxes.relative_to(camera).centre;
                let (squared, mut detail) = (x * x + y * y + z * z, u32x16::splat(simd, 0));
                for distance in self.lod {
                    detail = squared.simd_ge(distance * distance).select(detail + 1, detail);
                }
                let (keys, details) = list.room();
                cell.pack.write_keys(simd, drawn, keys);
                detail.compress(mask32x16::from_bitmask(simd, drawn.into())).store_slice(details);
                list.len += drawn.count_ones() as usize;
                ControlFlow::Continue(())
            },
        );
    }
}

impl View<'_> {
    /// Whether it draws the entity.
    pub fn draws(&self, entity: Handle) -> bool {
        self.world.slot(entity).is_some_and(|slot| self.rule().draws(slot))
    }

    /// Everything that it draws.
    pub fn cull(&self) -> DrawList {
        let mut list = DrawList::default();
        self.cull_into(&mut list);
        list
    }

    /// Like [`cull`](Self::cull), reusing the memory of an earlier list.
    pub fn cull_into(&self, list: &mut DrawList) {
        let (rule, slots, index) = (self.rule(), &self.world.slots, &self.world.index);
        list.len = 0;
        if rule.method == Cull::Angle {
            // It reaches any distance, so no index helps.
            return slots
                .iter()
                .filter(|slot| slot.alive)
                .for_each(|slot| rule.consider(slot, list));
        }
        dispatch!(simd_level(), simd => rule.cull_compact(simd, &index.compact, slots, list));
        let probe = rule.frustum.probe(rule.slack(&index.spread), index.spread.largest_radius());
        let _: ControlFlow<()> = index.spread.search(&probe, |key| {
            rule.consider(&slots[Handle::from_key(key).index()], list);
            ControlFlow::Continue(())
        });
    }

    /// The chunks of a terrain that it draws. They are 32 cells square, and count along X, then Z.
    pub fn drawn_chunks(&self, terrain: Handle) -> impl Iterator<Item = u32> {
        let rule = self.rule();
        self.world
            .body(terrain)
            .into_iter()
            .flat_map(|body| body.parts.iter().map(move |part| (body.placement, part)))
            .filter_map(move |(placement, part)| {
                part.segment.filter(|_| {
                    rule.frustum.meets_box(&placement.bounds(&part.solid).grown(rule.margin))
                })
            })
    }

    fn rule(&self) -> Rule<'_> {
        let pose = self.pose();
        let frame = Frame::new(pose.at.as_dvec3(), &pose.rotation());
        Rule {
            method: self.cull,
            frustum: Frustum::new(&frame, &self.projection.volume()),
            frame,
            half_width: if self.cull == Cull::Angle { self.projection.spread().x } else { 0.0 },
            margin: self.lens().margin.into(),
            lod: &self.lens().lod,
        }
    }
}
