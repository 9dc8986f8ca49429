//! Entry points. An event's parameters are its output pins.

/// Runs once for each instance, right after its `begin_play` has finished.
#[blueprint(type: NodeTypes::event, category: "Events", intrinsic: true, exec: "Body")]
pub fn main() {}

/// Runs once, in the instance's first frame.
#[blueprint(type: NodeTypes::event, category: "Events", intrinsic: true, exec: "Body")]
pub fn begin_play() {}

/// Runs every frame. `delta_time` is the frame's length in seconds.
#[blueprint(type: NodeTypes::event, category: "Events", intrinsic: true, exec: "Body")]
pub fn on_tick(delta_time: f32) {}

/// Runs once, when the instance is despawned or the game ends.
#[blueprint(type: NodeTypes::event, category: "Events", intrinsic: true, exec: "Body")]
pub fn on_end_play() {}

/// Runs when the game calls it for a key, such as `Space`, that went down (`pressed`) or came up.
#[blueprint(type: NodeTypes::event, category: "Input", intrinsic: true, exec: "Body")]
pub fn on_input_key(key: String, pressed: bool) {}

/// Runs when the game calls it for an input action that began (`pressed`) or ended.
#[blueprint(type: NodeTypes::event, category: "Input", intrinsic: true, exec: "Body")]
pub fn on_input_action(action: String, pressed: bool) {}

/// The `delta_time` of the latest tick, in seconds. It stays 0 in a class without `on_tick`.
#[blueprint(type: NodeTypes::pure, category: "Events", effects: "clock", intrinsic: true)]
pub fn get_delta_time() -> f32 {}
