//! A headless Bevy game. A turret fires shells, and the game tells it to stop after the third.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use blueprints::{Blueprints, GameHost};
use pulsar_bevy::{Blueprint, BlueprintPlugin, FromBlueprint, ToBlueprint};

#[cfg(test)]
mod tests;

pulsar_bevy::host!(Scene);
impl GameHost for Scene {}

fn game() -> App {
    let mut app = App::new();
    app.add_plugins(BlueprintPlugin::new(Blueprints::<Scene>::load, Blueprints::reload));
    app.add_systems(Update, cease_fire);
    app
}

fn cease_fire(mut heard: MessageReader<FromBlueprint>, mut orders: MessageWriter<ToBlueprint>) {
    for shot in heard.read().filter(|it| it.event == "Turret.fired" && it.fields == [3.into()]) {
        orders.write(ToBlueprint { event: "Turret.retire".into(), target: Some(shot.sender), fields: vec![] });
    }
}

fn main() {
    let mut app = game();
    app.world_mut().spawn(Blueprint::new("Turret"));
    (0..120).for_each(|_| app.update());
}
