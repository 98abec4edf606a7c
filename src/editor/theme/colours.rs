//! Every colour of the interface, in a dark and a light form.

use egui::Color32;

/// The colours of one theme, named by their job.
#[derive(Debug)]
pub struct Colours {
    /// Behind a view or a chart.
    pub canvas: Color32,
    /// Behind a panel.
    pub panel: Color32,
    /// Behind the menu bar, status bar, tabs and section headers.
    pub bar: Color32,
    /// Behind menus, tooltips and dialogs.
    pub floating: Color32,
    /// Behind a field or button.
    pub field: Color32,
    /// Behind what the pointer is over.
    pub hovered: Color32,
    /// Behind what is being pressed.
    pub pressed: Color32,
    /// Lines between areas.
    pub border: Color32,
    /// Titles, and text under the pointer.
    pub strong: Color32,
    /// Ordinary text.
    pub text: Color32,
    /// Labels, units and hints.
    pub weak: Color32,
    /// The focus, the active tool, and the outline of what is selected.
    pub accent: Color32,
    /// Behind a selected row or the main button.
    pub selected: Color32,
    /// Text on `selected`.
    pub on_selected: Color32,
    /// Passed, or safe.
    pub good: Color32,
    /// Worth a look.
    pub warning: Color32,
    /// Failed, or seen.
    pub bad: Color32,
    /// The X axis.
    pub axis_x: Color32,
    /// The Y axis.
    pub axis_y: Color32,
    /// The Z axis.
    pub axis_z: Color32,
    /// A handle in a view.
    pub handle: Color32,
    /// The line that sets a handle off from the level.
    pub handle_outline: Color32,
    /// The lines of a chart, in order.
    pub series: [Color32; 6],
}

#[expect(clippy::disallowed_methods, reason = "this is where colours are named")]
const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The dark theme's colours.
pub const DARK: Colours = Colours {
    canvas: hex(0x0e1013),
    panel: hex(0x15171b),
    bar: hex(0x1c1f24),
    floating: hex(0x1f2228),
    field: hex(0x292d35),
    hovered: hex(0x333842),
    pressed: hex(0x3f4551),
    border: hex(0x2b2f37),
    strong: hex(0xf5f7fa),
    text: hex(0xd0d5dd),
    weak: hex(0x939ba8),
    accent: hex(0x62a5ff),
    selected: hex(0x2457b0),
    on_selected: hex(0xffffff),
    good: hex(0x56cf8f),
    warning: hex(0xf2b84b),
    bad: hex(0xff7468),
    axis_x: hex(0xf2686b),
    axis_y: hex(0x7fcb5f),
    axis_z: hex(0x5e9cf5),
    handle: hex(0xf5f7fa),
    handle_outline: hex(0x0e1013),
    series: [
        hex(0x62a5ff),
        hex(0xf2b84b),
        hex(0x56cf8f),
        hex(0xc495ff),
        hex(0xff8fab),
        hex(0x5ad1d8),
    ],
};

/// The light theme's colours.
pub const LIGHT: Colours = Colours {
    canvas: hex(0xf1f2f5),
    panel: hex(0xfcfcfd),
    bar: hex(0xf0f2f5),
    floating: hex(0xffffff),
    field: hex(0xe6e9ee),
    hovered: hex(0xdadee5),
    pressed: hex(0xcbd1db),
    border: hex(0xd8dce3),
    strong: hex(0x0e1116),
    text: hex(0x272c35),
    weak: hex(0x5b6472),
    accent: hex(0x1a62d6),
    selected: hex(0x2468d8),
    on_selected: hex(0xffffff),
    good: hex(0x14763f),
    warning: hex(0x946000),
    bad: hex(0xc42f26),
    axis_x: hex(0xcf3439),
    axis_y: hex(0x36871c),
    axis_z: hex(0x2468d8),
    handle: hex(0xffffff),
    handle_outline: hex(0x272c35),
    series: [
        hex(0x2468d8),
        hex(0xbd7a00),
        hex(0x1c8c50),
        hex(0x8446d6),
        hex(0xcf3f74),
        hex(0x0f8790),
    ],
};

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(first: Color32, second: Color32) -> f32 {
        let [first, second] = [first, second]
            .map(egui::Rgba::from)
            .map(|linear| 0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05);
        first.max(second) / first.min(second)
    }

    #[test]
    fn text_meets_the_usual_contrast_for_reading() {
        for colours in [DARK, LIGHT] {
            let Colours { text, weak, accent, good, warning, bad, .. } = colours;
            for ground in [colours.panel, colours.bar, colours.floating] {
                for ink in [text, weak, accent, good, warning, bad] {
                    assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
                }
            }
            assert!(contrast(colours.on_selected, colours.selected) >= 4.5);
        }
    }
}
