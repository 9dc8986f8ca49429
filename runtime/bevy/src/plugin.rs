//! Plays one frame of the graphs in each of the app's updates.

use std::collections::HashSet;
use std::ops::{Deref, DerefMut};

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::{
    Added, Entity, IntoScheduleConfigs, MessageReader, Mut, Query, RemovedComponents, ResMut, Resource, SystemSet,
};
use bevy_time::Time;
use pulsar_runtime::{Fallible, Fault, World};

use crate::components::{Blueprint, BlueprintError, FromBlueprint, ToBlueprint, from_bevy};
use crate::scene::{BevyHost, Ecs};

/// The length of a frame in an app that has no `Time`.
const DEFAULT_DELTA_TIME: f64 = 1.0 / 60.0;

/// `BlueprintPlugin::new(Blueprints::<Scene>::load, Blueprints::reload)`, where `Scene` is the game's `host!`.
pub struct BlueprintPlugin<H: BevyHost, Source> {
    load: fn(&mut World<H>) -> Fallible<Source>,
    reload: fn(&mut Source, &mut World<H>) -> Vec<Fault>,
}

/// The graphs run in this set, in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlueprintSystems;

/// The graphs' world, as a resource. Reading and writing variables, seeding and saving work on it directly.
#[derive(Resource)]
pub struct Graphs<H: BevyHost> {
    world: World<H>,
    reload: Reload<H>,
    changes: Changes,
}

type Reload<H> = Box<dyn FnMut(&mut World<H>) -> Vec<Fault> + Send + Sync>;

/// What the game has done since the last frame.
#[derive(Default)]
struct Changes {
    removed: Vec<Entity>,
    added: Vec<Entity>,
    events: Vec<ToBlueprint>,
}

impl<H: BevyHost, Source> BlueprintPlugin<H, Source> {
    pub fn new(
        load: fn(&mut World<H>) -> Fallible<Source>,
        reload: fn(&mut Source, &mut World<H>) -> Vec<Fault>,
    ) -> Self {
        Self { load, reload }
    }
}

impl<H: BevyHost, Source: Send + Sync + 'static> Plugin for BlueprintPlugin<H, Source> {
    /// Panics if the classes cannot be loaded, as Bevy's own plugins do when they cannot start.
    fn build(&self, app: &mut App) {
        let mut world = World::new(H::default());
        let mut source = (self.load)(&mut world).unwrap_or_else(|fault| panic!("cannot load the Blueprints: {fault}"));
        let reload = self.reload;
        let reload = Box::new(move |world: &mut World<H>| reload(&mut source, world));
        app.insert_resource(Graphs { world, reload, changes: Changes::default() })
            .add_message::<ToBlueprint>()
            .add_message::<FromBlueprint>()
            .add_message::<BlueprintError>()
            .add_systems(Update, (note_changes::<H>, play_frame::<H>).chain().in_set(BlueprintSystems));
    }
}

impl<H: BevyHost> Graphs<H> {
    /// Lends the app's world to the graphs, for whatever runs their code or needs the scene, such as `World::call`.
    pub fn with<R>(ecs: &mut Ecs, action: impl FnOnce(&mut World<H>) -> R) -> R {
        ecs.resource_scope(|ecs, mut graphs: Mut<Self>| graphs.world.lend(ecs, H::ecs, action))
    }
}

impl<H: BevyHost> Deref for Graphs<H> {
    type Target = World<H>;

    fn deref(&self) -> &World<H> {
        &self.world
    }
}

impl<H: BevyHost> DerefMut for Graphs<H> {
    fn deref_mut(&mut self) -> &mut World<H> {
        &mut self.world
    }
}

fn note_changes<H: BevyHost>(
    mut graphs: ResMut<Graphs<H>>,
    mut removed: RemovedComponents<Blueprint>,
    added: Query<Entity, Added<Blueprint>>,
    mut events: MessageReader<ToBlueprint>,
) {
    let changes = &mut graphs.changes;
    changes.removed.extend(removed.read());
    changes.added.extend(&added);
    changes.events.extend(events.read().cloned());
}

fn play_frame<H: BevyHost>(ecs: &mut Ecs) {
    let delta_time = ecs.get_resource::<Time>().map_or(DEFAULT_DELTA_TIME, Time::delta_secs_f64);
    ecs.resource_scope(|ecs, graphs: Mut<Graphs<H>>| {
        let Graphs { world, reload, changes } = graphs.into_inner();
        world.lend(ecs, H::ecs, |world| {
            for fault in reload(world) {
                world.host_mut().report(pulsar_runtime::Entity::NONE, fault);
            }
            changes.apply(world);
            world.frame(delta_time);
        });
    });
}

impl Changes {
    fn apply<H: BevyHost>(&mut self, world: &mut World<H>) {
        self.removed.iter().for_each(|&entity| world.stop(from_bevy(entity)));
        // An entity whose class was replaced gets the new one in the next frame, when the old one has had `end_play`.
        let removed: HashSet<_> = self.removed.drain(..).collect();
        let replaced = self.added.extract_if(.., |entity| removed.contains(entity)).collect();
        for entity in std::mem::replace(&mut self.added, replaced) {
            // One that a graph spawned has its instance already.
            if let Some(Blueprint { class }) = world.host_mut().ecs().get::<Blueprint>(entity).cloned()
                && world.class_of(from_bevy(entity)).is_none()
                && let Err(fault) = world.spawn(&class, from_bevy(entity))
            {
                world.host_mut().report(from_bevy(entity), fault);
            }
        }
        for ToBlueprint { event, target, fields } in self.events.drain(..) {
            match target.map(from_bevy) {
                Some(target) => {
                    world.send(&event, target, fields).unwrap_or_else(|fault| world.host_mut().report(target, fault))
                }
                None => world.broadcast(&event, fields),
            }
        }
    }
}
