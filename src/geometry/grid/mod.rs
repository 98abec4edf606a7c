//! A spatial index for things that spread over the ground and may move.
//!
//! Each entry sits in the one cell that holds its centre, so a move costs the same in any level.
//! Cells wrap round at the edges, so entries may go anywhere. Entries of very different sizes are
//! kept in separate tiers, so that a few large ones do not widen every search.

mod layout;
mod tier;

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};

use super::pack::PackedBox;
use super::{Bounds, LANES, Probe, Region, simd_level};
use tier::{Cell, Stored, Tier};

/// The largest half-width in metres of each tier but the last.
const TIER_LIMITS: [f32; 3] = [5.0, 40.0, 320.0];

/// Something to index.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// What searches report. The bits that tell entries apart must be unique, and should be small.
    pub key: u32,
    pub bounds: Bounds,
    pub waist: Option<Waist>,
}

/// Below `height`, an entry is within `half_width` of its centre in x and z: a trunk under a crown.
#[derive(Clone, Copy, Debug)]
pub struct Waist {
    pub height: f64,
    pub half_width: f64,
}

#[derive(Clone, Debug)]
pub struct Grid {
    tiers: Vec<Tier>,
    places: Places,
}

/// Where each entry is.
#[derive(Clone, Debug)]
struct Places {
    identity: u32,
    list: Vec<Place>,
}

impl Places {
    fn of(&mut self, key: u32) -> &mut Place {
        let index = (key & self.identity) as usize;
        if self.list.len() <= index {
            self.list.resize(index + 1, Place::default());
        }
        &mut self.list[index]
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    tier: u8,
    lane: u8,
    cell: u32,
}

impl Grid {
    /// `identity` has the bits of a key that tell entries apart.
    pub fn new(identity: u32) -> Self {
        Self { tiers: Vec::new(), places: Places { identity, list: Vec::new() } }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiers.iter().all(Tier::is_empty)
    }

    pub fn insert(&mut self, entry: Entry) {
        let stored = Stored::new(&entry);
        let width = stored.packed.half.x.max(stored.packed.half.z);
        let class = TIER_LIMITS.iter().filter(|&&limit| width > limit).count() as u8;
        let index = self.tiers.iter().position(|tier| tier.class() == class).unwrap_or_else(|| {
            self.tiers.push(Tier::new(class, self.tiers.len() as u8));
            self.tiers.len() - 1
        });
        self.tiers[index].insert(stored, &mut self.places);
    }

    /// Returns a box round the entry, which must be there.
    pub fn remove(&mut self, key: u32) -> Bounds {
        let place = *self.places.of(key);
        self.tiers[usize::from(place.tier)].remove(place).bounds()
    }

    /// Fits the cells to the entries as they are now. Searches are right without it, and quicker with it.
    pub fn tidy(&mut self) {
        self.tiers.iter_mut().for_each(|tier| tier.rebuild(&mut self.places));
        self.places.list.shrink_to_fit();
    }

    /// The largest distance from an entry's centre to a corner of its box.
    pub fn largest_radius(&self) -> f32 {
        self.tiers.iter().map(Tier::largest_radius).fold(0.0, f32::max)
    }

    /// Visits, once each, the keys of the entries that the probe may meet.
    #[inline]
    pub fn search<B>(
        &self,
        probe: &impl Probe,
        mut visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.is_empty() {
            return ControlFlow::Continue(());
        }
        dispatch!(simd_level(), simd => {
            // Keys are gathered with no branch for each cell, since those would be guessed wrong half the time.
            let (mut found, mut count) = ([0; 2 * LANES], 0);
            self.each_cell(simd, probe, #[inline(always)] |cell| {
                let met = cell.test(simd, probe);
                cell.pack.write_keys(simd, met, &mut found[count..][..LANES]);
                count += met.count_ones() as usize;
                if count > LANES {
                    found[..std::mem::take(&mut count)].iter().try_for_each(|&key| visit(key))?;
                }
                ControlFlow::Continue(())
            })?;
            for &key in &found[..count] {
                visit(key)?;
            }
            ControlFlow::Continue(())
        })
    }

    /// Visits, once each, the cells whose entries may reach into the region.
    #[inline(always)]
    pub fn each_cell<S: Simd, B>(
        &self,
        simd: S,
        region: &impl Region,
        mut visit: impl FnMut(&Cell) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for tier in &self.tiers {
            tier.each_cell(simd, region, &mut visit)?;
        }
        ControlFlow::Continue(())
    }

    /// The most by which an index grows a box whose coordinates reach that size.
    pub fn slack(magnitude: f32) -> f32 {
        PackedBox::slack(magnitude)
    }
}
