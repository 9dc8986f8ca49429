//! The rules of the siege, as nodes.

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

/// How many raiders a wave has. Waves count from 0.
#[blueprint(type: NodeTypes::pure, category: "Siege")]
pub fn wave_size(wave: u32) -> u32 {
    2 + wave
}

/// Raiders of later waves are tougher, and slower.
#[blueprint(type: NodeTypes::pure, category: "Siege")]
pub fn stats_for_wave(wave: u8) -> Stats {
    let level = f64::from(wave);
    Stats { health: 20.0 + 15.0 * level, speed: (6.0 - f32::from(wave)).max(2.0), bite: 20.0 + 10.0 * level }
}

#[blueprint(type: NodeTypes::pure, category: "Siege", outputs: "health: f64, speed: f32, bite: f64")]
pub fn break_stats(stats: &Stats) -> (f64, f32, f64) {
    (stats.health, stats.speed, stats.bite)
}

/// Takes the damage from the raider's health, and gives what is left of it.
#[blueprint(type: NodeTypes::control_flow, category: "Siege", color: "#B5432E")]
pub fn take_hit(mut stats: Stats, damage: f64) -> Stats {
    stats.health = (stats.health - damage).max(0.0);
    if stats.health > 0.0 {
        exec_output!("Survived");
    } else {
        exec_output!("Killed");
    }
    stats
}

/// Goes on only while the siege is undecided.
#[blueprint(type: NodeTypes::control_flow, category: "Siege")]
pub fn if_undecided(outcome: Outcome) {
    if outcome == Outcome::Undecided {
        exec_output!("Undecided");
    }
}

/// Takes `Intact` or `Breached`, and gives the walls that are left.
#[blueprint(type: NodeTypes::control_flow, category: "Siege")]
pub fn batter_walls(walls: f64, damage: f64) -> f64 {
    let left = (walls - damage).max(0.0);
    if left > 0.0 {
        exec_output!("Intact");
    } else {
        exec_output!("Breached");
    }
    left
}
