use glam::Vec2;

/// The mean number of entries to a cell: few enough that most cells fit one pack.
const FILL: f32 = 11.0;
/// Cells shrink while the average entry shares its cell with more than this many.
const CROWDED: usize = 28;

/// How the ground is cut into cells, which repeat in both directions.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    origin: Vec2,
    pub cell_size: f32,
    per_metre: f32,
    pub columns: i32,
    pub rows: i32,
}

impl Layout {
    pub const SINGLE: Self =
        Self { origin: Vec2::ZERO, cell_size: 1e6, per_metre: 1e-6, columns: 1, rows: 1 };

    /// Cells that suit these centres, however they cluster. None is narrower than `finest`.
    pub fn fit(centres: &[Vec2], finest: f32) -> Self {
        if centres.len() <= super::super::LANES {
            return Self::SINGLE;
        }
        let origin = centres.iter().copied().fold(Vec2::MAX, Vec2::min);
        let size = centres.iter().copied().fold(Vec2::MIN, Vec2::max) - origin + 0.01;
        let cells = centres.len() as f32 / FILL;
        let even = (size.element_product() / cells).sqrt().max(size.max_element() / cells);
        let counts = (size / even).floor() + 1.0;
        let mut layout =
            Self { origin, columns: counts.x as i32, rows: counts.y as i32, ..Self::SINGLE }
                .sized(even);
        while layout.cell_size > finest.max(0.01) && layout.crowding(centres) > CROWDED {
            layout = layout.sized(layout.cell_size * 0.7);
        }
        layout
    }

    fn sized(self, cell_size: f32) -> Self {
        Self { cell_size, per_metre: cell_size.recip(), ..self }
    }

    fn crowding(&self, centres: &[Vec2]) -> usize {
        let mut counts = vec![0_usize; self.len()];
        centres.iter().for_each(|&centre| counts[self.cell_of(centre)] += 1);
        counts.iter().map(|count| count * count).sum::<usize>() / centres.len()
    }

    pub fn len(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// Columns and rows count on past the edges; [`wrapped`] brings them back.
    #[inline(always)]
    pub fn column(&self, x: f32) -> i32 {
        ((x - self.origin.x) * self.per_metre).floor() as i32
    }

    #[inline(always)]
    pub fn row(&self, z: f32) -> i32 {
        ((z - self.origin.y) * self.per_metre).floor() as i32
    }

    #[inline(always)]
    pub fn row_start(&self, row: i32) -> f32 {
        self.origin.y + row as f32 * self.cell_size
    }

    #[inline]
    pub fn cell_of(&self, centre: Vec2) -> usize {
        (wrapped(self.row(centre.y), self.rows) * self.columns
            + wrapped(self.column(centre.x), self.columns)) as usize
    }
}

#[inline(always)]
pub fn wrapped(index: i32, count: i32) -> i32 {
    if (0..count).contains(&index) { index } else { index.rem_euclid(count) }
}
