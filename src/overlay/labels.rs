//! Room for labels, and round lengths for scale bars.

use glam::{Vec2, vec2};

/// More labels than this cannot be read anyway.
const MOST: usize = 160;
/// Screen points between a label and its place, which leaves room for a symbol.
const CLEARANCE: f32 = 13.0;

/// Finds room on a screen for one label after another.
#[derive(Debug)]
pub struct LabelPlacer {
    screen: [Vec2; 2],
    taken: Vec<[Vec2; 2]>,
}

impl LabelPlacer {
    pub fn new(min: Vec2, max: Vec2) -> Self {
        Self { screen: [min, max], taken: Vec::new() }
    }

    /// Whether a label for that place has any chance, which is known before its text is measured.
    pub fn has_room_near(&self, place: Vec2) -> bool {
        self.taken.len() < MOST
            && place.cmpge(self.screen[0]).all()
            && place.cmple(self.screen[1]).all()
    }

    /// Keeps labels out of a rectangle.
    pub fn reserve(&mut self, min: Vec2, max: Vec2) {
        self.taken.push([min, max]);
    }

    /// The top left corner for a label of that size: under the place, or else beside or over it.
    pub fn place(&mut self, place: Vec2, size: Vec2) -> Option<Vec2> {
        let reach = size / 2.0 + CLEARANCE;
        let offsets = [
            vec2(0.0, reach.y),
            vec2(reach.x, 0.0),
            vec2(-reach.x, 0.0),
            vec2(0.0, -reach.y - 15.0),
        ];
        let is_free = |&corner: &Vec2| {
            let overlaps = |[min, max]: &[Vec2; 2]| {
                corner.cmplt(*max).all() && (corner + size).cmpgt(*min).all()
            };
            corner.cmpge(self.screen[0]).all()
                && (corner + size).cmple(self.screen[1]).all()
                && !self.taken.iter().any(overlaps)
        };
        let corner = offsets
            .into_iter()
            .map(|offset| (place + offset - size / 2.0).round())
            .find(is_free)?;
        self.reserve(corner, corner + size);
        Some(corner)
    }
}

/// The length for a scale bar: the first of 1, 2, 5, 10, 20 and so on, or their tenths, that is no shorter.
pub fn round_length(least: f32) -> f32 {
    let decade = least.log10().floor() as i32;
    let length = |multiple: f64| (multiple * 10.0_f64.powi(decade)) as f32;
    [1.0, 2.0, 5.0].map(length).into_iter().find(|&length| length >= least).unwrap_or(length(10.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_for_one_place_go_round_it_until_there_is_no_room() {
        let mut placer = LabelPlacer::new(Vec2::ZERO, Vec2::splat(400.0));
        let size = vec2(60.0, 16.0);
        let corners: Vec<Vec2> =
            std::iter::from_fn(|| placer.place(Vec2::splat(200.0), size)).collect();
        assert_eq!(corners.len(), 4);
        for (index, corner) in corners.iter().enumerate() {
            assert!(
                corners[..index].iter().all(|other| (*other - *corner).abs().cmpge(size).any())
            );
        }
    }
}
