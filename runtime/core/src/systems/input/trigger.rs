//! What decides, from a value over time, whether an action fires.

use serde::{Deserialize, Serialize};

/// Frame times that should add up to a round number fall short of it by less than this.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum State {
    #[default]
    None,
    Ongoing,
    Triggered,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Trigger {
    Down,
    Pressed,
    Released,
    Hold { seconds: f64, once: bool },
    HoldAndRelease { seconds: f64 },
    Tap { max_seconds: f64 },
    Pulse { interval: f64, limit: u32, on_start: bool },
    DoubleTap { window: f64 },
}

/// What one use of a trigger keeps from frame to frame.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Memory {
    was_actuated: bool,
    held: f64,
    /// How often it has fired since the press.
    fired: u32,
    /// The time since the last pulse, or since the first of two taps.
    timer: Option<f64>,
}

impl Trigger {
    pub fn state(&self, is_actuated: bool, memory: &mut Memory, delta_time: f64) -> State {
        let was_actuated = std::mem::replace(&mut memory.was_actuated, is_actuated);
        let (is_press, is_release) = (is_actuated && !was_actuated, was_actuated && !is_actuated);
        if is_press {
            (memory.held, memory.fired) = (0.0, 0);
        }
        if is_actuated {
            memory.held += delta_time;
        }
        let held = memory.held;
        let (is_triggered, is_ongoing) = match *self {
            Self::Down => (is_actuated, false),
            Self::Pressed => (is_press, false),
            Self::Released => (is_release, is_actuated),
            Self::Hold { seconds, once } => {
                let is_due = reaches(held, seconds);
                (is_actuated && is_due && !(once && memory.fired > 0), is_actuated && !is_due)
            }
            Self::HoldAndRelease { seconds } => (is_release && reaches(held, seconds), is_actuated),
            Self::Tap { max_seconds } => {
                let is_short = reaches(max_seconds, held);
                (is_release && is_short, is_actuated && is_short)
            }
            Self::Pulse { interval, limit, on_start } => {
                let waited = memory.timer.filter(|_| !is_press).map_or(0.0, |timer| timer + delta_time);
                let is_due = !is_press && reaches(waited, interval);
                memory.timer = is_actuated.then_some(if is_due { waited - interval } else { waited });
                let has_pulses_left = limit == 0 || memory.fired < limit;
                (is_actuated && has_pulses_left && (is_due || is_press && on_start), is_actuated)
            }
            Self::DoubleTap { window } => {
                let since_first = memory.timer.map(|timer| timer + delta_time).filter(|&timer| reaches(window, timer));
                memory.timer = if is_press { since_first.xor(Some(0.0)) } else { since_first };
                (is_press && since_first.is_some(), memory.timer.is_some())
            }
        };
        memory.fired = memory.fired.saturating_add(is_triggered.into());
        match (is_triggered, is_ongoing) {
            (true, _) => State::Triggered,
            (false, true) => State::Ongoing,
            (false, false) => State::None,
        }
    }
}

fn reaches(time: f64, mark: f64) -> bool {
    time + ROUNDING >= mark
}
