//! A picture of the level that the dialog's choices give, made on another thread.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use super::dialog::{Choices, Job};
use crate::editor::{task::Task, theme};
use crate::export::picture::{Format, Options, Picture};
use crate::import::{Error, Report};
use crate::level::Level;
use crate::level::assets::decode_picture;
use crate::overlay::{Drawing, Image, Overlay, Raster, Switches, Theme};
use crate::perception::World;

/// In pixels, about as wide as it is shown, so that thin walls stay sharp.
const WIDTH: f32 = 600.0;

type Outcome = Result<(Report, Option<ColorImage>), Error>;

#[derive(Default)]
pub struct Preview {
    /// The choices that are shown, or being worked on.
    choices: Option<Choices>,
    working: Option<Task<Outcome>>,
    outcome: Option<Result<Report, Error>>,
    texture: Option<TextureHandle>,
    /// The map's picture, which no choice changes.
    underlay: Arc<OnceLock<Option<Arc<Image>>>>,
}

impl Preview {
    /// One picture is made at a time, however quickly a number is dragged.
    pub fn is_due(&self, choices: &Choices) -> bool {
        self.working.is_none() && self.choices.as_ref() != Some(choices)
    }

    pub fn start(&mut self, ctx: &Context, choices: Choices, job: Job) {
        let options = Options {
            width: (WIDTH * ctx.pixels_per_point()) as u32,
            theme: if ctx.theme() == egui::Theme::Dark { Theme::Dark } else { Theme::Light },
            ..Options::default()
        };
        let underlay = self.underlay.clone();
        self.choices = Some(choices);
        self.working = Some(Task::start(ctx, move || {
            let (level, report) = job.run()?;
            let underlay =
                underlay.get_or_init(|| job.source.pixels().ok().map(|it| Arc::new(it.into())));
            let is_the_maps = job.source.earlier_import(&level, &job.folder).map(|it| &it.file)
                == level.underlay.as_ref().map(|it| &it.file);
            Ok((report, paint(&level, underlay.clone().filter(|_| is_the_maps), options)))
        }));
    }

    pub fn outcome(&self) -> Option<&Result<Report, Error>> {
        self.outcome.as_ref()
    }

    pub fn show(&mut self, ui: &mut Ui, size: Vec2) {
        if let Some(outcome) = Task::finished(&mut self.working) {
            self.texture = None;
            self.outcome = Some(outcome.map(|(report, picture)| {
                self.texture =
                    picture.map(|it| ui.ctx().load_texture("import", it, TextureOptions::LINEAR));
                report
            }));
            // The lists beside it were laid out before this arrived.
            ui.ctx().request_repaint();
        }
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(rect, theme::RADIUS, theme::colours(ui).canvas);
        if let Some(texture) = &self.texture {
            let fitted = texture.resolution_vec2() * (size / texture.resolution_vec2()).min_elem();
            egui::Image::new(texture).paint_at(ui, Rect::from_center_size(rect.center(), fitted));
        }
        if self.working.is_some() {
            egui::Spinner::new()
                .paint_at(ui, Rect::from_center_size(rect.center(), Vec2::splat(24.0)));
        }
    }
}

fn paint(level: &Level, pixels: Option<Arc<Image>>, options: Options) -> Option<ColorImage> {
    let switches = Switches::NONE.with(Overlay::Grid, true).with(Overlay::Cones, true);
    let mut picture = Picture::new(&World::lenient(level), &Options { switches, ..options });
    if let (Some(underlay), Some(pixels)) = (&level.underlay, pixels) {
        let mut drawing = Drawing::default();
        drawing.raster(Raster::underlay(underlay, pixels, 0.0));
        picture.add(&drawing);
    }
    let pixels = decode_picture(&picture.encode(Format::Png)).ok()?.into_rgba8();
    let size = [pixels.width() as usize, pixels.height() as usize];
    Some(ColorImage::from_rgba_unmultiplied(size, &pixels))
}
