//! A picture of the level that the dialog's choices give, made on another thread.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2};
use glam::Vec3Swizzles;

use super::dialog::{Choices, Job};
use crate::editor::{bounds_of, task::Task, theme};
use crate::export::picture::{Format, Options, Picture};
use crate::import::{Error, Report};
use crate::level::Level;
use crate::level::assets::decode_picture;
use crate::overlay::{Drawing, Image, Overlay, Raster, Switches, Theme};
use crate::perception::World;

/// Metres of ground round what is shown, at least.
const MARGIN: f32 = 2.0;

type Outcome = Result<(Report, Option<ColorImage>), Error>;

#[derive(Default)]
pub struct Preview {
    /// The choices that are shown, or being worked on.
    choices: Option<Choices>,
    working: Option<Task<Outcome>>,
    outcome: Option<Result<Report, Error>>,
    texture: Option<TextureHandle>,
    /// The room that it was last given, in points.
    size: Vec2,
    /// The map's picture, which no choice changes.
    underlay: Arc<OnceLock<Option<Arc<Image>>>>,
}

impl Preview {
    /// One picture is made at a time, however quickly a number is dragged.
    pub fn is_due(&self, choices: &Choices) -> bool {
        self.working.is_none() && self.choices.as_ref() != Some(choices)
    }

    pub fn start(&mut self, ctx: &Context, choices: Choices, job: Job) {
        let size =
            glam::vec2(self.size.x, self.size.y).max(glam::Vec2::ONE) * ctx.pixels_per_point();
        let theme = if ctx.theme() == egui::Theme::Dark { Theme::Dark } else { Theme::Light };
        let underlay = self.underlay.clone();
        self.choices = Some(choices);
        self.working = Some(Task::start(ctx, move || {
            let (level, report) = job.run()?;
            let underlay = underlay
                .get_or_init(|| job.source.pixels().ok().map(|it| Arc::new(Image::faint(it))));
            let is_the_maps = job.source.earlier_import(&level, &job.folder).map(|it| &it.file)
                == level.underlay.as_ref().map(|it| &it.file);
            Ok((report, paint(&level, underlay.clone().filter(|_| is_the_maps), size, theme)))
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
        self.size = size;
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

/// The least and greatest (x, z) of a region of that shape which holds the level and its underlay.
fn region(level: &Level, world: &World, shape: glam::Vec2) -> Option<[glam::Vec2; 2]> {
    let bodies = bounds_of(world, world.entities());
    let bodies = [bodies.min, bodies.max].map(|corner| corner.xz().as_vec2());
    let picture = level.underlay.iter().map(|it| [it.corner, it.corner + it.size]);
    let boxes = picture.chain((!level.entities.is_empty()).then_some(bodies));
    let [low, high] = boxes.reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])])?;
    let half = shape * ((high - low + MARGIN) / shape).max_element() * 0.55;
    Some([low.midpoint(high) - half, low.midpoint(high) + half])
}

fn paint(
    level: &Level,
    pixels: Option<Arc<Image>>,
    size: glam::Vec2,
    theme: Theme,
) -> Option<ColorImage> {
    let world = World::lenient(level);
    let options = Options {
        width: size.x as u32,
        region: region(level, &world, size),
        switches: Switches::NONE.with(Overlay::Grid, true).with(Overlay::Cones, true),
        theme,
        ..Options::default()
    };
    let mut picture = Picture::new(&world, &options);
    if let (Some(underlay), Some(pixels)) = (&level.underlay, pixels) {
        let mut drawing = Drawing::default();
        drawing.raster(Raster::underlay(underlay, pixels, 0.0));
        picture.add(&drawing);
    }
    let pixels = decode_picture(&picture.encode(Format::Png)).ok()?.into_rgba8();
    let size = [pixels.width() as usize, pixels.height() as usize];
    Some(ColorImage::from_rgba_unmultiplied(size, &pixels))
}
