use crate::editor::theme::Icon;
use crate::level::Role;

/// The icon that stands for a kind of entity.
pub const fn role_icon(role: Role) -> Icon {
    match role {
        Role::Marker => Icon::MapPin,
        Role::Player => Icon::PersonStanding,
        Role::Guard => Icon::Shield,
        Role::Turret => Icon::Crosshair,
        Role::Camera => Icon::Video,
        Role::Tree => Icon::TreePine,
        Role::Prop => Icon::Box,
        Role::Wall => Icon::BrickWall,
        Role::Door => Icon::DoorOpen,
        Role::Floor => Icon::Layers2,
        Role::Ramp => Icon::TriangleRight,
        Role::Terrain => Icon::Mountain,
    }
}
