use egui::{Context, Key, Modifiers, ViewportCommand};
use glam::Vec3;

use super::{Dialog, dialogs, palette};
use crate::editor::commands::arrange::{self, Side};
use crate::editor::commands::{self, clipboard, entities_text};
use crate::editor::theme::Icon;
use crate::editor::tools::{self, Outline, Tool};
use crate::editor::{Action, Editor, Menu, shortcut, widgets};
use crate::level::{Entity, Role, Space};

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

fn has_selection(editor: &Editor) -> bool {
    !editor.document.selection().is_empty()
}

fn only(editor: &Editor) -> Option<&Entity> {
    editor.document.entity(editor.document.selection().only()?)
}

fn has_heights(editor: &Editor) -> bool {
    editor.document.level().space == Space::ThreeD
}

fn undo(editor: &mut Editor, _: &Context) {
    if editor.tools.is_drawing() {
        return editor.tools.drop_last_point();
    }
    editor.say(format!("Undid: {}", editor.document.undo_label().unwrap_or_default()));
    editor.document.undo();
}

fn redo(editor: &mut Editor, _: &Context) {
    editor.say(format!("Redid: {}", editor.document.redo_label().unwrap_or_default()));
    editor.document.redo();
}

fn copy(editor: &mut Editor, ctx: &Context) {
    ctx.copy_text(clipboard::copy(&editor.document));
    editor.say(format!("Copied {} as RON", entities_text(editor.document.selection().len())));
}

fn cut(editor: &mut Editor, ctx: &Context) {
    // What is copied with a wall must not stay behind.
    editor.document.select(tools::with_doors(&editor.document, editor.document.selection().iter()));
    copy(editor, ctx);
    commands::delete(editor, "Cut");
}

const fn on_selection(menu: Menu, label: &'static str, run: fn(&mut Editor, &Context)) -> Action {
    Action::new(menu, label, run).enabled(has_selection)
}

macro_rules! keys {
    ($($modifiers:ident $key:ident),+) => { const { &[$(shortcut($modifiers, Key::$key)),+] } };
}

macro_rules! tool {
    ($label:literal, $tool:expr, $key:ident, $icon:expr, $help:literal) => {
        Action::new(Menu::Tools, $label, |editor, _| tools::choose(editor, $tool))
            .checked(|editor| editor.tools.tool() == $tool)
            .keys(keys![PLAIN $key])
            .icon($icon)
            .help($help)
    };
}

macro_rules! placer {
    ($label:literal, $role:ident, $key:ident, $help:literal) => {
        tool!($label, Tool::Place(Role::$role), $key, widgets::role_icon(Role::$role), $help)
    };
}

macro_rules! nudge {
    ($label:literal, $modifiers:ident $key:ident, $steps:expr) => {
        on_selection(Menu::Arrange, $label, |editor, _| arrange::nudge(editor, $steps)).keys(keys![$modifiers $key]).submenu("Nudge")
    };
}

macro_rules! turn {
    ($label:literal, $modifiers:ident $key:ident, $degrees:expr, $icon:ident) => {
        on_selection(Menu::Arrange, $label, |editor, _| arrange::turn(editor, $degrees)).keys(keys![$modifiers $key]).icon(Icon::$icon)
    };
}

macro_rules! align {
    ($label:literal, $axis:literal, $side:ident, $icon:ident) => {
        Action::new(Menu::Arrange, $label, |editor, _| arrange::align(editor, $axis, Side::$side))
            .enabled(|editor| editor.document.selection().len() > 1)
            .icon(Icon::$icon)
            .submenu("Align")
    };
}

macro_rules! distribute {
    ($label:literal, $axis:literal, $icon:ident) => {
        Action::new(Menu::Arrange, $label, |editor, _| arrange::distribute(editor, $axis))
            .enabled(|editor| editor.document.selection().len() > 2)
            .icon(Icon::$icon)
            .submenu("Align")
    };
}

macro_rules! snap {
    ($label:literal, $field:ident, $icon:ident) => {
        Action::new(Menu::Arrange, $label, |editor, _| editor.tools.snap.$field ^= true)
            .checked(|editor| editor.tools.snap.$field)
            .icon(Icon::$icon)
            .help("Hold Ctrl to go without snapping.")
    };
}

macro_rules! storey {
    ($label:literal, $upwards:literal, $key:ident) => {
        Action::new(Menu::View, $label, |editor, _| {
            commands::next_floor(editor, $upwards).into_iter().for_each(|floor| commands::go_to_floor(editor, floor));
        })
        .enabled(|editor| commands::next_floor(editor, $upwards).is_some())
        .keys(keys![PLAIN $key])
    };
}

pub const ALL: &[Action] = &[
    Action::new(Menu::Edit, "Undo", undo)
        .enabled(|editor| editor.document.undo_label().is_some() || editor.tools.is_drawing())
        .keys(keys![CTRL Z])
        .icon(Icon::Undo2),
    Action::new(Menu::Edit, "Redo", redo)
        .enabled(|editor| editor.document.redo_label().is_some())
        .keys(keys![CTRL_SHIFT Z, CTRL Y])
        .icon(Icon::Redo2),
    on_selection(Menu::Edit, "Cut", cut).keys(keys![CTRL X]).icon(Icon::Scissors).starts_group(),
    on_selection(Menu::Edit, "Copy", copy).keys(keys![CTRL C]).icon(Icon::Copy),
    Action::new(Menu::Edit, "Paste", |_, ctx| ctx.send_viewport_cmd(ViewportCommand::RequestPaste))
        .keys(keys![CTRL V])
        .icon(Icon::ClipboardPaste),
    on_selection(Menu::Edit, "Duplicate", |editor, _| clipboard::duplicate(editor))
        .keys(keys![CTRL D])
        .icon(Icon::CopyPlus),
    on_selection(Menu::Edit, "Delete", |editor, _| commands::delete(editor, "Delete"))
        .enabled(|editor| has_selection(editor) && !editor.tools.is_drawing())
        .keys(keys![PLAIN Delete, PLAIN Backspace])
        .icon(Icon::Trash),
    Action::new(Menu::Edit, "Rename…", |editor, _| {
        editor.controls.dialog =
            only(editor).map(|entity| Dialog::Rename(dialogs::Rename::of(&entity.name)));
    })
    .enabled(|editor| only(editor).is_some())
    .keys(keys![PLAIN F2])
    .icon(Icon::Pencil),
    Action::new(Menu::Edit, "Select all", |editor, _| commands::select_all(editor))
        .keys(keys![CTRL A])
        .starts_group(),
    Action::new(Menu::Edit, "Invert selection", |editor, _| commands::invert_selection(editor))
        .keys(keys![CTRL_SHIFT A]),
    on_selection(Menu::Edit, "Select same layer", |editor, _| commands::select_layer(editor)),
    Action::new(Menu::Edit, "Cancel or deselect", |editor, _| tools::escape(editor))
        .keys(keys![PLAIN Escape]),
    Action::new(Menu::Edit, "Add sweep", |editor, _| commands::add_sweep(editor))
        .enabled(|editor| {
            only(editor).is_some_and(|entity| entity.sweep.is_none() && entity.sight.is_some())
        })
        .icon(Icon::Radar)
        .starts_group(),
    Action::new(Menu::Edit, "Add patrol", |editor, _| commands::extend_patrol(editor, None))
        .enabled(|editor| {
            only(editor)
                .is_some_and(|entity| entity.patrol.is_none() && super::context_menu::walks(entity))
        })
        .icon(Icon::Route),
    Action::new(Menu::Edit, "Open or close door", |editor, _| {
        tools::toggle_doors(editor, &editor.document.selection().to_vec())
    })
    .enabled(|editor| {
        editor
            .document
            .selection()
            .primary()
            .is_some_and(|door| editor.document.world().is_open(door).is_some())
    })
    .icon(Icon::DoorClosed),
    turn!("Turn left", PLAIN Q, 15.0, RotateCcw),
    turn!("Turn right", PLAIN E, -15.0, RotateCw),
    turn!("Quarter turn left", SHIFT Q, 90.0, RotateCcwSquare),
    turn!("Quarter turn right", SHIFT E, -90.0, RotateCwSquare),
    nudge!("Nudge left", PLAIN ArrowLeft, Vec3::NEG_X).starts_group(),
    nudge!("Nudge right", PLAIN ArrowRight, Vec3::X),
    nudge!("Nudge forward", PLAIN ArrowUp, Vec3::NEG_Z),
    nudge!("Nudge back", PLAIN ArrowDown, Vec3::Z),
    nudge!("Nudge far left", SHIFT ArrowLeft, Vec3::NEG_X * 10.0).starts_group(),
    nudge!("Nudge far right", SHIFT ArrowRight, Vec3::X * 10.0),
    nudge!("Nudge far forward", SHIFT ArrowUp, Vec3::NEG_Z * 10.0),
    nudge!("Nudge far back", SHIFT ArrowDown, Vec3::Z * 10.0),
    nudge!("Raise", SHIFT PageUp, Vec3::Y).starts_group(),
    nudge!("Lower", SHIFT PageDown, Vec3::NEG_Y),
    align!("Align left", 0, Low, AlignStartVertical),
    align!("Align middles along X", 0, Middle, AlignCenterVertical),
    align!("Align right", 0, High, AlignEndVertical),
    align!("Align top", 2, Low, AlignStartHorizontal).starts_group(),
    align!("Align middles along Z", 2, Middle, AlignCenterHorizontal),
    align!("Align bottom", 2, High, AlignEndHorizontal),
    distribute!("Distribute along X", 0, AlignHorizontalDistributeCenter).starts_group(),
    distribute!("Distribute along Z", 2, AlignVerticalDistributeCenter),
    on_selection(Menu::Arrange, "Drop to floor", |editor, _| arrange::drop_to_floor(editor))
        .keys(keys![PLAIN End])
        .icon(Icon::ArrowDownToLine),
    snap!("Snap to grid", to_grid, Grid3x3).keys(keys![PLAIN X]).starts_group(),
    snap!("Snap to angle", to_angle, DraftingCompass),
    snap!("Snap to wall ends", to_wall_ends, Magnet),
    tool!("Select", Tool::Select, V, Icon::MousePointer2, "Move, turn, scale and reshape things."),
    tool!(
        "Draw wall",
        Tool::Draw(Outline::Wall),
        W,
        Icon::BrickWall,
        "A chain of straight pieces."
    )
    .starts_group(),
    tool!("Draw room", Tool::Draw(Outline::Room), R, Icon::Square, "Four walls round a rectangle."),
    tool!("Place door", Tool::Door, D, Icon::DoorOpen, "Blocks sight while it is closed."),
    tool!("Cut opening", Tool::Opening, O, Icon::Grid2x2, "A window or doorway in a wall."),
    placer!("Place player", Player, Num1, "Whom viewers look for.").starts_group(),
    placer!("Place guard", Guard, Num2, "A viewer who can patrol."),
    placer!("Place turret", Turret, Num3, "A viewer that sweeps, tracks and shoots."),
    placer!("Place camera", Camera, Num4, "Culls, and fades what hides the nearest player."),
    placer!("Place prop", Prop, Num5, "A crate, low cover or a pillar."),
    placer!("Place tree", Tree, Num6, "One tree of a species."),
    placer!("Place marker", Marker, Num7, "A named place with no body, such as an exit."),
    tool!("Brush trees", Tool::Brush, B, Icon::Trees, "Scatters or erases many at once."),
    tool!("Draw floor", Tool::Draw(Outline::Floor), G, Icon::Layers2, "A slab to stand on.")
        .starts_group(),
    tool!(
        "Cut hole",
        Tool::Draw(Outline::Hole),
        H,
        Icon::SquareDashed,
        "A stairwell or gallery in a floor."
    ),
    tool!(
        "Draw ramp",
        Tool::Draw(Outline::Ramp),
        U,
        Icon::TriangleRight,
        "The way up to the next storey."
    ),
    tool!("Ruler", Tool::Ruler, M, Icon::Ruler, "Measures distance and heading.").starts_group(),
    Action::new(Menu::Tools, "Finish drawing", |editor, _| tools::finish_drawing(editor))
        .enabled(|editor| editor.tools.is_drawing())
        .keys(keys![PLAIN Enter])
        .starts_group(),
    Action::new(Menu::Tools, "Take back last point", |editor, _| editor.tools.drop_last_point())
        .enabled(|editor| editor.tools.is_drawing())
        .keys(keys![PLAIN Backspace]),
    storey!("Storey above", true, PageUp).submenu("Storeys"),
    storey!("Storey below", false, PageDown).submenu("Storeys"),
    Action::new(Menu::View, "Add storey", |editor, _| commands::add_storey(editor))
        .enabled(has_heights)
        .icon(Icon::Plus)
        .submenu("Storeys")
        .help("Starts one on top, and lets you draw its floor."),
    Action::new(Menu::Help, "Command palette…", |editor, _| {
        editor.controls.dialog = Some(Dialog::Palette(palette::Palette::default()))
    })
    .keys(keys![CTRL K, CTRL P, CTRL_SHIFT P])
    .icon(Icon::Search),
    Action::new(Menu::Help, "Keyboard shortcuts…", |editor, _| {
        editor.controls.dialog = Some(Dialog::Shortcuts)
    })
    .keys(keys![PLAIN F1])
    .icon(Icon::Keyboard),
];
