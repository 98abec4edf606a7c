use super::Invalid;
use super::rules::{Checked, Rule, Within, each_entry, fields, require};
use crate::level::{ConeStyle, Lens, Occluders, Perception, Response, Sight};

impl Perception {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        each_entry(&self.sights, Sight::validate).field("sights")?;
        each_entry(&self.lenses, Lens::validate).field("lenses")
    }
}

impl Sight {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        fields!(self =>
            fov: FULL_TURN, fov_vertical: HALF_TURN, range: NOT_NEGATIVE, eye: COORDINATE,
            offset: COORDINATE, min_exposure: SHARE, close: NOT_NEGATIVE, keep_range: NOT_NEGATIVE,
            aim_assist: HALF_TURN,
        )?;
        if let Some(zone) = self.peripheral {
            fields!(zone => fov: FULL_TURN, range: NOT_NEGATIVE, strength: SHARE)
                .field("peripheral")?;
        }
        fields!(self.awareness => fill: SECONDS, drain: SECONDS).field("awareness")?;
        cone_style(self.cone).field("cone")
    }
}

fn cone_style(style: ConeStyle) -> Checked {
    if let Some(cap) = style.max_triangles {
        require(cap >= 3, cap, "at least 3").field("max_triangles")?;
    }
    if let Some(rays) = style.detail {
        require((2..=100_000).contains(&rays), rays, "2 to 100,000 rays").field("detail")?;
    }
    fields!(style => opacity: SHARE)
}

impl Lens {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        fields!(self =>
            fov_y: LENS_ANGLE, ortho: SIZE, aspect: SCALE, near: LENGTH, far: POSITIVE,
            margin: LENGTH, lod: NOT_NEGATIVE, fade_out: SECONDS, fade_hold: SECONDS, fade_in: SECONDS,
        )?;
        if self.far <= self.near {
            return Err(Invalid::new(
                self.far,
                format!("more than `near`, which is {}", self.near),
            ))
            .field("far");
        }
        if let Some(index) = self.lod.windows(2).position(|pair| pair[1] < pair[0]) {
            let falling = Invalid::new(self.lod[index + 1], "rising distances");
            return Err(falling).index(index + 1).field("lod");
        }
        if let Occluders::Venn { scale } = &self.occluders {
            fields!(scale: SCALE).field("occluders")?;
        }
        if let Response::Fade { opacity } = &self.response {
            fields!(opacity: SHARE).field("response")?;
        }
        Ok(())
    }
}
