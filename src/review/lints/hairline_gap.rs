//! Walls and doors that almost meet, and so let a sliver of sight through.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::{Finding, Fix, Lint, Subject};
use crate::geometry::{Bounds, Dimension, Placement, SKIN, Solid, gjk};
use crate::level::{Entity, Kind, Role, Space, Wall};
use crate::perception::Handle;
use crate::perception::model::Part;
use crate::review::words;

/// Metres. A wider gap can be seen in the editor, and is taken to be meant.
const HAIRLINE: f64 = 0.05;
/// Metres between two bodies that still stop every line, each having a skin.
const TOUCHING: f64 = 2.0 * SKIN;
/// With more parts than this round one point, nothing gets through.
const CROWD: usize = 48;

/// A point of a wall, or an edge of a door.
#[derive(Clone, Copy)]
struct Tip {
    owner: Handle,
    index: usize,
    is_end: bool,
}

struct Gap<'a> {
    tip: Tip,
    at: DVec3,
    width: f64,
    other: Piece<'a>,
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    owner: Handle,
    placement: Placement,
    part: &'a Part,
}

impl Piece<'_> {
    fn plan(&self) -> impl Fn(DVec3) -> DVec3 {
        |direction| self.placement.support(&self.part.solid, direction.with_y(0.0)).with_y(0.0)
    }

    fn touches(&self, plan: impl Fn(DVec3) -> DVec3) -> bool {
        let plan = gjk::Convex { spine: [DVec3::X, DVec3::NEG_X].map(&plan), support: plan };
        self.placement.comes_within(&self.part.solid, &plan, TOUCHING, Dimension::Footprint)
    }
}

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let mut tips: Vec<Tip> =
        subject.world.entities().flat_map(|owner| tips(subject.entity(owner), owner)).collect();
    // A gap is found from both of its sides, and an end is the better one to move.
    tips.sort_by_key(|tip| !tip.is_end);
    let gaps: Vec<Gap> = tips.iter().filter_map(|&tip| gap_at(subject, tip)).collect();
    let mut known: BTreeMap<[Handle; 2], Vec<DVec3>> = BTreeMap::new();
    let is_new = |gap: &Gap| {
        let pair = [gap.tip.owner.min(gap.other.owner), gap.tip.owner.max(gap.other.owner)];
        let same = 2.0 * HAIRLINE
            + pair.iter().map(|&owner| thickness(subject.entity(owner))).sum::<f64>();
        let places = known.entry(pair).or_default();
        let is_new = places.iter().all(|place| place.xz().distance(gap.at.xz()) > same);
        places.push(gap.at);
        is_new
    };
    gaps.into_iter().filter(is_new).map(|gap| report(subject, &gap)).collect()
}

fn tips(entity: &Entity, owner: Handle) -> impl Iterator<Item = Tip> + use<> {
    let (count, closed) = match &entity.kind {
        Kind::Wall(wall) => (wall.points.len(), wall.closed),
        Kind::Door(_) => (2, false),
        _ => (0, false),
    };
    (0..count).map(move |index| Tip {
        owner,
        index,
        is_end: !closed && (index == 0 || index == count - 1),
    })
}

/// A point on the centre line of a wall or door, in its own space. The index wraps.
fn point(entity: &Entity, index: usize) -> DVec3 {
    let Vec2 { x, y } = match &entity.kind {
        Kind::Wall(wall) => wall.points[index % wall.points.len()],
        Kind::Door(door) => Vec2::X * door.width * (index as f32 - 0.5),
        _ => Vec2::ZERO,
    };
    DVec3::new(x.into(), 0.0, y.into())
}

fn thickness(entity: &Entity) -> f64 {
    f64::from(
        entity.scale
            * match &entity.kind {
                Kind::Wall(wall) => wall.thickness,
                Kind::Door(door) => door.thickness,
                _ => 0.0,
            },
    )
}

fn gap_at<'a>(subject: &Subject<'a>, tip: Tip) -> Option<Gap<'a>> {
    let (entity, world) = (subject.entity(tip.owner), subject.world);
    let placement = Some(world.body(tip.owner)?.placement).filter(Placement::is_upright)?;
    let at = placement.to_world(point(entity, tip.index));
    // A mitre reaches out as far as twice the thickness.
    let girth = thickness(entity) * if tip.is_end { 0.5 } else { 2.0 } + TOUCHING;
    let mut pieces = Vec::new();
    world.parts_near(
        &Bounds::point(at).grown(girth + 2.0 * HAIRLINE),
        Dimension::Footprint,
        |owner, placement, part| {
            let walks = matches!(subject.entity(owner).kind.role(), Role::Player | Role::Guard);
            pieces.extend((part.counts_in(Dimension::Footprint) && !walks).then_some(Piece {
                owner,
                placement,
                part,
            }));
        },
    );
    let may_part = |piece: &Piece| {
        matches!(subject.entity(piece.owner).kind.role(), Role::Wall | Role::Door)
            && (tip.is_end || piece.owner != tip.owner)
    };
    if pieces.len() < 2 || pieces.len() > CROWD || !pieces.iter().any(may_part) {
        return None;
    }
    let corners = corners(entity, tip, &pieces, |corner| corner.xz().distance(at.xz()) <= girth);
    let heights = Bounds::of(corners.iter().copied());
    pieces.retain(|piece| {
        let bounds = piece.placement.bounds(&piece.part.solid);
        world.space() == Space::TwoD
            || bounds.max.y.min(heights.max.y) - bounds.min.y.max(heights.min.y) > HAIRLINE
    });
    corners.first()?;
    let outline =
        |direction| gjk::farthest(corners.iter().map(|corner| corner.with_y(0.0)), direction);
    let apart = unconnected(pieces, outline).into_iter().filter(may_part);
    let (width, other) = apart.map(|piece| (gjk::distance(outline, piece.plan()), piece)).min_by(
        |(one, a), (other, b)| {
            one.total_cmp(other).then((a.owner, a.part.segment).cmp(&(b.owner, b.part.segment)))
        },
    )?;
    (width < HAIRLINE + SKIN).then_some(Gap { tip, at, width, other })
}

/// The corners of the tip's own body. There are none where an opening takes the tip away.
fn corners(
    entity: &Entity,
    tip: Tip,
    pieces: &[Piece],
    is_near: impl Fn(&DVec3) -> bool,
) -> Vec<DVec3> {
    let before = match &entity.kind {
        Kind::Wall(wall) => tip.index.checked_sub(1).or(wall.closed.then(|| wall.points.len() - 1)),
        _ => None,
    };
    let adjoins = |segment: u32| [Some(tip.index), before].contains(&Some(segment as usize));
    let own = pieces
        .iter()
        .filter(|piece| piece.owner == tip.owner && piece.part.segment.is_none_or(adjoins));
    let blocks = own.filter_map(|piece| match &piece.part.solid {
        Solid::Block(block) => Some(block.corners().map(|corner| piece.placement.to_world(corner))),
        _ => None,
    });
    blocks.flatten().filter(is_near).collect()
}

/// The pieces that touch the outline neither directly nor through one another.
fn unconnected(pieces: Vec<Piece<'_>>, outline: impl Fn(DVec3) -> DVec3) -> Vec<Piece<'_>> {
    let (mut reached, mut apart): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|piece| piece.touches(&outline));
    while let Some(piece) = reached.pop() {
        reached.extend(apart.extract_if(.., |other| other.touches(piece.plan())));
    }
    apart
}

fn report(subject: &Subject, gap: &Gap) -> Finding {
    let (entity, other) = (subject.entity(gap.tip.owner), subject.entity(gap.other.owner));
    let is_own = gap.tip.owner == gap.other.owner;
    let between = if is_own {
        format!("in `{}`", entity.name)
    } else {
        format!("between `{}` and `{}`", entity.name, other.name)
    };
    let message = format!(
        "a gap of {} {between}, at {}",
        words::length(gap.width as f32),
        words::place(gap.at.as_vec3())
    );
    let mut finding = subject.finding(Lint::HairlineGap, gap.tip.owner, gap.at.as_vec3(), message);
    finding.entities.extend((!is_own).then(|| other.name.clone()));
    finding.fix = subject.world.body(gap.tip.owner).map(|body| {
        let joint = body.placement.to_local(joint(other, gap)).xz();
        let wider = (2.0 * gap.width / body.placement.scale * 1e3 - 0.01).ceil();
        Fix::edit("Close the gap", subject.level, gap.tip.owner.index(), |entity| match &mut entity
            .kind
        {
            Kind::Wall(wall) => move_point(wall, gap.tip.index, joint),
            Kind::Door(door) => {
                door.width = ((f64::from(door.width) * 1e3 + wider).round() / 1e3) as f32
            }
            _ => {}
        })
    });
    finding
}

/// Where the tip should go: onto the other's nearest point, or else its centre line.
fn joint(other: &Entity, gap: &Gap) -> DVec3 {
    let segment = gap.other.part.segment.unwrap_or(0) as usize;
    let [start, end] = [segment, segment + 1]
        .map(|index| gap.other.placement.to_world(point(other, index)).with_y(gap.at.y));
    let on_line = start.lerp(
        end,
        ((gap.at - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0),
    );
    let joint = [start, end]
        .into_iter()
        .find(|point| point.distance(on_line) < HAIRLINE)
        .unwrap_or(on_line);
    // Moving a corner turns two segments, so it goes no farther than it must.
    if gap.tip.is_end {
        joint
    } else {
        gap.at + (joint - gap.at).clamp_length_max(gap.width * 2.0 + 0.01)
    }
}

/// Moves a point, leaving the openings beyond it where they are.
fn move_point(wall: &mut Wall, index: usize, to: DVec2) {
    let length = |wall: &Wall, segments| {
        wall.segments().take(segments).map(|[start, end]| start.distance(end)).sum::<f32>()
    };
    let (to_point, to_next) = (length(wall, index), length(wall, index + 1));
    wall.points[index] = ((to * 1e5).round() / 1e5 + 0.0).as_vec2();
    let gained = length(wall, index + 1) - to_next;
    for opening in wall.openings.iter_mut().filter(|opening| opening.along > to_point) {
        opening.along = ((opening.along + gained) * 1e4).round() / 1e4;
    }
}
