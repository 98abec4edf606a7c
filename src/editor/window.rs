//! The operating system's window.

use std::path::PathBuf;

use super::feature::FEATURES;
use super::{Document, Editor, files, shell, theme};

/// The editor could not start for lack of a display or a graphics adapter.
#[derive(Debug, thiserror::Error)]
#[error(
    "the editor needs a display and a graphics adapter, and {0}.\n\
     The command-line tools need neither: inspect, probe, check, fmt, render, diff, export, import, \
     coverage, route and audit. See `viewcone --help`."
)]
pub struct NoWindow(String);

impl From<eframe::Error> for NoWindow {
    fn from(error: eframe::Error) -> Self {
        Self(match error {
            eframe::Error::WinitEventLoop(_) => "no display can be opened".into(),
            eframe::Error::Wgpu(cause) => {
                format!("no Vulkan, Metal, DirectX 12 or OpenGL adapter works ({cause})")
            }
            other => format!("could not open a window ({other})"),
        })
    }
}

/// Opens the editor on a level file, or on the built-in level, and returns when it is closed.
pub fn run(path: Option<PathBuf>) -> Result<(), NoWindow> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Viewcone")
        .with_app_id("viewcone")
        .with_icon(super::icon::icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 500.0]);
    let options = eframe::NativeOptions {
        viewport,
        wgpu_options: super::views::configuration(),
        ..Default::default()
    };
    let start = |creation: &eframe::CreationContext| {
        theme::install(&creation.egui_ctx);
        let mut editor = Editor::default();
        editor.gpu = creation.wgpu_render_state.clone();
        editor.open(Document::sample());
        if let Some(storage) = creation.storage {
            FEATURES.iter().for_each(|feature| (feature.restore)(&mut editor, storage));
        }
        files::start(&mut editor, path);
        editor
    };
    eframe::run_native("Viewcone", options, Box::new(|creation| Ok(Box::new(start(creation)))))
        .map_err(NoWindow::from)
}

impl eframe::App for Editor {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        files::guard_hidden_window(self, ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        shell::show(self, ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        FEATURES.iter().for_each(|feature| (feature.remember)(self, storage));
    }
}
