//! The way on which a player is seen least, for when none is unseen: first where, then when.

use glam::Vec3;

use super::graph::{Graph, Node};
use super::hazards::Recurring;
use super::quest::LEEWAY;
use super::straighten::farthest;
use crate::perception::Stance;
use crate::review::study::{Progress, Stopped, Waypoint};

/// The seconds of walking that one second in sight is worth.
const PRICE: f64 = 500.0;
/// Seconds between the times at which the player may stop or go.
const TICK: f64 = 0.05;
const MOST_PLACES: f64 = 1500.0;
const MOST_WAITS: f64 = 2400.0;

/// Empty if there is no way at all.
pub fn least(graph: &Graph, progress: &Progress) -> Result<Vec<Waypoint>, Stopped> {
    let corners = straightened(graph, &cheapest(graph));
    if corners.len() < 2 {
        return Ok(corners
            .iter()
            .map(|node| Waypoint { time: 0.0, at: node.at, stance: node.stance })
            .collect());
    }
    let seconds = |leg: &[&Node]| graph.quest.seconds_for(leg[0].at, leg[1].at, leg[0].stance);
    let tick = TICK.max(corners.windows(2).map(seconds).sum::<f64>() / MOST_PLACES);
    let mut places = Vec::new();
    for leg in corners.windows(2) {
        let ticks = (seconds(leg) / tick).ceil() as u32;
        let place = |count: u32| Place {
            at: leg[0].at.lerp(leg[1].at, count as f32 / ticks as f32),
            stance: leg[0].stance,
            is_corner: count == 0,
        };
        places.extend((0..ticks).map(place));
    }
    places.extend(corners.last().map(|node| Place {
        at: node.at,
        stance: node.stance,
        is_corner: true,
    }));
    timed(graph, &places, tick, progress)
}

fn rate(exposure: f64) -> f64 {
    1.0 + PRICE * exposure.min(1.0)
}

fn cheapest<'a>(graph: &'a Graph) -> Vec<&'a Node> {
    let costs = graph.costs_to_goal(|node| rate(node.exposure));
    let onwards = |&from: &usize| {
        let cost = |&(to, seconds): &(usize, f64)| {
            costs[to]
                + seconds * rate(graph.node(from).exposure).midpoint(rate(graph.node(to).exposure))
        };
        let nearer = graph.ways(from).filter(|&(to, _)| costs[to] < costs[from]);
        nearer.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|(to, _)| to)
    };
    let nodes: Vec<&Node> = std::iter::successors(graph.starts().next(), onwards)
        .map(|node| graph.node(node))
        .collect();
    if nodes.last().is_some_and(|node| node.is_goal) { nodes } else { Vec::new() }
}

/// Leaves out the nodes that save no exposure.
fn straightened<'a>(graph: &Graph, nodes: &[&'a Node]) -> Vec<&'a Node> {
    let cost = |from: &Node, to: &Node| {
        let strides = (f64::from(from.at.distance(to.at)) / graph.cell()).ceil().max(1.0) as u32;
        let exposure = |stride: u32| {
            graph
                .hazards
                .sightings(from.at.lerp(to.at, (stride as f32 + 0.5) / strides as f32), from.stance)
                .map(|sighting| sighting.share())
                .sum()
        };
        graph.quest.seconds_for(from.at, to.at, from.stance)
            * (0..strides).map(exposure).map(rate).sum::<f64>()
            / f64::from(strides)
    };
    let legs: Vec<f64> = nodes.windows(2).map(|leg| cost(leg[0], leg[1])).collect();
    let (mut kept, mut from) = (Vec::from_iter(nodes.first().copied()), 0);
    while from + 1 < nodes.len() {
        let start = nodes[from];
        let is_no_worse = |to: usize| {
            graph.quest.is_open(start.at, nodes[to].at, start.stance, LEEWAY)
                && cost(start, nodes[to]) <= legs[from..to].iter().sum::<f64>() * 1.001
        };
        from = farthest(from, nodes.len() - 1, |to| is_no_worse(to).then_some(()))
            .map_or(from + 1, |(to, ())| to);
        kept.push(nodes[from]);
    }
    kept
}

/// One tick's walk from the last.
struct Place {
    at: Vec3,
    stance: Stance,
    is_corner: bool,
}

/// Chooses where to wait, and for how long.
fn timed(
    graph: &Graph,
    places: &[Place],
    tick: f64,
    progress: &Progress,
) -> Result<Vec<Waypoint>, Stopped> {
    let stage = &graph.quest.stage;
    let waits = if stage.is_still() {
        1
    } else {
        (2.0 * stage.cycle.max(15.0) / tick).min(MOST_WAITS) as usize + 1
    };
    let time = |place: usize, waited: usize| (place + waited) as f64 * tick;
    // Each cell starts as the price of being at a place after so many ticks of waiting, and ends as that of getting there.
    let mut costs: Vec<Vec<f64>> = progress.map(0.5, places.len(), |index| {
        let Place { at, stance, .. } = places[index];
        let (sightings, collisions): (Vec<_>, Vec<_>) = (
            graph.hazards.sightings(at, stance).collect(),
            graph.hazards.collisions(at, stance).collect(),
        );
        let price = |waited: usize| {
            let is_in = |hazards: &[Recurring]| {
                f64::from(hazards.iter().any(|hazard| hazard.holds(time(index, waited))))
            };
            1.0 + PRICE * (is_in(&sightings) + PRICE * is_in(&collisions))
        };
        (0..waits).map(price).collect()
    })?;
    let before = |costs: &[Vec<f64>], (place, waited): (usize, usize)| {
        let ways = [
            place.checked_sub(1).map(|place| (place, waited)),
            waited.checked_sub(1).map(|waited| (place, waited)),
        ];
        ways.into_iter().flatten().min_by(|a, b| costs[a.0][a.1].total_cmp(&costs[b.0][b.1]))
    };
    for (place, waited) in
        (0..places.len()).flat_map(|place| (0..waits).map(move |waited| (place, waited)))
    {
        costs[place][waited] +=
            before(&costs, (place, waited)).map_or(0.0, |(place, waited)| costs[place][waited]);
    }
    let last = places.len() - 1;
    let end = (0..waits)
        .min_by(|&a, &b| costs[last][a].total_cmp(&costs[last][b]))
        .map(|waited| (last, waited));
    let mut states: Vec<_> = std::iter::successors(end, |&state| before(&costs, state)).collect();
    states.reverse();
    let moves = |index: usize| states.get(index + 1).map(|next| next.0 != states[index].0);
    let matters = |&index: &usize| {
        index == 0
            || moves(index) != moves(index - 1)
            || (moves(index) == Some(true) && places[states[index].0].is_corner)
    };
    let waypoint = |(place, waited): (usize, usize)| Waypoint {
        time: time(place, waited),
        at: places[place].at,
        stance: places[place].stance,
    };
    Ok((0..states.len()).filter(matters).map(|index| waypoint(states[index])).collect())
}
