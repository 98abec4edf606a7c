//! The floor as nodes and the straight ways between them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::OnceLock;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::hazards::{Hazards, Recurring};
use super::quest::Quest;
use crate::level::Figure;
use crate::perception::{STEP_HEIGHT, Stance};
use crate::review::study::{Floors, Grid, Progress, Spans, Stopped};

/// Metres by which a player may start above the floor, or below it.
const FIRST_STEP: f32 = 2.0;

/// A place, and how the player is there.
pub struct Node {
    pub at: Vec3,
    pub stance: Stance,
    pub is_goal: bool,
    /// The share of the time for which it is watched, counting each watcher.
    pub exposure: f64,
    cell: usize,
    /// Whether it lies at its cell's centre.
    is_regular: bool,
    hazards: Vec<Recurring>,
    safe: OnceLock<Spans>,
}

pub struct Graph<'a> {
    pub quest: &'a Quest,
    pub hazards: &'a Hazards<'a>,
    nodes: Floors<Node>,
    edges: Vec<Vec<u32>>,
}

impl<'a> Graph<'a> {
    /// Building it is that share of the work that is left.
    pub fn new(
        quest: &'a Quest,
        hazards: &'a Hazards<'a>,
        grid: Grid,
        share: f32,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let mut special: BTreeMap<usize, Vec<Vec3>> = BTreeMap::new();
        let doorways = quest.doorways.iter().filter_map(|&place| {
            quest.floors(place).find(|floor| floor.y <= place.y + STEP_HEIGHT)
        });
        for place in [quest.start, quest.goal].into_iter().chain(doorways) {
            grid.index(grid.place_of(place.xz()))
                .into_iter()
                .for_each(|cell| special.entry(cell).or_default().push(place));
        }
        let column = |cell: usize| {
            let (centre, mut nodes) = (grid.centre(cell), Vec::<Node>::new());
            for &stance in quest.stances() {
                let own = special.get(&cell).into_iter().flatten().filter(|&&place| {
                    place == quest.start || quest.fits(place, &quest.figure(stance))
                });
                let floors = quest
                    .floors(Vec3::new(centre.x, 0.0, centre.y))
                    .flat_map(|feet| quest.places_for(feet, stance, grid.cell as f32));
                for at in own.copied().chain(floors) {
                    if !nodes.iter().any(|node| (node.at, node.stance) == (at, stance)) {
                        nodes.push(Node::new(hazards, at, stance, cell, at.xz() == centre));
                    }
                }
            }
            nodes
        };
        let nodes = Floors::new(grid, progress.map(share * 0.7, grid.len(), column)?);
        let mut graph = Self { quest, hazards, nodes, edges: Vec::new() };
        graph.mark_goals();
        graph.edges = progress.map(share * 0.3, graph.len(), |node| graph.ways_from(node))?;
        Ok(graph)
    }

    /// The goal itself or, where the player does not fit there, the nodes right beside it.
    fn mark_goals(&mut self) {
        let (quest, cell) = (self.quest, self.cell() as f32);
        let fits = self.nodes.items.iter().any(|node| node.at == quest.goal);
        let (world, radius) = (&quest.stage.world, quest.stage.subject.figure.radius);
        let body = quest.goal_entity.and_then(|goal| world.body(goal));
        for node in &mut self.nodes.items {
            let is_beside = || {
                let (way, distance) = (quest.goal - node.at).normalize_and_length();
                let (thin, reach): (Figure, f32) =
                    (quest.figure(node.stance).thinned(), radius + cell);
                let obstacle = || {
                    world.obstacle_between(
                        node.at,
                        node.at + way * distance.min(reach),
                        &thin,
                        None,
                    )
                };
                distance <= reach + body.map_or(0.0, |body| 2.0 * body.radius as f32)
                    && obstacle()
                        .map_or(distance <= reach, |obstacle| Some(obstacle) == quest.goal_entity)
            };
            node.is_goal = if fits { node.at == quest.goal } else { is_beside() };
        }
    }

    fn ways_from(&self, index: usize) -> Vec<u32> {
        let (quest, grid, node) = (self.quest, self.nodes.grid, &self.nodes.items[index]);
        let figure = quest.figure(node.stance);
        // The player may have been put down against a wall, or in the air.
        let is_astray = node.at == quest.start
            && !(quest.fits(node.at, &figure)
                && quest.floors(node.at).any(|floor| (floor.y - node.at.y).abs() <= STEP_HEIGHT));
        let span = if is_astray { 2 + (f64::from(figure.radius) / grid.cell) as i32 } else { 2 };
        let mut ways = Vec::new();
        for offset in (-span..=span).flat_map(|z| (-span..=span).map(move |x| IVec2::new(x, z))) {
            let Some(cell) = grid.index(grid.place(node.cell) + offset) else { continue };
            for (other, next) in self.nodes.range(cell).zip(self.nodes.column(cell)) {
                // Two steps in one direction add nothing to one step and another.
                let is_needless = node.is_regular
                    && next.is_regular
                    && offset != IVec2::ZERO
                    && offset % 2 == IVec2::ZERO;
                let is_way = if next.stance != node.stance {
                    next.at == node.at
                } else if is_astray {
                    (next.at.y - node.at.y).abs() <= FIRST_STEP
                        && quest
                            .stage
                            .world
                            .obstacle_between(node.at, next.at, &figure.thinned(), None)
                            .is_none()
                } else {
                    !is_needless && quest.is_open(node.at, next.at, node.stance, STEP_HEIGHT)
                };
                ways.extend((is_way && other != index).then_some(other as u32));
            }
        }
        ways
    }

    pub fn cell(&self) -> f64 {
        self.nodes.grid.cell
    }

    pub fn len(&self) -> usize {
        self.nodes.items.len()
    }

    pub fn node(&self, node: usize) -> &Node {
        &self.nodes.items[node]
    }

    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.near(self.quest.start, 0.0).filter(|&node| self.node(node).at == self.quest.start)
    }

    pub fn near(&self, place: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        self.nodes.grid.around(place.xz(), radius).flat_map(|cell| self.nodes.range(cell))
    }

    /// Each node that can be reached directly, with the seconds that it takes.
    pub fn ways(&self, from: usize) -> impl Iterator<Item = (usize, f64)> {
        let node = self.node(from);
        self.edges[from].iter().map(move |&to| {
            (to as usize, self.quest.seconds_for(node.at, self.node(to as usize).at, node.stance))
        })
    }

    pub fn safe_times(&self, node: usize) -> &Spans {
        self.node(node).safe.get_or_init(|| self.hazards.safe_times(&self.node(node).hazards))
    }

    /// The least cost from each node to a goal, where a second at a node costs `rate`.
    pub fn costs_to_goal(&self, rate: impl Fn(&Node) -> f64) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.len()];
        // The bits of numbers that are not negative sort as the numbers do.
        let mut open: BinaryHeap<_> = (0..self.len())
            .filter(|&node| self.node(node).is_goal)
            .map(|node| Reverse((0_u64, node)))
            .collect();
        open.iter().for_each(|&Reverse((_, node))| costs[node] = 0.0);
        while let Some(Reverse((bits, node))) = open.pop() {
            if bits > costs[node].to_bits() {
                continue;
            }
            for (other, seconds) in self.ways(node) {
                let cost = costs[node]
                    + (seconds + 1e-9) * rate(self.node(node)).midpoint(rate(self.node(other)));
                if cost < costs[other] {
                    costs[other] = cost;
                    open.push(Reverse((cost.to_bits(), other)));
                }
            }
        }
        costs
    }
}

impl Node {
    fn new(hazards: &Hazards, at: Vec3, stance: Stance, cell: usize, is_regular: bool) -> Self {
        let mut all: Vec<Recurring> = hazards.sightings(at, stance).collect();
        let exposure = all.iter().map(Recurring::share).sum();
        all.extend(hazards.collisions(at, stance));
        Self {
            at,
            stance,
            is_goal: false,
            exposure,
            cell,
            is_regular,
            hazards: all,
            safe: OnceLock::new(),
        }
    }

    pub fn is_ever_safe(&self) -> bool {
        self.hazards.iter().all(|hazard| hazard.share() < 1.0 - 1e-9)
    }
}
