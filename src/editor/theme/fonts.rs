//! The typefaces, and the icons that are drawn from one.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak, RichText};

use super::{ICON_SIZE, Icon, TEXT_SIZE};

const REGULAR: &str = "regular";
const BOLD: &str = "bold";
// A family of its own, because the text face uses the same private code points.
const ICONS: &str = "icons";

pub(super) fn definitions() -> FontDefinitions {
    let text = |weight| {
        let tweak =
            FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)
        .tweak(FontTweak { y_offset_factor: 0.06, ..Default::default() });
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, data) in [
        (REGULAR, FontFamily::Proportional, text(420.0)),
        (BOLD, FontFamily::Name(BOLD.into()), text(620.0)),
        (ICONS, FontFamily::Name(ICONS.into()), icons),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    fonts
}

/// The face of titles.
pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The face in which to paint [`Icon::unicode`].
pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}

/// Text in the face of titles.
pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(TEXT_SIZE))
}

/// An icon, to use wherever text goes.
pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(ICON_SIZE))
}
