//! The systems, as the game reaches them, and their turn in a frame.

use std::collections::{HashMap, HashSet};

use super::{Instance, World};
use crate::events::{Channel, Event};
use crate::systems::{ComponentData, Stage};
use crate::{Component, Entity, Fallible, Host, Scope};

impl<H: Host> World<H> {
    /// Takes the prefabs and input maps that `pulsar` has resolved. Components that are attached already stay as they are.
    pub fn load_assets(&mut self, text: &str) -> Fallible<()> {
        self.cx.systems.load_assets(text)
    }

    /// Adds components to an entity, which needs no class. `spawn` adds those of the class's prefab by itself.
    pub fn attach(&mut self, entity: Entity, components: impl IntoIterator<Item = ComponentData>) {
        components.into_iter().for_each(|component| component.attach(&mut self.cx.systems, entity));
    }

    /// Removes all of an entity's components, and stops its sounds.
    pub fn detach(&mut self, entity: Entity) {
        self.cx.systems.detach(entity);
    }

    /// The data of a component, by the name of its type: `RigidBodyComponent`.
    pub fn component(&self, name: &str, at: Component) -> Fallible<ComponentData> {
        ComponentData::read(&self.cx.systems, name, at)
    }

    /// Replaces the data of a component that the entity has.
    pub fn set_component(&mut self, at: Component, data: ComponentData) -> Fallible<()> {
        data.store(&mut self.cx.systems, at)
    }

    #[cfg(feature = "input")]
    pub fn input(&mut self) -> &mut crate::systems::input::Input {
        &mut self.cx.systems.input
    }

    #[cfg(feature = "physics")]
    pub fn physics(&mut self) -> &mut crate::systems::physics::Physics {
        &mut self.cx.systems.physics
    }

    #[cfg(feature = "audio")]
    pub fn audio(&mut self) -> &mut crate::systems::audio::Audio {
        &mut self.cx.systems.audio
    }

    /// The path of each sound that is playing, the oldest first, and its gain at the listener.
    #[cfg(feature = "audio")]
    pub fn sounds(&self) -> impl Iterator<Item = (&str, f64)> {
        self.cx.systems.audio.playing(&self.cx.host)
    }

    /// Has the host answer for one of the systems' nodes from now on.
    #[cfg(feature = "headless")]
    pub(crate) fn stub_system_node(&mut self, name: &str) {
        self.cx.systems.stubbed.insert(name.to_owned());
    }

    /// Gives the events that the systems published, which are handled in this frame and not in the next.
    pub(super) fn run_systems(&mut self, delta_time: f64) -> Vec<Event> {
        let first = self.cx.events.queue.len();
        self.cx.systems.frame(&mut Stage { host: &mut self.cx.host, events: &mut self.cx.events }, delta_time);
        self.cx.events.queue.split_off(first)
    }

    /// Those who have only just started hear these too. Who listens to which component is found once for each kind of
    /// event, since a frame may have as many contacts as there are instances.
    pub(super) fn deliver_from_systems(&mut self, events: &[Event]) {
        let (mut searched, mut listeners) = (HashSet::new(), HashMap::new());
        for event in events {
            let Channel::Component(source) = event.channel else {
                self.deliver(event, self.first_unstarted);
                continue;
            };
            if searched.insert(event.kind) {
                self.find_listeners(event.kind, &mut listeners);
            }
            for &instance in listeners.get(&(event.kind, source)).into_iter().flatten() {
                self.handle(event, instance, self.first_unstarted);
            }
        }
    }

    fn find_listeners(&mut self, kind: usize, found: &mut HashMap<(usize, Component), Vec<Instance>>) {
        for run in &self.runs {
            let (class, population) = (run.class, &mut self.populations[run.class]);
            let mut listeners = self.cx.events.listeners(kind, class).to_vec();
            listeners.retain(|listener| listener.scope == Scope::Component);
            for slot in run.slots.clone() {
                for listener in &listeners {
                    self.cx.begin(population.entities[slot]);
                    let source = population.storage.component(&mut self.cx, slot, listener.subscription);
                    let instances = found.entry((kind, source)).or_default();
                    if instances.last().is_none_or(|last| (last.class, last.slot) != (class, slot)) {
                        instances.push(Instance { class, slot });
                    }
                }
            }
        }
    }
}
