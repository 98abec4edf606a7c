//! Walls of no thickness, triangulated so that a level cone need not look at those it cannot see.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::index::Piece;
use super::{Handle, Layer, Slot};
use crate::geometry::{Dimension, Solid, Triangulation};

/// With fewer segments it is as quick to try them all; with more, building takes too long.
const WORTHWHILE: std::ops::RangeInclusive<usize> = 24..=400_000;

/// Segments of one wall that reach between the same heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    pub owner: Handle,
    pub layer: Layer,
    bottom: f64,
    top: f64,
}

impl Sheet {
    #[inline]
    pub fn reaches(&self, height: f64) -> bool {
        self.bottom <= height && height <= self.top
    }
}

#[derive(Clone, Debug)]
pub struct Sheets {
    pub triangulation: Arc<Triangulation>,
    /// By tag, in order of their owners.
    pub sheets: Vec<Sheet>,
}

/// A point of the ground as the triangulation has it, where angles turn left as seen from above.
#[inline]
pub fn from_above(point: DVec3) -> DVec2 {
    DVec2::new(point.x, -point.z)
}

impl Sheets {
    /// Also returns the numbers of the pieces that it holds. They must be in order of their owners.
    pub(super) fn new(
        pieces: &[Piece],
        slots: &[Slot],
        dimension: Dimension,
    ) -> Option<(Self, Vec<u32>)> {
        let (mut sheets, mut segments, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for (piece, number) in pieces.iter().zip(0..) {
            let slot = &slots[piece.owner.index()];
            let (part, placement) =
                (&slot.model().parts[piece.part as usize], slot.placement(dimension));
            let Solid::Block(block) = &part.solid else { continue };
            let Some(ends) =
                block.sheet().filter(|_| part.counts_in(dimension) && placement.is_upright())
            else {
                continue;
            };
            let (bottom, top) = match dimension {
                Dimension::Footprint => (f64::MIN, f64::MAX),
                Dimension::Whole => {
                    let bounds = placement.bounds(&part.solid).grown(1e-6);
                    (bounds.min.y, bounds.max.y)
                }
            };
            let sheet = Sheet { owner: slot.handle, layer: slot.layer, bottom, top };
            if sheets.last() != Some(&sheet) {
                sheets.push(sheet);
            }
            let ends =
                ends.map(|end| from_above(placement.to_world(DVec3::new(end.x, 0.0, end.y))));
            segments.push((ends, sheets.len() as u32 - 1));
            numbers.push(number);
        }
        if !WORTHWHILE.contains(&segments.len()) {
            return None;
        }
        let (triangulation, held) = Triangulation::new(&segments)?;
        let held =
            numbers.into_iter().zip(held).filter_map(|(number, held)| held.then_some(number));
        Some((Self { triangulation: Arc::new(triangulation), sheets }, held.collect()))
    }

    /// Lets sight pass through a wall's edges from now on. The triangulation itself never changes.
    pub(super) fn forget(&mut self, owner: Handle) {
        let first = self.sheets.partition_point(|sheet| sheet.owner < owner);
        for sheet in self.sheets[first..].iter_mut().take_while(|sheet| sheet.owner == owner) {
            (sheet.bottom, sheet.top) = (f64::MAX, f64::MIN);
        }
    }
}
