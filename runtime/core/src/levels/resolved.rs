//! A level as `pulsar` has resolved it: classes by name, poses in world space, and overrides applied.

use serde_core::Deserialize;

use crate::json::{self, Expect, Json};
use crate::{Fallible, Fault, Pose, Value};

pub(crate) struct Level {
    pub game_mode: Option<String>,
    pub game_state: Option<String>,
    pub player_controller: Option<String>,
    pub player: Player,
    #[cfg(feature = "physics")]
    pub gravity: [f32; 3],
    #[cfg(feature = "physics")]
    pub has_physics: bool,
    /// A parent comes before its children.
    pub objects: Vec<Object>,
}

/// What the level says of the player's character, which joins it a frame late.
#[derive(Default)]
pub(crate) struct Player {
    pub class: Option<String>,
    pub start: [f32; 3],
    /// Added when it is possessed.
    #[cfg(feature = "systems")]
    pub components: Components,
}

pub(crate) struct Object {
    pub id: String,
    pub name: String,
    pub parent: Option<usize>,
    pub pose: Pose,
    pub class: Option<String>,
    pub variables: Vec<(String, Value)>,
    /// The variables that hold another object, with its place in the level.
    pub references: Vec<(String, usize)>,
    /// Replaces the components of the class's prefab.
    #[cfg(feature = "systems")]
    pub prefab: Option<Components>,
    #[cfg(feature = "systems")]
    pub components: Components,
    /// The components that no system implements, each with its data as JSON.
    pub for_host: Vec<(String, String)>,
}

#[cfg(feature = "systems")]
type Components = Vec<crate::systems::ComponentData>;

impl Level {
    pub fn read(text: &str) -> Fallible<Self> {
        let json = json::parse(text)?;
        let objects = json.field("objects")?.items()?;
        Ok(Self {
            game_mode: optional(&json, "game_mode")?,
            game_state: optional(&json, "game_state")?,
            player_controller: optional(&json, "player_controller")?,
            player: Player {
                class: optional(&json, "player_character")?,
                start: optional(&json, "player_start")?.unwrap_or_default(),
                #[cfg(feature = "systems")]
                components: optional(&json, "player_components")?.unwrap_or_default(),
            },
            #[cfg(feature = "physics")]
            gravity: optional(&json, "gravity")?.unwrap_or([0.0, -9.81, 0.0]),
            #[cfg(feature = "physics")]
            has_physics: optional(&json, "physics_enabled")?.unwrap_or(true),
            objects: objects
                .iter()
                .zip(0..)
                .map(|(it, at)| read_object(it, at, objects.len()))
                .collect::<Fallible<_>>()?,
        })
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        let roles = [&self.game_mode, &self.game_state, &self.player_controller, &self.player.class];
        roles.into_iter().chain(self.objects.iter().map(|object| &object.class)).filter_map(Option::as_deref)
    }
}

fn read_object(json: &Json, index: usize, count: usize) -> Fallible<Object> {
    let identity = Pose::default();
    let object = Object {
        id: json.field("id")?.text()?.to_owned(),
        name: json.field("name")?.text()?.to_owned(),
        parent: optional(json, "parent")?,
        pose: Pose {
            position: optional(json, "position")?.unwrap_or(identity.position),
            rotation_degrees: optional(json, "rotation")?.unwrap_or(identity.rotation_degrees),
            scale: optional(json, "scale")?.unwrap_or(identity.scale),
        },
        class: optional(json, "class")?,
        variables: optional(json, "variables")?.unwrap_or_default(),
        references: optional(json, "references")?.unwrap_or_default(),
        #[cfg(feature = "systems")]
        prefab: optional(json, "prefab")?,
        #[cfg(feature = "systems")]
        components: optional(json, "components")?.unwrap_or_default(),
        for_host: optional(json, "for_host")?.unwrap_or_default(),
    };
    if object.parent.is_some_and(|it| it >= index) || object.references.iter().any(|&(_, it)| it >= count) {
        return Err(Fault::new(format!("the object `{}` names one that is not there", object.id)));
    }
    Ok(object)
}

pub(super) fn optional<'a, T: Deserialize<'a>>(json: &'a Json, key: &str) -> Fallible<Option<T>> {
    let read = |value| T::deserialize(value).map_err(|error| Fault::new(format!("`{key}`: {error}")));
    json.get(key).filter(|value| !value.is_null()).map(read).transpose()
}
