//! The state of the keyboard, the mouse and the gamepads, by the engine's key names.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Axes;
use crate::{Fallible, Fault};

/// A button or an axis is down from here on.
const PRESS_POINT: f64 = 0.5;

/// Only buttons and axes hold a value. The other kinds are views of them.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Button,
    Axis,
    /// A button that is down while an axis, times a sign, is past a threshold.
    Direction(&'static str, f64, f64),
    Pair(&'static str, &'static str),
    /// Two axes from the buttons for right, left, up and down.
    Cross(&'static str, &'static str, &'static str, &'static str),
}

/// `pulsar` checks input maps, scenarios and literals against the same file.
static KINDS: LazyLock<HashMap<&str, Kind>> =
    LazyLock::new(|| serde_json::from_str(include_str!("keys.json")).expect("the list of keys is sound"));

fn kind_of(key: &str) -> Fallible<&'static Kind> {
    KINDS.get(key).ok_or_else(|| Fault::new(format!("there is no key `{key}`")))
}

/// What the buttons and axes read in one frame. Those at 0 are left out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Readings(BTreeMap<String, f64>);

impl Readings {
    pub fn read(&self, key: &str) -> Fallible<Axes> {
        Ok(match *kind_of(key)? {
            Kind::Button | Kind::Axis => [self.get(key), 0.0, 0.0],
            Kind::Direction(axis, sign, threshold) => [f64::from(self.get(axis) * sign > threshold), 0.0, 0.0],
            Kind::Pair(x, y) => [self.get(x), self.get(y), 0.0],
            Kind::Cross(right, left, up, down) => {
                [self.get(right) - self.get(left), self.get(up) - self.get(down), 0.0]
            }
        })
    }

    pub fn is_down(&self, key: &str) -> Fallible<bool> {
        Ok(super::length(self.read(key)?) >= PRESS_POINT)
    }

    fn get(&self, key: &str) -> f64 {
        self.0.get(key).copied().unwrap_or_default()
    }

    fn put(&mut self, key: &str, value: f64) {
        if value == 0.0 || !value.is_finite() {
            self.0.remove(key);
        } else {
            self.0.insert(key.to_owned(), value);
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Keys {
    held: Readings,
    /// Since the last frame.
    motion: Readings,
    /// The buttons that went down since the last frame, so that the shortest press still reads 1 once.
    pressed: BTreeSet<String>,
    pub now: Readings,
    pub before: Readings,
    pub cursor: [f32; 2],
}

impl Keys {
    pub fn set(&mut self, key: &str, [x, y]: [f64; 2]) -> Fallible<()> {
        match *kind_of(key)? {
            Kind::Button => self.set_button(key, x >= PRESS_POINT),
            Kind::Axis => self.held.put(key, x),
            // Letting go of one direction leaves the opposite one alone.
            Kind::Direction(axis, sign, _) if x >= PRESS_POINT => self.held.put(axis, sign),
            Kind::Direction(axis, sign, _) if self.held.get(axis) * sign > 0.0 => self.held.put(axis, 0.0),
            Kind::Direction(..) => {}
            Kind::Pair(across, along) => {
                self.held.put(across, x);
                self.held.put(along, y);
            }
            Kind::Cross(right, left, up, down) => {
                for (button, value) in [(right, x), (left, -x), (up, y), (down, -y)] {
                    self.set_button(button, value >= PRESS_POINT);
                }
            }
        }
        Ok(())
    }

    fn set_button(&mut self, key: &str, is_down: bool) {
        if is_down && self.held.get(key) == 0.0 {
            self.pressed.insert(key.to_owned());
        }
        self.held.put(key, f64::from(is_down));
    }

    pub fn add_motion(&mut self, axis: &str, amount: f64) {
        self.motion.put(axis, self.motion.get(axis) + amount);
    }

    pub fn release_all(&mut self) {
        self.held = Readings::default();
    }

    pub fn next_frame(&mut self) {
        self.before = std::mem::replace(&mut self.now, self.held.clone());
        for (axis, amount) in std::mem::take(&mut self.motion.0) {
            self.now.put(&axis, self.now.get(&axis) + amount);
        }
        self.now.0.extend(std::mem::take(&mut self.pressed).into_iter().map(|button| (button, 1.0)));
    }
}
