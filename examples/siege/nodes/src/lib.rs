//! The siege's own types and its one event. The nodes that make, break and switch on the types need no code.

use pulsar_macros::{blueprint, exec_output};

/// Where the siege stands. The game reads it from the Director.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Undecided,
    Won,
    Lost,
}

/// What a raider can take and do.
#[derive(Clone, Debug, PartialEq)]
pub struct Stats {
    pub health: f64,
    /// Metres a second.
    pub speed: f32,
    /// The damage that it does to the keep.
    pub bite: f64,
}

/// The game calls it once the keep and its towers stand.
#[blueprint(type: NodeTypes::event, category: "Siege")]
pub fn siege_began(_waves: u32) {
    exec_output!("Body");
}
