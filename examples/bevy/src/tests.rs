use bevy_transform::components::Transform;
use pulsar_bevy::{BlueprintError, Graphs, from_bevy};

use super::*;

fn play(app: &mut App, frames: usize) {
    (0..frames).for_each(|_| app.update());
}

fn instances(app: &App) -> usize {
    app.world().resource::<Graphs<Scene>>().instances().count()
}

fn shells(app: &mut App) -> Vec<(Entity, Transform)> {
    let mut query = app.world_mut().query::<(Entity, &Blueprint, &Transform)>();
    query.iter(app.world()).filter(|(_, it, _)| it.class == "Shell").map(|(entity, _, at)| (entity, *at)).collect()
}

#[test]
fn graphs_spawn_move_and_despawn_bevy_entities_and_events_go_both_ways() {
    let mut app = game();
    let turret = app.world_mut().spawn(Blueprint::new("Turret")).id();
    play(&mut app, 5);
    let [(shell, transform)] = shells(&mut app)[..] else { panic!("one shell is in the air") };
    assert_eq!(transform.translation.x, 4.0);
    assert_eq!(app.world().get::<ChildOf>(shell), Some(&ChildOf(turret)));
    assert_eq!(app.world().resource::<Graphs<Scene>>().get(from_bevy(turret), "shots"), Ok(1));
    play(&mut app, 60);
    assert!(app.world().get_entity(turret).is_err(), "the turret has retired");
    assert_eq!((shells(&mut app).len(), instances(&app)), (0, 0));
}

#[test]
fn bevy_ends_an_instance_by_a_despawn_or_by_taking_its_component() {
    let mut app = game();
    let [gone, stripped] = [(); 2].map(|()| app.world_mut().spawn(Blueprint::new("Turret")).id());
    play(&mut app, 3);
    assert_eq!(instances(&app), 4);
    app.world_mut().despawn(gone);
    app.world_mut().entity_mut(stripped).remove::<Blueprint>().insert(Blueprint::new("Shell"));
    play(&mut app, 2);
    let graphs = app.world().resource::<Graphs<Scene>>();
    assert_eq!(graphs.class_of(from_bevy(stripped)).map(|class| class.name.as_str()), Some("Shell"));
    assert_eq!(instances(&app), 2);
}

#[test]
fn an_unknown_class_is_an_error_message() {
    let mut app = game();
    let entity = app.world_mut().spawn(Blueprint::new("Turet")).id();
    play(&mut app, 1);
    let errors: Vec<_> = app.world_mut().resource_mut::<Messages<BlueprintError>>().drain().collect();
    assert!(matches!(&errors[..], [error] if error.entity == Some(entity) && error.fault.message().contains("Turet")));
}

#[test]
fn a_graph_that_the_game_calls_sees_the_scene() {
    let mut app = game();
    let turret = app.world_mut().spawn(Blueprint::new("Turret")).id();
    play(&mut app, 1);
    Graphs::<Scene>::with(app.world_mut(), |world| world.call(from_bevy(turret), "retire", &[])).unwrap();
    assert!(app.world().get_entity(turret).is_err());
}
