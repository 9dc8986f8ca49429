//! The components that the systems implement, by the engine's names.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Systems;
use crate::{Component, Entity, Fallible, Fault};

/// The data of one type of component, and where its system keeps it.
pub(crate) trait Properties: Serialize + DeserializeOwned {
    const NAME: &str;

    fn attach(self, systems: &mut Systems, entity: Entity);

    fn find(systems: &Systems, at: Component) -> Option<Self>;

    /// Replaces the data of a component that `find` has found.
    fn store(self, systems: &mut Systems, at: Component);

    fn read(systems: &Systems, at: Component) -> Fallible<Self> {
        Self::find(systems, at).ok_or_else(|| missing(Self::NAME, at))
    }
}

#[cold]
fn missing(name: &str, Component { entity, index }: Component) -> Fault {
    match index {
        0 => Fault::new(format!("{entity} has no {name}")),
        _ => Fault::new(format!("{entity} has no {name} at index {index}")),
    }
}

macro_rules! components {
    ($($feature:literal: $name:ident($data:ty),)*) => {
        /// A component, ready for `World::attach`. In JSON it is `{ "<name>": <data> }`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum ComponentData {
            $(#[cfg(feature = $feature)] $name($data),)*
        }

        impl ComponentData {
            pub(crate) fn attach(self, systems: &mut Systems, entity: Entity) {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name(data) => data.attach(systems, entity),)*
                }
            }

            pub(crate) fn read(systems: &Systems, name: &str, at: Component) -> Fallible<Self> {
                match name {
                    $(#[cfg(feature = $feature)] stringify!($name) => <$data>::read(systems, at).map(Self::$name),)*
                    _ => Err(Fault::new(format!("no system has a component `{name}`"))),
                }
            }

            pub(crate) fn store(self, systems: &mut Systems, at: Component) -> Fallible<()> {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name(data) => {
                        <$data>::read(systems, at).map(|_| data.store(systems, at))
                    })*
                }
            }
        }
    };
}

components! {
    "input": PlayerInputComponent(super::input::PlayerInput),
    "physics": RigidBodyComponent(super::physics::Body),
    "physics": ColliderComponent(super::physics::Collider),
    "physics": CharacterControllerComponent(super::physics::Controller),
    "physics": CharacterComponent(super::physics::Character),
    "physics": JointComponent(super::physics::Joint),
    "physics": ForceFieldComponent(super::physics::ForceField),
    "audio": AudioSourceComponent(super::audio::AudioSource),
    "audio": AmbientSoundComponent(super::audio::AmbientSound),
    "audio": SoundEffectComponent(super::audio::SoundEffect),
    "audio": CameraComponent(super::audio::Camera),
}
