//! The places at which a figure can stand.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Stage, Stopped};
use crate::geometry::{Bounds, Segment};
use crate::level::{Figure, Kind, Space};
use crate::perception::{Handle, STEP_HEIGHT, Stance};

/// The radius in metres of a figure that only asks whether a place is inside a body.
pub(super) const THIN: f32 = 0.005;
const MOST_CELLS: usize = 4_000_000;
const MOST_STOREYS: usize = 64;

/// Square cells over the ground, row after row from the least z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grid {
    pub corner: DVec2,
    /// Metres along a side.
    pub cell: f64,
    pub size: IVec2,
}

impl Grid {
    /// Cell edges lie at multiples of their size, so that an edit does not shift them.
    pub fn over(bounds: &Bounds, cell: f64) -> Self {
        if bounds.min.x > bounds.max.x {
            return Self { cell, ..Self::default() };
        }
        let (first, last) = ((bounds.min.xz() / cell).floor(), (bounds.max.xz() / cell).ceil());
        Self { corner: first * cell, cell, size: (last - first).as_ivec2().max(IVec2::ONE) }
    }

    /// With cells of `finest` metres, doubled until there are no more than `most`.
    pub fn fitting(bounds: &Bounds, finest: f64, most: usize) -> Self {
        let mut grid = Self::over(bounds, finest);
        while grid.len() > most.max(4) {
            grid = Self::over(bounds, grid.cell * 2.0);
        }
        grid
    }

    /// With cells of a size that somebody has chosen.
    pub fn chosen(bounds: &Bounds, metres: f32) -> Result<Self, Stopped> {
        Some(Self::over(bounds, metres.into()))
            .filter(|grid| grid.len() <= MOST_CELLS)
            .ok_or(Stopped::TooFine(metres))
    }

    pub fn len(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn place(&self, index: usize) -> IVec2 {
        let width = self.size.x as usize;
        IVec2::new((index % width) as i32, (index / width) as i32)
    }

    pub fn index(&self, place: IVec2) -> Option<usize> {
        (place.cmpge(IVec2::ZERO).all() && place.cmplt(self.size).all())
            .then(|| place.y as usize * self.size.x as usize + place.x as usize)
    }

    pub fn centre(&self, index: usize) -> Vec2 {
        (self.corner + (self.place(index).as_dvec2() + 0.5) * self.cell).as_vec2()
    }

    /// The cell that holds a point, which may lie beyond the grid.
    pub fn place_of(&self, point: Vec2) -> IVec2 {
        ((point.as_dvec2() - self.corner) / self.cell).floor().as_ivec2()
    }

    /// The cells that meet the square round a point.
    pub fn around(&self, point: Vec2, radius: f32) -> impl Iterator<Item = usize> + use<> {
        self.within(point - radius, point + radius)
    }

    /// The cells that meet a rectangle.
    pub fn within(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> + use<> {
        let (first, last) =
            (self.place_of(min).max(IVec2::ZERO), self.place_of(max).min(self.size - 1));
        let width = self.size.x as usize;
        (first.y..=last.y)
            .flat_map(move |z| (first.x..=last.x).map(move |x| z as usize * width + x as usize))
    }
}

/// What each cell of a grid holds: one item for each of its floors.
#[derive(Clone, Debug)]
pub struct Floors<T> {
    pub grid: Grid,
    pub items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Floors<T> {
    pub fn new(grid: Grid, columns: Vec<Vec<T>>) -> Self {
        let (mut items, mut starts) =
            (Vec::with_capacity(columns.iter().map(Vec::len).sum()), vec![0]);
        for column in columns {
            items.extend(column);
            starts.push(items.len());
        }
        Self { grid, items, starts }
    }

    /// The same floors with other items, in the same order.
    pub fn holding<U>(&self, items: Vec<U>) -> Floors<U> {
        Floors { grid: self.grid, items, starts: self.starts.clone() }
    }

    /// The places in `items` of a cell's floors, from the top down.
    pub fn range(&self, cell: usize) -> std::ops::Range<usize> {
        self.starts[cell]..self.starts[cell + 1]
    }

    pub fn column(&self, cell: usize) -> &[T] {
        &self.items[self.range(cell)]
    }
}

/// A place on a floor, outside every body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub feet: Vec3,
    /// Whether it is so near a body that the figure would stick into it.
    pub is_cramped: bool,
}

impl Spot {
    /// The figure that stands for it. Right by a wall that is a thin one, which cannot show through the wall.
    pub fn figure(&self, figure: &Figure) -> Figure {
        if self.is_cramped { figure.thinned() } else { *figure }
    }
}

impl Figure {
    pub(in crate::review) fn thinned(&self) -> Self {
        Self { radius: self.radius.min(THIN), ..*self }
    }
}

impl Stage {
    /// The heights of the floors at a place, from the top down.
    pub fn floors(&self, place: Vec2) -> impl Iterator<Item = Vec3> {
        let at = move |y: f32| Vec3::new(place.x, y, place.y);
        // Nobody fits between two floors that are nearer than this.
        let headroom = self.subject.figure.in_stance(Stance::Crouching).height.max(0.1);
        let highest = match self.world.space() {
            Space::ThreeD if self.has_relief => {
                self.world.floor_below(at(self.extent.max.y.max(0.0) as f32 + 1.0))
            }
            // With nothing at all to stand on, the level is taken to be flat.
            _ => Some(0.0),
        };
        let below = move |&above: &f32| {
            let floor = self.has_relief.then(|| self.world.floor_below(at(above - headroom)))??;
            let is_terrain =
                |entity: Handle| matches!(self.world.kind(entity), Some(Kind::Terrain(_)));
            let upwards = Segment::new(at(floor).as_dvec3(), at(above + 0.01).as_dvec3());
            let is_buried = floor == 0.0 && self.world.pick(&upwards, is_terrain).is_some();
            (!is_buried).then_some(floor)
        };
        std::iter::successors(highest, below).take(MOST_STOREYS).map(at)
    }

    /// The spot that a point stands on, or hangs over.
    pub fn spot_at(&self, point: Vec3, stance: Stance) -> Option<Spot> {
        let spots: Vec<Spot> = self.spots(point.xz(), stance).collect();
        spots.iter().find(|spot| spot.feet.y <= point.y + STEP_HEIGHT).or(spots.last()).copied()
    }

    /// The spots at a place, from the top down. The floor under a viewer counts.
    pub fn spots(&self, place: Vec2, stance: Stance) -> impl Iterator<Item = Spot> {
        let figure = self.subject.figure.in_stance(stance);
        let overlaps = move |feet: Vec3, figure: &Figure| match self
            .world
            .obstacle_between(feet, feet, figure, None)
        {
            Some(viewer) if self.world.eye(viewer).is_some() => {
                self.world.obstacle_between(feet, feet, figure, Some(viewer)).is_some()
            }
            obstacle => obstacle.is_some(),
        };
        self.floors(place).filter_map(move |feet| {
            let is_cramped = overlaps(feet, &figure);
            (!is_cramped || !overlaps(feet, &figure.thinned())).then_some(Spot { feet, is_cramped })
        })
    }
}
