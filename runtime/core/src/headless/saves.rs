//! The `save` and `restore` steps of scenarios.

use super::host::{HeadlessHost, Snapshot};
use crate::{Dynamic, Fallible, Fault, Save, Value, World};

/// The world goes through the text that a game would write, so a scenario tests the format too.
pub(super) fn save(world: &mut World<HeadlessHost>, name: &str) -> Fallible<()> {
    let (text, remains) = (world.save()?.to_json(), world.remains.clone());
    let host = world.host_mut();
    host.snapshots.insert(name.to_owned(), Snapshot { text, scene: host.scene(), remains });
    Ok(())
}

/// Gives a line for each thing that could not be carried over.
pub(super) fn restore(world: &mut World<HeadlessHost>, name: &str) -> Fallible<Value> {
    let snapshot = world.host().snapshots.get(name).cloned();
    let Snapshot { text, scene, remains } = snapshot.ok_or_else(|| Fault::new(format!("there is no save `{name}`")))?;
    let losses = world.restore(Save::from_json(text)?)?;
    world.remains = remains;
    world.host_mut().set_scene(scene);
    Ok(losses.iter().map(ToString::to_string).collect::<Vec<_>>().to_value())
}
