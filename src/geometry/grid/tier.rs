use std::ops::ControlFlow;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3Swizzles};

use super::layout::{Layout, wrapped};
use super::{Entry, Grid, Place, Places};
use crate::geometry::pack::PackedBox;
use crate::geometry::probe::Waists;
use crate::geometry::{LANES, Pack, Probe, Region, lanes_of};

/// Marks the end of a chain. Cell 0 heads one, so it follows none.
const NO_MORE: u32 = 0;
/// How many cells of a chain are tried for a free lane, so that a heap of entries stays cheap to add to.
const CHAIN_PATIENCE: usize = 4;
/// A search this many columns wide is narrowed row by row.
const WIDE_SEARCH: i32 = 3;

#[derive(Clone, Copy)]
pub struct Stored {
    key: u32,
    pub packed: PackedBox,
    waist_height: f32,
    waist_half_width: f32,
}

impl Stored {
    pub fn new(entry: &Entry) -> Self {
        let packed = PackedBox::new(&entry.bounds);
        let slack = packed.half.y - entry.bounds.half().y as f32;
        let (waist_height, waist_half_width) = entry.waist.map_or((f32::MIN, 0.0), |waist| {
            (waist.height as f32 - slack, waist.half_width as f32 + slack)
        });
        Self { key: entry.key, packed, waist_height, waist_half_width }
    }
}

/// Up to sixteen entries that lie near one another.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Cell {
    /// A bit for each lane in use.
    pub used: u32,
    /// The cell that takes the overflow.
    next: u32,
    pub pack: Pack,
    waist_height: [f32; LANES],
    waist_half_width: [f32; LANES],
}

impl Cell {
    const EMPTY: Self = Self {
        pack: Pack::EMPTY,
        waist_height: [0.0; LANES],
        waist_half_width: [0.0; LANES],
        used: 0,
        next: NO_MORE,
    };

    fn stored(&self) -> impl Iterator<Item = Stored> {
        lanes_of(self.used).map(|lane| Stored {
            key: self.pack.keys[lane],
            packed: self.pack.get(lane),
            waist_height: self.waist_height[lane],
            waist_half_width: self.waist_half_width[lane],
        })
    }

    /// A bit for each entry that the probe may meet.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, probe: &impl Probe) -> u32 {
        let waists = Waists {
            height: f32x16::load_array_ref(simd, &self.waist_height),
            half_width: f32x16::load_array_ref(simd, &self.waist_half_width),
        };
        probe.test_waisted(&self.pack.load(simd), &waists) & self.used
    }
}

/// The entries of one range of sizes.
#[derive(Clone, Debug)]
pub struct Tier {
    class: u8,
    index: u8,
    layout: Layout,
    /// One for each cell of the layout, then the overflow.
    cells: Vec<Cell>,
    len: usize,
    /// The corners of the rectangle that holds every centre.
    min: Vec2,
    max: Vec2,
    /// The largest half-width, and the largest half-diagonal.
    reach: f32,
    radius: f32,
    /// The number of cells at which the layout has been outgrown.
    cell_budget: usize,
}

impl Tier {
    pub fn new(class: u8, index: u8) -> Self {
        Self {
            class,
            index,
            layout: Layout::SINGLE,
            cells: vec![Cell::EMPTY],
            len: 0,
            min: Vec2::MAX,
            max: Vec2::MIN,
            reach: 0.0,
            radius: 0.0,
            cell_budget: 2,
        }
    }

    pub fn class(&self) -> u8 {
        self.class
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn largest_radius(&self) -> f32 {
        self.radius
    }

    pub fn insert(&mut self, stored: Stored, places: &mut Places) {
        self.place(stored, places);
        if self.cells.len() >= self.cell_budget {
            self.rebuild(places);
        }
    }

    pub fn remove(&mut self, place: Place) -> PackedBox {
        let cell = &mut self.cells[place.cell as usize];
        cell.used &= !(1 << place.lane);
        self.len -= 1;
        cell.pack.get(place.lane.into())
    }

    pub fn rebuild(&mut self, places: &mut Places) {
        let entries: Vec<Stored> = self.cells.iter().flat_map(Cell::stored).collect();
        let centres: Vec<Vec2> = entries.iter().map(|stored| stored.packed.centre.xz()).collect();
        let layout = Layout::fit(&centres, self.reach / 2.0);
        *self = Self { layout, ..Self::new(self.class, self.index) };
        self.cells.resize(layout.len(), Cell::EMPTY);
        entries.into_iter().for_each(|stored| self.place(stored, places));
        // The room for overflow is taken now, so that moves allocate nothing.
        self.cell_budget = self.cells.len() * 4 / 3 + 8;
        self.cells.shrink_to(self.cell_budget);
        self.cells.reserve_exact(self.cell_budget - self.cells.len());
    }

    fn place(&mut self, stored: Stored, places: &mut Places) {
        let PackedBox { centre, half } = stored.packed;
        let index = self.cell_with_room(self.layout.cell_of(centre.xz()));
        let cell = &mut self.cells[index];
        let lane = cell.used.trailing_ones() as usize;
        cell.used |= 1 << lane;
        cell.pack.set(lane, stored.key, stored.packed);
        cell.waist_height[lane] = stored.waist_height;
        cell.waist_half_width[lane] = stored.waist_half_width;
        *places.of(stored.key) = Place { tier: self.index, lane: lane as u8, cell: index as u32 };
        self.len += 1;
        (self.min, self.max) = (self.min.min(centre.xz()), self.max.max(centre.xz()));
        self.reach = self.reach.max(half.x).max(half.z);
        self.radius = self.radius.max(half.length());
    }

    fn cell_with_room(&mut self, head: usize) -> usize {
        let next = |&index: &usize| {
            Some(self.cells[index].next).filter(|&next| next != NO_MORE).map(|next| next as usize)
        };
        let has_room = |&index: &usize| (self.cells[index].used.trailing_ones() as usize) < LANES;
        if let Some(index) =
            std::iter::successors(Some(head), next).take(CHAIN_PATIENCE).find(has_room)
        {
            return index;
        }
        let index = self.cells.len();
        let next = std::mem::replace(&mut self.cells[head].next, index as u32);
        self.cells.push(Cell { next, ..Cell::EMPTY });
        index
    }

    #[inline(always)]
    pub fn each_cell<S: Simd, B>(
        &self,
        simd: S,
        region: &impl Region,
        visit: &mut impl FnMut(&Cell) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (layout, [min, max]) = (&self.layout, region.extent());
        let (min, max) = ((min - self.reach).max(self.min), (max + self.reach).min(self.max));
        if !min.cmple(max).all() {
            return ControlFlow::Continue(());
        }
        let [first_row, last_row, first_column, last_column] = if layout.len() == 1 {
            [0; 4]
        } else {
            [layout.row(min.y), layout.row(max.y), layout.column(min.x), layout.column(max.x)]
        };
        // Once rows repeat, a row of cells stands for several strips of ground.
        let narrows =
            last_row - first_row < layout.rows && last_column - first_column >= WIDE_SEARCH;
        for row in first_row..last_row.min(first_row + layout.rows - 1) + 1 {
            let (mut first, mut last) = (first_column, last_column);
            if narrows {
                let (start, reach) =
                    (layout.row_start(row), self.reach + Grid::slack(min.y.abs() + max.y.abs()));
                if let Some([low, high]) =
                    region.span_between(simd, start - reach, start + layout.cell_size + reach)
                {
                    first = layout.column((low - reach).clamp(min.x, max.x));
                    last = layout.column((high + reach).clamp(min.x, max.x));
                }
            }
            let row_start = wrapped(row, layout.rows) * layout.columns;
            for column in first..last.min(first + layout.columns - 1) + 1 {
                let mut cell = &self.cells[(row_start + wrapped(column, layout.columns)) as usize];
                loop {
                    visit(cell)?;
                    if cell.next == NO_MORE {
                        break;
                    }
                    cell = &self.cells[cell.next as usize];
                }
            }
        }
        ControlFlow::Continue(())
    }
}
