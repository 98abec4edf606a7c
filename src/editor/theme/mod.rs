//! Colours, spacing and type, in one place.

mod colours;
mod fonts;

pub use colours::{Colours, DARK, LIGHT};
use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, FontId, Frame, Margin, Shadow, Stroke, Style, TextStyle, Theme, Ui, Visuals,
    vec2,
};
pub use fonts::{bold, bold_font, icon, icon_font};
pub use lucide_icons::Icon;

/// The height of a field, button or list row.
pub const ROW_HEIGHT: f32 = 22.0;
/// The height of a section header or a strip of tabs.
pub const HEADER_HEIGHT: f32 = 26.0;
/// The side of a button in a tool bar.
pub const TOOL_SIZE: f32 = 28.0;
/// The space between neighbours.
pub const GAP: f32 = 4.0;
/// The space between a panel's edge and its contents.
pub const PADDING: f32 = 8.0;
/// The corner radius of fields and buttons.
pub const RADIUS: u8 = 4;
/// The size of ordinary text.
pub const TEXT_SIZE: f32 = 12.0;
/// The size of an icon beside text.
pub const ICON_SIZE: f32 = 14.0;

/// Sets the fonts and both styles. It must run before the first frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts::definitions());
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    // What was typed is then applied on the press, before the click can select something else.
    ctx.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
    });
}

/// The colours in force.
pub fn colours(ctx: &Context) -> &'static Colours {
    match ctx.theme() {
        Theme::Dark => &DARK,
        Theme::Light => &LIGHT,
    }
}

/// A colour that comes from the level, such as a cone's.
pub fn level_colour([red, green, blue]: [u8; 3], opacity: f32) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, (opacity * 255.0).round() as u8)
}

/// The frame of a side or bottom panel, whose headers and rows run from edge to edge.
pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(colours(ui).panel)
}

/// The frame of the menu bar, a tool bar or the status bar.
pub fn bar_frame(ui: &Ui) -> Frame {
    Frame::new().fill(colours(ui).bar).inner_margin(vec2(PADDING, GAP))
}

/// The frame of something that floats over a view, such as a legend.
pub fn floating_frame(ui: &Ui) -> Frame {
    let colours = colours(ui);
    Frame::new()
        .fill(colours.floating.gamma_multiply(0.94))
        .stroke(Stroke::new(1.0, colours.border))
        .corner_radius(RADIUS + 2)
        .inner_margin(GAP)
}

/// The look of a field that is being typed in. One colour serves both its ring and its selected text.
pub fn typing_selection(ui: &Ui) -> egui::style::Selection {
    let accent = colours(ui).accent;
    egui::style::Selection { bg_fill: accent.gamma_multiply(0.2), stroke: Stroke::new(1.0, accent) }
}

fn dress(style: &mut Style, colours: &Colours) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(TEXT_SIZE - 1.5)),
        (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Monospace, FontId::monospace(TEXT_SIZE - 0.5)),
        (TextStyle::Heading, bold_font(TEXT_SIZE + 3.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP + 2.0, GAP);
    spacing.button_padding = vec2(PADDING - 1.0, 3.0);
    spacing.interact_size = vec2(40.0, ROW_HEIGHT);
    spacing.window_margin = Margin::from(PADDING + GAP);
    spacing.menu_margin = Margin::from(GAP + 2.0);
    spacing.icon_spacing = GAP + 2.0;
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 360.0;
    spacing.slider_rail_height = GAP;
    spacing.scroll = ScrollStyle { bar_width: 8.0, ..ScrollStyle::floating() };
    paint(&mut style.visuals, colours);
}

fn paint(visuals: &mut Visuals, colours: &Colours) {
    let widget = |fill, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        corner_radius: RADIUS.into(),
        fg_stroke: Stroke::new(1.3, text),
        expansion: 0.0,
    };
    let border = Stroke::new(1.0, colours.border);
    visuals.widgets.noninteractive =
        WidgetVisuals { bg_stroke: border, ..widget(colours.panel, colours.text) };
    // Tick boxes and slider rails are too small to show in the colour of a field.
    visuals.widgets.inactive =
        WidgetVisuals { bg_fill: colours.pressed, ..widget(colours.field, colours.text) };
    visuals.widgets.hovered = widget(colours.hovered, colours.strong);
    visuals.widgets.active = widget(colours.pressed, colours.strong);
    visuals.widgets.open = widget(colours.hovered, colours.strong);
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, colours.on_selected);
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.bad;
    visuals.faint_bg_color = colours.bar;
    visuals.extreme_bg_color = colours.canvas;
    visuals.text_edit_bg_color = Some(colours.field);
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.floating;
    visuals.window_stroke = Stroke::new(1.0, colours.hovered);
    visuals.window_corner_radius = (2 * RADIUS).into();
    visuals.menu_corner_radius = (RADIUS + 2).into();
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: shade };
    visuals.window_shadow = Shadow { offset: [0, 10], blur: 32, spread: 0, color: shade };
    visuals.slider_trailing_fill = true;
    // A blinking cursor would repaint an idle window.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, colours.accent);
}
