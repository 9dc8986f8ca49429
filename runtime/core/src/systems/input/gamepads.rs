//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::Input;
use crate::{Fallible, Fault};

const BUTTONS: [(Button, &str); 15] = [
    (Button::South, "Gamepad.FaceBottom"),
    (Button::East, "Gamepad.FaceRight"),
    (Button::West, "Gamepad.FaceLeft"),
    (Button::North, "Gamepad.FaceTop"),
    (Button::DPadUp, "Gamepad.DpadUp"),
    (Button::DPadDown, "Gamepad.DpadDown"),
    (Button::DPadLeft, "Gamepad.DpadLeft"),
    (Button::DPadRight, "Gamepad.DpadRight"),
    (Button::Select, "Gamepad.Select"),
    (Button::Start, "Gamepad.Start"),
    (Button::Mode, "Gamepad.Mode"),
    (Button::LeftTrigger, "Gamepad.LeftShoulder"),
    (Button::RightTrigger, "Gamepad.RightShoulder"),
    (Button::LeftThumb, "Gamepad.LeftThumb"),
    (Button::RightThumb, "Gamepad.RightThumb"),
];

/// To gilrs, these axes are buttons with a value.
const TRIGGERS: [(Button, &str); 2] =
    [(Button::LeftTrigger2, "Gamepad.LeftTrigger"), (Button::RightTrigger2, "Gamepad.RightTrigger")];

const STICKS: [(Axis, &str); 4] = [
    (Axis::LeftStickX, "Gamepad.LeftStickX"),
    (Axis::LeftStickY, "Gamepad.LeftStickY"),
    (Axis::RightStickX, "Gamepad.RightStickX"),
    (Axis::RightStickY, "Gamepad.RightStickY"),
];

/// Every connected gamepad, as one. The game keeps it, since some platforms tie it to a thread.
pub struct Gamepads(Gilrs);

impl Gamepads {
    pub fn new() -> Fallible<Self> {
        Gilrs::new().map(Self).map_err(|error| Fault::new(format!("cannot open the gamepads: {error}")))
    }

    /// Call it before each frame.
    pub fn poll(&mut self, input: &mut Input) -> Fallible<()> {
        while let Some(event) = self.0.next_event() {
            for (key, value) in changes(event.event) {
                input.set_axes(key, value.into(), 0.0)?;
            }
        }
        Ok(())
    }
}

fn changes(event: EventType) -> Vec<(&'static str, f32)> {
    fn change<T: PartialEq>(keys: &[(T, &'static str)], wanted: T, value: f32) -> Vec<(&'static str, f32)> {
        keys.iter().filter(|(control, _)| *control == wanted).map(|&(_, key)| (key, value)).collect()
    }
    match event {
        EventType::ButtonPressed(button, _) => change(&BUTTONS, button, 1.0),
        EventType::ButtonReleased(button, _) => change(&BUTTONS, button, 0.0),
        EventType::ButtonChanged(button, value, _) => change(&TRIGGERS, button, value),
        EventType::AxisChanged(axis, value, _) => change(&STICKS, axis, value),
        // A pad that is pulled out sends no releases.
        EventType::Disconnected => {
            let buttons = BUTTONS.into_iter().chain(TRIGGERS).map(|(_, key)| key);
            buttons.chain(STICKS.map(|(_, key)| key)).map(|key| (key, 0.0)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_disconnected_pad_releases_every_key() {
    let mut input = Input::default();
    let released = changes(EventType::Disconnected);
    assert_eq!(released.len(), 21);
    for (key, value) in released {
        assert_eq!((value, input.set_axes(key, value.into(), 0.0)), (0.0, Ok(())));
    }
}
