//! Bevy's world as the scene of the graphs.

use bevy_ecs::prelude::{ChildOf, Children, Component, EntityWorldMut, Name};
pub use bevy_ecs::world::World as Ecs;
use bevy_math::{EulerRot, Quat};
use bevy_transform::components::Transform;
pub use pulsar_runtime::{ClassInfo, Entity, Fallible, Fault, Host, Pose, Value};

use crate::components::{Blueprint, BlueprintError, FromBlueprint, from_bevy, to_bevy};

/// A host whose scene is a Bevy world. `host!` implements it.
pub trait BevyHost: Host + Default + Send + Sync {
    /// The app's world while graphs run, and an empty one at other times.
    fn ecs(&mut self) -> &mut Ecs;
}

/// Declares the game's host: a struct whose field `ecs` is Bevy's world. The game then implements `GameHost` for it,
/// which Rust allows only for a type of the game's own. Further methods of `Host` may follow in braces.
#[macro_export]
macro_rules! host {
    ($visibility:vis $name:ident $({ $($methods:tt)* })?) => {
        #[derive(Default)]
        $visibility struct $name {
            pub ecs: $crate::scene::Ecs,
        }

        impl $crate::BevyHost for $name {
            fn ecs(&mut self) -> &mut $crate::scene::Ecs {
                &mut self.ecs
            }
        }

        impl $crate::scene::Host for $name {
            $crate::forward!(&mut spawn_entity() -> $crate::scene::Entity);
            $crate::forward!(&mut spawn_class(class: &$crate::scene::ClassInfo) -> $crate::scene::Entity);
            $crate::forward!(&mut despawn_entity(entity: $crate::scene::Entity) -> ());
            $crate::forward!(&is_alive(entity: $crate::scene::Entity) -> bool);
            $crate::forward!(&pose(entity: $crate::scene::Entity) -> Option<$crate::scene::Pose>);
            $crate::forward!(&mut set_pose(entity: $crate::scene::Entity, pose: $crate::scene::Pose) -> $crate::scene::Fallible<()>);
            $crate::forward!(&mut set_parent(child: $crate::scene::Entity, parent: $crate::scene::Entity) -> ());
            $crate::forward!(&children(parent: $crate::scene::Entity) -> Vec<$crate::scene::Entity>);
            $crate::forward!(&find_by_name(name: &str) -> $crate::scene::Entity);
            $crate::forward!(&mut report(entity: $crate::scene::Entity, fault: $crate::scene::Fault) -> ());
            $crate::forward!(&mut published(
                event: &str, sender: $crate::scene::Entity, target: $crate::scene::Entity, fields: &[$crate::scene::Value]
            ) -> ());
            $($($methods)*)?
        }
    };
}

/// A method of `Host` that calls the function of its name in this module.
#[doc(hidden)]
#[macro_export]
macro_rules! forward {
    (&mut $method:ident($($parameter:ident: $type:ty),*) -> $result:ty) => {
        fn $method(&mut self, $($parameter: $type),*) -> $result {
            $crate::scene::$method(&mut self.ecs, $($parameter),*)
        }
    };
    (&$method:ident($($parameter:ident: $type:ty),*) -> $result:ty) => {
        fn $method(&self, $($parameter: $type),*) -> $result {
            $crate::scene::$method(&self.ecs, $($parameter),*)
        }
    };
}

/// The angles that a graph last gave. Many sets of angles make one rotation, and a graph that keeps adding to one of
/// them must read back its own.
#[derive(Component)]
struct Angles {
    degrees: [f32; 3],
    rotation: Quat,
}

fn living(ecs: &mut Ecs, entity: Entity) -> Option<EntityWorldMut<'_>> {
    ecs.get_entity_mut(to_bevy(entity)?).ok()
}

pub fn spawn_entity(ecs: &mut Ecs) -> Entity {
    from_bevy(ecs.spawn_empty().id())
}

pub fn spawn_class(ecs: &mut Ecs, class: &ClassInfo) -> Entity {
    from_bevy(ecs.spawn(Blueprint::new(&class.name)).id())
}

pub fn despawn_entity(ecs: &mut Ecs, entity: Entity) {
    if let Some(mut entity) = living(ecs, entity) {
        // The world despawns each child by itself, and must still find it alive to stop its instance.
        entity.remove::<Children>();
        entity.despawn();
    }
}

pub fn is_alive(ecs: &Ecs, entity: Entity) -> bool {
    to_bevy(entity).is_some_and(|entity| ecs.get_entity(entity).is_ok())
}

pub fn pose(ecs: &Ecs, entity: Entity) -> Option<Pose> {
    let entity = ecs.get_entity(to_bevy(entity)?).ok()?;
    let transform = entity.get::<Transform>()?;
    let rotation_degrees = match entity.get::<Angles>() {
        Some(angles) if angles.rotation == transform.rotation => angles.degrees,
        _ => {
            let (y, x, z) = transform.rotation.to_euler(EulerRot::YXZ);
            [x, y, z].map(f32::to_degrees)
        }
    };
    Some(Pose { position: transform.translation.into(), rotation_degrees, scale: transform.scale.into() })
}

pub fn set_pose(ecs: &mut Ecs, entity: Entity, new: Pose) -> Fallible<()> {
    let degrees = new.rotation_degrees;
    let turns = pose(ecs, entity).is_none_or(|old| old.rotation_degrees != degrees);
    let mut target = living(ecs, entity).ok_or_else(|| Fault::new(format!("{entity} is not alive")))?;
    let mut transform = target.get::<Transform>().copied().unwrap_or_default();
    (transform.translation, transform.scale) = (new.position.into(), new.scale.into());
    if turns {
        let [x, y, z] = degrees.map(f32::to_radians);
        transform.rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
        target.insert(Angles { degrees, rotation: transform.rotation });
    }
    match target.get_mut::<Transform>() {
        Some(mut held) => *held = transform,
        None => drop(target.insert(transform)),
    }
    Ok(())
}

pub fn set_parent(ecs: &mut Ecs, child: Entity, parent: Entity) {
    if let Some((mut child, parent)) = living(ecs, child).zip(to_bevy(parent)) {
        child.insert(ChildOf(parent));
    }
}

pub fn children(ecs: &Ecs, parent: Entity) -> Vec<Entity> {
    let children = to_bevy(parent).and_then(|parent| ecs.get::<Children>(parent));
    children.into_iter().flatten().map(|&child| from_bevy(child)).collect()
}

pub fn find_by_name(ecs: &Ecs, name: &str) -> Entity {
    let mut names = ecs.try_query::<(bevy_ecs::entity::Entity, &Name)>();
    let found = names.as_mut().and_then(|names| names.iter(ecs).find(|(_, it)| it.as_str() == name));
    found.map_or(Entity::NONE, |(entity, _)| from_bevy(entity))
}

pub fn report(ecs: &mut Ecs, entity: Entity, fault: Fault) {
    eprintln!("[ERROR] {fault}");
    ecs.write_message(BlueprintError { entity: to_bevy(entity), fault });
}

pub fn published(ecs: &mut Ecs, event: &str, sender: Entity, target: Entity, fields: &[Value]) {
    if let Some(sender) = to_bevy(sender) {
        ecs.write_message(FromBlueprint {
            event: event.to_owned(),
            sender,
            target: to_bevy(target),
            fields: fields.to_vec(),
        });
    }
}
