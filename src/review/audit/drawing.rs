use super::{CameraAudit, Fault, Place};
use crate::overlay::{Drawing, Fill, Ink, Palette, Storey, Swatch, heat, translucent};
use crate::review::study::{OPACITY, ramp};

/// What a map of an audit shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Map {
    /// The gravest fault at each place.
    #[default]
    Faults,
    Only(Fault),
    /// How many things are drawn.
    Drawn,
}

impl Fault {
    pub fn ink(self) -> Ink {
        match self {
            Self::Hidden => Ink::Seen,
            Self::OffScreen => Ink::Muted,
            Self::CameraInside => Ink::Camera,
            Self::Flicker => Ink::Accent,
            Self::ShotFromOffScreen => Ink::Warning,
        }
    }
}

impl CameraAudit {
    pub fn drawing(&self, map: Map, storey: Storey) -> Drawing {
        let mut drawing = Drawing::default();
        if map == Map::Drawn {
            let counts = || self.places.items.iter().map(|place| place.drawn);
            let (least, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
            let warmth =
                |place: &Place| (place.drawn - least) as f32 / (most - least).max(1) as f32;
            drawing.raster(
                self.places.raster(storey, |place| Some(translucent(heat(warmth(place)), OPACITY))),
            );
            drawing.explain(format!("Things drawn, {least} to {most}"), ramp());
            return drawing;
        }
        let faults = || {
            Fault::ALL
                .into_iter()
                .filter(move |&fault| map == Map::Faults || map == Map::Only(fault))
        };
        let colour = |fault: Fault| Palette::DARK.ink(fault.ink());
        drawing.raster(self.places.raster(storey, |place| {
            faults()
                .find(|&fault| place.has(fault))
                .map(|fault| translucent(colour(fault), OPACITY))
        }));
        for fault in faults().filter(|&fault| self.area_with(fault) > 0.0) {
            drawing
                .explain(fault.title(), Swatch::Fill(Fill::new(Ink::Rgb(colour(fault)), OPACITY)));
        }
        drawing
    }
}
