use super::*;
use crate::review::Review;
use crate::review::testing::{CROSSING, level};

fn outcome(entities: &str, expectation: &str) -> Outcome {
    Review::of(&level(entities, &format!("expect: [{expectation}]"))).outcomes.remove(0)
}

#[test]
fn times_and_negations_nest() {
    let sees = r#"Sees("gate", "hero")"#;
    for (pattern, passes) in [
        ("_", false),
        ("Not(Not(_))", false),
        ("At(4, _)", true),
        ("Not(At(4, _))", false),
        ("At(1, Not(_))", true),
        ("During(0, 2.7, Not(_))", true),
        ("During(0, 2.9, Not(_))", false),
        ("During(3, 9, _)", true),
        ("Not(During(0, 4, _))", true),
        ("Not(During(0, 4, Not(_)))", true),
        ("Not(During(0, 2, Not(_)))", false),
        ("During(0, 1, At(4, _))", true),
        ("At(4, Not(During(0, 1, _)))", true),
        ("During(4.005, 4.006, _)", true),
    ] {
        assert_eq!(outcome(CROSSING, &pattern.replace('_', sees)).passed, passes, "{pattern}");
    }
}

#[test]
fn a_failure_says_what_why_and_when() {
    let failure = outcome(CROSSING, r#"During(0, 12, Not(Sees("gate", "hero")))"#);
    assert_eq!(failure.expected, "`gate` does not see `hero` from 0 s to 12 s");
    assert_eq!(failure.evidence.happened, "`gate` sees `hero`");
    assert_eq!(failure.when(), "first wrong at 2.8 s, and until 9.2 s");

    let failure = outcome(CROSSING, r#"At(11, Sees("gate", "hero"))"#);
    assert_eq!(failure.evidence.why, "blocked by `wall`");
    assert_eq!(failure.when(), "wrong at 11 s, as it has been since 9.22 s");
    assert!((failure.evidence.line.unwrap().end.z + 5.0).abs() < 1e-3);
}

#[test]
fn finding_and_shooting_come_after_seeing() {
    for fact in [r#"Finds("gate", "hero")"#, r#"ShootsAt("gate", "hero")"#] {
        assert!(outcome(CROSSING, &format!("During(0, 2.9, Not({fact}))")).passed, "{fact}");
        assert!(outcome(CROSSING, &format!("At(8, {fact})")).passed, "{fact}");
    }
    assert_eq!(
        outcome(CROSSING, r#"At(1, Finds("gate", "hero"))"#).evidence.why,
        "never seen so far; now blocked by `wall`"
    );
}

#[test]
fn opacity_and_area_have_their_tolerances() {
    let scene = r#"
        (name: "hero", kind: Player()),
        (name: "oak", at: (0, 0, 5), kind: Tree("oak")),
        (name: "cam", at: (0, 2, 10), kind: Camera(focus: "hero")),
        (name: "eye", at: (50, 0, 0), sight: "s", kind: Marker),
    "#;
    assert!(outcome(scene, r#"At(1, Opacity("oak", "cam", 0.26))"#).passed);
    let failure = outcome(scene, r#"At(1, Opacity("oak", "cam", 0.27))"#);
    assert_eq!((failure.passed, failure.evidence.amount), (false, Some(0.25)));
    assert!(outcome(scene, r#"ConeArea("eye", 314.4)"#).passed);
    assert!(!outcome(scene, r#"ConeArea("eye", 314.6)"#).passed);
}

#[test]
fn a_missing_name_fails_either_way_round() {
    for expectation in [r#"Sees("gate", "nobody")"#, r#"Not(Sees("gate", "nobody"))"#] {
        let failure = outcome(CROSSING, expectation);
        assert_eq!(
            (failure.passed, failure.evidence.why.as_str()),
            (false, "there is no entity `nobody`")
        );
    }
}

#[test]
fn nobody_sees_who_is_out_of_the_game() {
    let mut level = level(
        r#"(name: "gate", sight: "s", kind: Turret()), (name: "hero", at: (0, 0, -5), kind: Player())"#,
        r#"scene: (tracks: [(entity: "hero", keys: [(t: 1, state: Absent)])]), expect: [Sees("gate", "hero")]"#,
    );
    level.expect.push(at_step(60, opposite(level.expect[0].clone())));
    assert!(evaluate(&level).iter().all(|outcome| outcome.passed));
}

/// Whether an expectation holds, straight from its definition.
fn reference(expectation: &Expectation, step: usize, history: &[[bool; 2]]) -> bool {
    let step_at = |time: f32| (time * 60.0).round() as usize;
    match expectation {
        Expectation::Not(inner) => !reference(inner, step, history),
        Expectation::At(time, inner) => reference(inner, step_at(*time), history),
        Expectation::During(from, to, inner) => {
            (step_at(*from)..=step_at(*to)).all(|step| reference(inner, step, history))
        }
        fact => history[step][usize::from(matches!(fact, Expectation::Finds(..)))],
    }
}

#[test]
fn one_pass_agrees_with_the_definition() {
    let mut level = level(CROSSING, "");
    let mut simulation = Simulation::new(&level).unwrap();
    let [gate, hero] = ["gate", "hero"].map(|name| simulation.world().find(name).unwrap());
    let mut history = Vec::new();
    for _ in 0..=600 {
        let found = simulation.contact(gate, hero).is_some_and(|contact| contact.found);
        history.push([simulation.world().eye(gate).unwrap().sees(hero), found]);
        simulation.step();
    }
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let fact = if random.bool() { Expectation::Sees } else { Expectation::Finds };
        let mut expectation = fact("gate".into(), "hero".into());
        for _ in 0..random.u8(0..5) {
            let (inner, from) = (Box::new(expectation), f32::from(random.u8(0..95)) / 10.0);
            expectation = match random.u8(0..3) {
                0 => Expectation::Not(inner),
                1 => Expectation::At(from, inner),
                _ => Expectation::During(from, from + f32::from(random.u8(0..5)) / 10.0, inner),
            };
        }
        level.expect.push(expectation);
    }
    for (expectation, outcome) in level.expect.iter().zip(evaluate(&level)) {
        assert_eq!(outcome.passed, reference(expectation, 0, &history), "{expectation:?}");
    }
}

#[test]
fn a_written_time_means_its_step() {
    for step in (0..600).chain(5_183_000..5_184_000) {
        let fact = Box::new(Expectation::Sees("a".into(), "b".into()));
        assert_eq!(Claim::of(&at_step(step, *fact.clone())).steps, step..=step);
        assert!(
            step > 600
                || Claim::of(&Expectation::During(seconds_of(step), seconds_of(step + 7), fact))
                    .steps
                    == (step..=step + 7)
        );
    }
}
