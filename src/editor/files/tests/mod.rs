mod on_disk;
mod recovery;
mod saving;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::editor::testing::Rig;
use crate::editor::widgets::testing::Gestures;
use crate::editor::{Document, files};

const YARD: &str = r#"// The yard.
Level(
    version: 1,
    config: "shared.ron",
    entities: [
        (name: "gate", sight: "sentry", kind: Turret()), // Faces north.
        (name: "hero", at: (0.0, 0.0, -5.0), kind: Player()),
    ],
)
"#;

const SHARED: &str = "(sights: {\n    // Every level's.\n    \"sentry\": (range: 12.0),\n})\n";

/// An editor that has `yard.ron` open, in a folder of its own.
struct Desk {
    folder: TempDir,
    rig: Rig,
}

impl Desk {
    fn new() -> Self {
        Self::with(YARD)
    }

    fn with(level: &str) -> Self {
        let mut desk =
            Self { folder: tempfile::tempdir().unwrap(), rig: Rig::of(Document::default()) };
        desk.write("yard.ron", level);
        desk.write("shared.ron", SHARED);
        desk.open("yard.ron");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn open(&mut self, name: &str) {
        let path = self.path(name);
        files::open(self.rig.editor_mut(), path);
        self.rig.settle();
    }

    fn document(&self) -> &Document {
        &self.rig.editor().document
    }

    fn turn_gate(&mut self, yaw: f32) {
        let gate = self.rig.handle("gate");
        self.rig
            .editor_mut()
            .edit("Turn", |edit| edit.entity(gate, |gate| gate.yaw = yaw))
            .unwrap();
        self.rig.settle();
    }

    fn set_shared_range(&mut self, range: &str) {
        self.rig.select(&["gate"]);
        self.rig.harness.enter("Range", range);
    }

    fn press(&mut self, name: &str) {
        self.rig.harness.press(name);
    }

    /// Answers the file dialog.
    fn choose(&mut self, name: &str) {
        let path = self.path(name);
        self.rig.harness.run_ok();
        self.rig.harness.enter("File name", path.to_str().unwrap());
    }

    fn shows(&self, text: &str) -> bool {
        self.rig.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until another thread has brought that about.
    fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        for _ in 0..1000 {
            self.rig.settle();
            if holds(self) {
                self.rig.harness.run_ok();
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("it never happened that {what}");
    }
}
