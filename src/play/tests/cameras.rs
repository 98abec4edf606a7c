use super::*;
use crate::perception::Projection;

fn grove() -> Simulation {
    game(
        "()",
        r#"(name: "p", at: (1.5, 0, 0), kind: Player()), (name: "post", at: (0, 0, 4), kind: Prop(Box(size: (1, 6, 1)))),
        (name: "cam", at: (1.5, 2, 8), kind: Camera(focus: "p", follow: Offset))"#,
    )
}

fn opacity_after(game: &mut Simulation, x: f32, steps: u64) -> f32 {
    game.put("p", x, 0.0);
    (0..steps).for_each(|_| game.step());
    game.opacity(game.named("cam"), game.named("post"))
}

#[test]
fn an_occluder_fades_out_holds_and_comes_back_in_the_lens_s_times() {
    let game = &mut grove();
    assert_eq!(opacity_after(game, 1.5, 1), 1.0);
    assert_near(opacity_after(game, 0.0, 3), 0.75, 1e-3);
    assert_eq!(opacity_after(game, 0.0, 6), 0.25);
    assert_eq!(game.pose_of("cam").at.x, 0.0);
    assert_eq!(opacity_after(game, 1.5, 15), 0.25);
    assert_near(opacity_after(game, 1.5, 9), 0.625, 1e-3);
    assert_eq!(opacity_after(game, 1.5, 9), 1.0);
}

#[test]
fn nothing_flickers_at_an_edge() {
    let game = &mut grove();
    let opacities: Vec<f32> =
        (0..40).map(|turn| opacity_after(game, [0.0, 1.5][turn % 2], 2)).collect();
    assert!(opacities.is_sorted_by(|a, b| a >= b) && opacities[39] == 0.25, "{opacities:?}");
}

#[test]
fn nothing_lags_after_a_teleport() {
    let game = &mut grove();
    assert_eq!(opacity_after(game, 30.0, 1), 1.0);
    assert_eq!(opacity_after(game, 0.0, 1), 0.25);
    assert_eq!(opacity_after(game, 30.0, 1), 1.0);
}

#[test]
fn a_live_projection_decides_what_is_drawn() {
    let mut game = grove();
    let (camera, post) = (game.named("cam"), game.named("post"));
    assert!(game.view(camera).unwrap().draws(post));
    let narrow = Projection { aspect: 0.1, ..game.view(camera).unwrap().projection() };
    game.set_projection(camera, narrow).unwrap();
    assert!(game.set_projection(camera, Projection { aspect: f32::NAN, ..narrow }).is_err());
    assert!(game.set_projection(post, narrow).is_err());
    assert!(!game.view(camera).unwrap().draws(post));
}
