use std::num::NonZeroUsize;

use super::*;
use crate::play::Budget;

const PAIR: &str =
    r#"(name: "g", sight: "eye", kind: Guard()), (name: "p", at: (0, 0, 50), kind: Player())"#;

fn steps_to_find(sight: &str, cover: &str, x: f32, z: f32) -> Option<u64> {
    let mut game = game(sight, &format!("{PAIR}, {cover}"));
    game.put("p", x, z);
    game.run_for(600, EventKind::Found).first().map(|event| event.step)
}

#[test]
fn awareness_fills_faster_when_near_central_and_exposed() {
    let find = |cover, x, z| steps_to_find("()", cover, x, z).unwrap();
    let low_wall = r#"(name: "w", kind: Wall(points: [(-3, -5), (3, -5)], height: 1.2))"#;
    assert!(find("", 0.0, -3.0) < find("", 0.0, -6.0));
    assert!(find("", 0.0, -6.0) < find("", 3.6, -4.8));
    assert!(find("", 0.0, -6.0) < find(low_wall, 0.0, -6.0));
}

#[test]
fn the_close_zone_fills_at_the_full_rate_and_the_peripheral_one_slowly() {
    let sight = "(close: 2, peripheral: (fov: 200, range: 6, strength: 0.4))";
    assert_eq!(steps_to_find(sight, "", 0.0, 1.2), Some(30));
    assert!(
        steps_to_find(sight, "", 4.0, 0.0).unwrap()
            > 3 * steps_to_find(sight, "", 0.0, -4.0).unwrap()
    );
    assert_eq!(steps_to_find(sight, "", 0.0, 4.0), None);
    assert_eq!(
        steps_to_find("(peripheral: (strength: 0), awareness: (fill: 0))", "", 4.0, -1.0),
        None
    );
}

#[test]
fn a_found_target_is_kept_farther_out_and_lost_once_awareness_has_drained() {
    let mut game = game("(range: 10, keep_range: 14, awareness: (fill: 0, drain: 2))", PAIR);
    let (guard, player) = (game.named("g"), game.named("p"));
    game.put("p", 0.0, -12.0);
    assert_eq!(game.run_for(5, EventKind::Sighted), []);
    game.put("p", 0.0, -8.0);
    assert_eq!(game.run_for(1, EventKind::Found).len(), 1);
    game.put("p", 0.0, -12.0);
    assert_eq!(game.run_for(4, EventKind::Hidden), []);
    game.put("p", 0.0, -15.0);
    game.advance(1.0);
    assert_near(game.awareness(guard, player), 0.5, 1e-3);
    let lost = game.run_for(100, EventKind::Lost);
    assert_eq!((lost.len(), lost[0].step, lost[0].at.z), (1, 130, -12.0));
    game.put("p", 0.0, -12.0);
    assert_eq!(game.run_for(5, EventKind::Sighted), []);
}

#[test]
fn what_holds_at_the_start_is_told_with_the_first_step() {
    let mut game = game("(fov: 360, range: 60, awareness: (fill: 0))", PAIR);
    game.advance(0.001);
    assert_eq!(game.events(), []);
    game.step();
    let told: Vec<_> = game.events().iter().map(|event| (event.kind, event.step)).collect();
    assert_eq!(told, [(EventKind::Sighted, 0), (EventKind::Found, 0)]);
    game.remove(game.named("p")).unwrap();
    assert_eq!(game.run_for(3, EventKind::Lost).len(), 1);
}

#[test]
fn a_still_viewer_notices_a_door_and_a_target_without_a_body() {
    let mut game = game(
        r#"(targets: ["player", "marker"])"#,
        r#"(name: "g", sight: "eye", kind: Guard()), (name: "p", at: (0, 0, -6), kind: Player()),
        (name: "door", at: (0, 0, -5), kind: Door(width: 2)), (name: "lure", at: (3, 0, -5), kind: Marker)"#,
    );
    assert_eq!(game.run_for(3, EventKind::Sighted).len(), 1);
    game.set_open(game.named("door"), true).unwrap();
    assert_eq!(game.run_for(3, EventKind::Sighted)[0].target, game.named("p"));
    game.put("lure", 3.0, 5.0);
    assert_eq!(game.run_for(3, EventKind::Hidden)[0].target, game.named("lure"));
}

#[test]
fn a_budget_keeps_the_nearest_fresh_and_every_answer_within_its_bound() {
    for (viewers, looks) in [(9, 1), (10, 2), (23, 5), (40, 8), (3, 3)] {
        let guard = |number| {
            format!(
                r#"(name: "g{number}", at: ({}, 0, 3), sight: "eye", kind: Guard()),"#,
                viewers - number
            )
        };
        let guards: String = (0..viewers).map(guard).collect();
        let mut game = game("()", &format!(r#"{guards} (name: "p", kind: Player())"#));
        let budget = Budget { looks: NonZeroUsize::new(looks).unwrap(), focus: game.named("p") };
        game.set_budget(Some(budget));
        for _ in 0..100 {
            game.step();
            let ages: Vec<u64> =
                game.world().viewers().filter_map(|viewer| game.answer_age(viewer)).collect();
            assert_eq!(ages.iter().filter(|&&age| age == 0).count(), looks);
            assert!(ages.iter().rev().take(looks / 2).all(|&age| age == 0));
            assert!(ages.iter().all(|&age| age <= budget.oldest_answer(viewers)), "{ages:?}");
        }
    }
}
