//! Remarks in the status bar and warnings over the views, which go away by themselves.

use egui::{Align2, Area, Context, Frame, Id, Order, Rect, Sense, vec2};

use crate::editor::theme::{self, Icon};

const REMARK_SECONDS: f64 = 4.0;
const WARNING_SECONDS: f64 = 8.0;
const MOST_WARNINGS: usize = 3;

#[derive(Default)]
pub struct Messages {
    remark: Option<Message>,
    warnings: Vec<Message>,
}

struct Message {
    text: String,
    /// Set when it is first shown.
    until: Option<f64>,
}

impl Message {
    fn lasts(&mut self, ctx: &Context, seconds: f64) -> bool {
        let now = ctx.input(|input| input.time);
        let left = *self.until.get_or_insert(now + seconds) - now;
        if left > 0.0 {
            ctx.request_repaint_after_secs(left as f32);
        }
        left > 0.0
    }
}

impl Messages {
    pub fn say(&mut self, text: String) {
        self.remark = Some(Message { text, until: None });
    }

    pub fn drop_remark(&mut self) {
        self.remark = None;
    }

    pub fn warn(&mut self, text: String) {
        self.warnings.retain(|warning| warning.text != text);
        self.warnings.push(Message { text, until: None });
        self.warnings.drain(..self.warnings.len().saturating_sub(MOST_WARNINGS));
    }

    pub fn remark(&mut self, ctx: &Context) -> Option<&str> {
        self.remark.take_if(|remark| !remark.lasts(ctx, REMARK_SECONDS));
        self.remark.as_ref().map(|remark| remark.text.as_str())
    }

    pub fn show_warnings(&mut self, ctx: &Context, over: Rect) {
        self.warnings.retain_mut(|warning| warning.lasts(ctx, WARNING_SECONDS));
        if self.warnings.is_empty() {
            return;
        }
        let area =
            Area::new(Id::unique("warnings")).order(Order::Foreground).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(over.center_bottom() - vec2(0.0, 16.0)).show(ctx, |ui| {
            ui.set_max_width(over.width().min(560.0));
            self.warnings.retain(|warning| {
                let notice = Frame::popup(ui.style()).inner_margin(10.0).show(ui, |ui| {
                    ui.horizontal_top(|ui| {
                        let icon = theme::icon(Icon::TriangleAlert);
                        ui.label(icon.color(ui.visuals().warn_fg_color));
                        ui.add(egui::Label::new(&warning.text).wrap().selectable(false));
                    });
                });
                !notice.response.interact(Sense::click()).accessible_name("Dismiss").clicked()
            });
        });
    }
}
