//! A fixed tree of boxes, sixteen to a node.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use glam::{Vec3, Vec3A};

use super::pack::{Boxes, PackedBox};
use super::{LANES, Probe, Ray, lanes_of, simd_level};

const BINS: usize = 12;
/// From this depth on, splits are even, which bounds the depth of any tree.
const FREE_DEPTH: usize = 8;
/// Nodes that can wait at once: fifteen for each level of the deepest tree.
const STACK: usize = 256;

#[derive(Clone, Debug)]
pub struct Bvh {
    nodes: Vec<Node>,
}

/// Boxes as whole steps from a corner. Searches wait on memory, and this way a node is two cache lines.
#[derive(Clone, Debug, Default)]
#[repr(C, align(128))]
struct Node {
    centre: [[u8; LANES]; 3],
    half: [[u8; LANES]; 3],
    corner: Vec3,
    step: Vec3,
    /// The place of the first of its children, which follow one another.
    first: u32,
    /// A bit for each lane in use.
    used: u16,
    /// Whether the children are items, and not nodes.
    is_leaf: bool,
}

impl Node {
    fn new(children: &[Group], first: usize, is_leaf: bool) -> Self {
        let hull = children.iter().map(|child| child.hull).fold(Hull::EMPTY, Hull::union);
        let slack = PackedBox::slack(hull.min.abs().max(hull.max.abs()).max_element());
        let (corner, step) = (hull.min, (hull.max - hull.min + slack) / f32::from(u8::MAX));
        let used = ((1_u32 << children.len()) - 1) as u16;
        let mut node = Self {
            corner: corner.into(),
            step: step.into(),
            first: first as u32,
            used,
            is_leaf,
            ..Self::default()
        };
        for (lane, Group { hull, .. }) in children.iter().enumerate() {
            let (min, max) = ((hull.min - corner) / step, (hull.max - corner) / step);
            let centre = ((min + max) * 0.5).round();
            let half = ((max - centre).max(centre - min) + slack / step).ceil();
            for axis in 0..3 {
                (node.centre[axis][lane], node.half[axis][lane]) =
                    (centre[axis] as u8, half[axis] as u8);
            }
        }
        node
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S) -> Boxes<S> {
        let Self { centre: [x, y, z], half: [half_x, half_y, half_z], corner, step, .. } = self;
        Boxes {
            centre: [
                widened(simd, x).mul_add(step.x, corner.x),
                widened(simd, y).mul_add(step.y, corner.y),
                widened(simd, z).mul_add(step.z, corner.z),
            ],
            half: [
                widened(simd, half_x) * step.x,
                widened(simd, half_y) * step.y,
                widened(simd, half_z) * step.z,
            ],
        }
    }
}

#[inline(always)]
fn widened<S: Simd>(simd: S, steps: &[u8; LANES]) -> f32x16<S> {
    let mut widened = [0.0; LANES];
    for (wide, &narrow) in widened.iter_mut().zip(steps) {
        *wide = f32::from(narrow);
    }
    f32x16::load_array(simd, widened)
}

/// A run of items that lie close together.
struct Group {
    range: Range<usize>,
    hull: Hull,
}

impl Group {
    fn new(items: &[Item], range: Range<usize>) -> Self {
        Self {
            hull: items[range.clone()].iter().map(|item| item.hull).fold(Hull::EMPTY, Hull::union),
            range,
        }
    }
}

#[derive(Clone, Copy)]
struct Hull {
    min: Vec3A,
    max: Vec3A,
}

impl Hull {
    const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn half_area(&self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

#[derive(Clone, Copy)]
struct Item {
    hull: Hull,
    index: u32,
}

impl Item {
    fn middle(&self) -> Vec3A {
        self.hull.min + self.hull.max
    }
}

impl Bvh {
    /// Also returns the order of the items: searches report places in that list, where neighbours lie together.
    pub fn new(boxes: impl Iterator<Item = [Vec3A; 2]>) -> (Self, Vec<u32>) {
        let mut items: Vec<Item> = boxes
            .zip(0..)
            .map(|([min, max], index)| Item { hull: Hull { min, max }, index })
            .collect();
        let (mut bvh, all) =
            (Self { nodes: vec![Node::default()] }, Group::new(&items, 0..items.len()));
        bvh.fill_node(0, &mut items, all, 0);
        bvh.nodes.shrink_to_fit();
        (bvh, items.iter().map(|item| item.index).collect())
    }

    fn fill_node(&mut self, index: usize, items: &mut [Item], group: Group, depth: usize) {
        if group.range.len() <= LANES {
            let singles: Vec<Group> =
                group.range.clone().map(|item| Group::new(items, item..item + 1)).collect();
            self.nodes[index] = Node::new(&singles, group.range.start, true);
            return;
        }
        let (children, first) = (divide(items, group, depth), self.nodes.len());
        self.nodes[index] = Node::new(&children, first, false);
        self.nodes.resize(first + children.len(), Node::default());
        for (child, index) in children.into_iter().zip(first..) {
            self.fill_node(index, items, child, depth + 1);
        }
    }

    /// Visits the items whose boxes the probe may meet.
    #[inline]
    pub fn search<B>(
        &self,
        probe: &impl Probe,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        dispatch!(simd_level(), simd => self.descend(simd, #[inline(always)] |boxes| probe.test(boxes), &mut visit))
    }

    /// The least value that `crossing` gives, passing over the boxes that the ray enters after it.
    #[inline]
    pub fn first_along(
        &self,
        ray: &Ray,
        mut crossing: impl FnMut(usize) -> Option<f64>,
    ) -> Option<f64> {
        let first = std::cell::Cell::new(None::<f64>);
        let mut visit = |item| {
            first.set(crossing(item).into_iter().chain(first.get()).reduce(f64::min));
            ControlFlow::<()>::Continue(())
        };
        let limit = || first.get().map_or(1.0, |t| t as f32 + 1e-6);
        let _ = dispatch!(simd_level(), simd => self.descend(simd, #[inline(always)] |boxes| ray.before(boxes, limit()), &mut visit));
        first.get()
    }

    #[inline(always)]
    fn descend<S: Simd, B>(
        &self,
        simd: S,
        test: impl Fn(&Boxes<S>) -> u32,
        visit: &mut impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut stack, mut waiting, mut next) = ([0_u32; STACK], 0, 0);
        loop {
            let node = &self.nodes[next as usize];
            let mut met = lanes_of(test(&node.boxes(simd)) & u32::from(node.used))
                .map(|lane| node.first + lane as u32);
            if node.is_leaf {
                for item in met {
                    visit(item as usize)?;
                }
            } else if let Some(child) = met.next() {
                next = child;
                for sibling in met {
                    stack[waiting] = sibling;
                    waiting += 1;
                }
                continue;
            }
            let Some(top) = waiting.checked_sub(1) else { return ControlFlow::Continue(()) };
            (waiting, next) = (top, stack[top]);
        }
    }
}

/// Sorts a group into at most sixteen.
fn divide(items: &mut [Item], whole: Group, depth: usize) -> Vec<Group> {
    let mut groups = vec![whole];
    while groups.len() < LANES {
        let urgency = |group: &Group| {
            group.range.len() as f32 * if depth < FREE_DEPTH { group.hull.half_area() } else { 1.0 }
        };
        let splittable = (0..groups.len()).filter(|&index| groups[index].range.len() > LANES);
        let Some(worst) =
            splittable.max_by(|&a, &b| urgency(&groups[a]).total_cmp(&urgency(&groups[b])))
        else {
            break;
        };
        let Group { range, .. } = groups.swap_remove(worst);
        let run = &mut items[range.clone()];
        let middle = range.start
            + (depth < FREE_DEPTH).then(|| split_by_area(run)).flatten().unwrap_or(run.len() / 2);
        groups.extend([range.start..middle, middle..range.end].map(|half| Group::new(items, half)));
    }
    groups
}

/// Parts the items where the two sides have the least surface, and returns the size of the first.
fn split_by_area(items: &mut [Item]) -> Option<usize> {
    let middles = items
        .iter()
        .map(|item| Hull { min: item.middle(), max: item.middle() })
        .fold(Hull::EMPTY, Hull::union);
    let per_bin = (BINS as f32 - 0.01) / (middles.max - middles.min).max(Vec3A::splat(1e-20));
    let bins_of = |item: &Item| {
        ((item.middle() - middles.min) * per_bin).to_array().map(|bin| (bin as usize).min(BINS - 1))
    };
    let mut bins = [[(Hull::EMPTY, 0_usize); BINS]; 3];
    for item in items.iter() {
        for (axis, bin) in bins_of(item).into_iter().enumerate() {
            bins[axis][bin] = (bins[axis][bin].0.union(item.hull), bins[axis][bin].1 + 1);
        }
    }
    let join = |a: (Hull, usize), b: (Hull, usize)| (a.0.union(b.0), a.1 + b.1);
    let cost = |(hull, count): (Hull, usize)| hull.half_area() * count.div_ceil(LANES) as f32;
    let mut best: Option<(f32, usize, usize)> = None;
    for (axis, bins) in bins.iter().enumerate() {
        let mut after = *bins;
        (0..BINS - 1).rev().for_each(|bin| after[bin] = join(after[bin], after[bin + 1]));
        let mut before = (Hull::EMPTY, 0);
        for cut in 1..BINS {
            before = join(before, bins[cut - 1]);
            let total = cost(before) + cost(after[cut]);
            if before.1 > 0 && after[cut].1 > 0 && best.is_none_or(|(least, ..)| total < least) {
                best = Some((total, axis, cut));
            }
        }
    }
    let (_, axis, cut) = best?;
    let mut first = 0;
    for index in 0..items.len() {
        if bins_of(&items[index])[axis] < cut {
            items.swap(first, index);
            first += 1;
        }
    }
    Some(first)
}
