//! A scene for the systems' tests, which notes every event that they publish.

use std::collections::HashMap;

use serde_json::{Value as Json, json};

use super::{ComponentData, Stage};
use crate::events::Channel;
use crate::{ClassInfo, Context, Entity, Fallible, Fault, Host, Loss, Pose, Scope, Value};

#[derive(Clone, Default)]
pub struct Scene {
    pub poses: Vec<Option<Pose>>,
    pub names: HashMap<String, Entity>,
    pub faults: Vec<String>,
}

impl Host for Scene {
    fn spawn_entity(&mut self) -> Entity {
        self.poses.push(Some(Pose::default()));
        Entity::from_bits(self.poses.len() as u64)
    }

    fn despawn_entity(&mut self, entity: Entity) {
        self.poses[entity.to_bits() as usize - 1] = None;
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.pose(entity).is_some()
    }

    fn pose(&self, entity: Entity) -> Option<Pose> {
        *self.poses.get((entity.to_bits() as usize).checked_sub(1)?)?
    }

    fn set_pose(&mut self, entity: Entity, pose: Pose) -> Fallible<()> {
        self.poses[entity.to_bits() as usize - 1] = Some(pose);
        Ok(())
    }

    fn find_by_name(&self, name: &str) -> Entity {
        self.names.get(name).copied().unwrap_or_default()
    }

    fn report(&mut self, _entity: Entity, fault: Fault) {
        self.faults.push(fault.to_string());
    }
}

pub struct TestStage {
    pub cx: Context<Scene>,
    events: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Heard {
    /// What follows the last `.` or `:` of the event's name.
    pub name: String,
    pub is_global: bool,
    pub fields: Vec<Value>,
}

impl TestStage {
    pub fn hearing(events: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let events: Vec<String> = events.into_iter().map(Into::into).collect();
        let info = events.iter().fold(ClassInfo::new("Probe"), |info, event| info.subscription(event, Scope::Own, 0));
        let mut cx = Context::new(Scene::default());
        cx.events.subscribe(0, &info);
        Self { cx, events }
    }

    /// `components` maps each one's name, less `Component`, to its data.
    pub fn add(&mut self, name: &str, position: [f32; 3], components: Json) -> Entity {
        let entity = self.cx.host.spawn_entity();
        self.cx.host.names.insert(name.to_owned(), entity);
        self.place(entity, position);
        for (kind, data) in components.as_object().unwrap() {
            let component: ComponentData = serde_json::from_value(json!({ format!("{kind}Component"): data })).unwrap();
            component.attach(&mut self.cx.systems, entity);
        }
        entity
    }

    pub fn place(&mut self, entity: Entity, position: [f32; 3]) {
        self.cx.host.set_pose(entity, Pose { position, ..self.cx.pose(entity).unwrap() }).unwrap();
    }

    pub fn frames(&mut self, count: usize, delta_time: f64) -> Vec<Heard> {
        for _ in 0..count {
            self.cx.systems.frame(&mut Stage { host: &mut self.cx.host, events: &mut self.cx.events }, delta_time);
        }
        let heard = std::mem::take(&mut self.cx.events.queue).into_iter().map(|event| {
            let name = self.events.iter().find(|name| self.cx.events.kind_named(name) == Some(event.kind)).unwrap();
            let name = name.rsplit(['.', ':']).next().unwrap().to_owned();
            Heard { name, is_global: matches!(event.channel, Channel::Global), fields: event.fields }
        });
        heard.collect()
    }

    /// The scene and the systems, through the text of a save.
    pub fn checkpoint(&self) -> (Scene, String) {
        (self.cx.host.clone(), serde_json::to_string(&self.cx.systems.save().unwrap()).unwrap())
    }

    pub fn rewind(&mut self, (scene, text): &(Scene, String)) -> Fallible<Vec<Loss>> {
        let losses = self.cx.systems.restore(serde_json::from_str(text).unwrap(), &mut |entity| entity)?;
        self.cx.host = scene.clone();
        Ok(losses)
    }
}

pub fn names(heard: &[Heard]) -> String {
    heard.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_near<T: Into<f64> + Copy + std::fmt::Debug, const N: usize>(
    actual: [T; N],
    expected: [f64; N],
    tolerance: f64,
) {
    let is_near = actual.iter().zip(expected).all(|(&actual, expected)| (actual.into() - expected).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not within {tolerance} of {expected:?}");
}
