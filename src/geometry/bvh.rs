//! A fixed tree of boxes, sixteen to a node.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};
use glam::Vec3A;

use super::pack::PackedBox;
use super::{Bounds, LANES, Pack, Probe, Ray, lanes_of, simd_level};

/// Marks a key as an item and not a node.
const ITEM: u32 = 1 << 31;
const BINS: usize = 12;
/// From this depth on, splits are even, which bounds the depth of any tree.
const FREE_DEPTH: usize = 8;
/// Nodes that can wait at once: fifteen for each level of the deepest tree.
const STACK: usize = 256;

#[derive(Clone, Debug)]
pub struct Bvh {
    nodes: Vec<Pack>,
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

    fn of(items: &[Item]) -> Self {
        items.iter().map(|item| item.hull).fold(Self::EMPTY, Self::union)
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
        let mut bvh = Self { nodes: Vec::new() };
        bvh.add_node(&mut items, 0, 0);
        bvh.nodes.shrink_to_fit();
        (bvh, items.iter().map(|item| item.index).collect())
    }

    fn add_node(&mut self, items: &mut [Item], offset: usize, depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Pack::EMPTY);
        for (lane, (range, hull)) in groups(items, depth).into_iter().enumerate() {
            let start = offset + range.start;
            let key = if range.len() == 1 {
                ITEM | start as u32
            } else {
                self.add_node(&mut items[range], start, depth + 1)
            };
            let bounds = Bounds { min: hull.min.as_dvec3(), max: hull.max.as_dvec3() };
            self.nodes[index].set(lane, key, PackedBox::new(&bounds));
        }
        index as u32
    }

    /// Visits the items whose boxes the probe may meet.
    #[inline]
    pub fn search<B>(
        &self,
        probe: &impl Probe,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        dispatch!(simd_level(), simd => self.descend(
            simd,
            #[inline(always)] |simd, pack| probe.test(simd, &pack.load(simd)),
            &mut visit,
        ))
    }

    /// The least value that `crossing` gives, passing over the boxes that the ray enters after it.
    #[inline]
    pub fn first_along(
        &self,
        ray: &Ray,
        mut crossing: impl FnMut(usize) -> Option<f64>,
    ) -> Option<f64> {
        let first = std::cell::Cell::new(None::<f64>);
        let _: ControlFlow<()> = dispatch!(simd_level(), simd => self.descend(
            simd,
            #[inline(always)] |simd, pack| ray.before(&pack.load(simd), first.get().map_or(1.0, |t| t as f32 + 1e-6)),
            #[inline(always)] |item| {
                first.set(crossing(item).into_iter().chain(first.get()).reduce(f64::min));
                ControlFlow::Continue(())
            },
        ));
        first.get()
    }

    #[inline(always)]
    fn descend<S: Simd, B>(
        &self,
        simd: S,
        test: impl Fn(S, &Pack) -> u32,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut stack, mut waiting) = ([0_u32; STACK], 1);
        while waiting > 0 {
            waiting -= 1;
            let pack = &self.nodes[stack[waiting] as usize];
            for lane in lanes_of(test(simd, pack)) {
                match pack.keys[lane] {
                    // The root is no node's child, so 0 marks a lane that is not in use.
                    0 => {}
                    key if key & ITEM != 0 => visit((key & !ITEM) as usize)?,
                    node => {
                        stack[waiting] = node;
                        waiting += 1;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Sorts the items into at most sixteen runs that lie close together.
fn groups(items: &mut [Item], depth: usize) -> Vec<(std::ops::Range<usize>, Hull)> {
    if items.len() <= LANES {
        return items
            .iter()
            .enumerate()
            .map(|(index, item)| (index..index + 1, item.hull))
            .collect();
    }
    let mut groups = vec![(0..items.len(), Hull::of(items))];
    while groups.len() < LANES {
        let urgency = |(range, hull): &(std::ops::Range<usize>, Hull)| {
            if depth < FREE_DEPTH {
                hull.half_area() * range.len() as f32
            } else {
                range.len() as f32
            }
        };
        let splittable = (0..groups.len()).filter(|&index| groups[index].0.len() > LANES);
        let Some(worst) =
            splittable.max_by(|&a, &b| urgency(&groups[a]).total_cmp(&urgency(&groups[b])))
        else {
            break;
        };
        let (range, _) = groups.swap_remove(worst);
        let run = &mut items[range.clone()];
        let middle = range.start
            + (depth < FREE_DEPTH).then(|| split_by_area(run)).flatten().unwrap_or(run.len() / 2);
        groups.extend(
            [range.start..middle, middle..range.end]
                .map(|half| (half.clone(), Hull::of(&items[half]))),
        );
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
