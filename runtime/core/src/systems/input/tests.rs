use serde_json::{Value as Json, json};

use crate::nodes::input::{self as nodes, player_input};
use crate::systems::test_stage::{Heard, TestStage, assert_near, names};
use crate::{Component, Entity, Value};

const W: &str = "Keyboard.KeyW";
const S: &str = "Keyboard.KeyS";
const STICK: &str = "Gamepad.LeftStick";

fn with(mut base: Json, changes: Json) -> Json {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn entry(key: &str, changes: Json) -> Json {
    with(json!({ "key": key, "modifiers": [], "triggers": [], "chords": [] }), changes)
}

/// An action on W.
fn action(name: &str, changes: Json) -> Json {
    let plain = json!({
        "id": name, "name": name, "value_type": "bool", "actuation_threshold": 0.5, "consume_input": true,
        "modifiers": [], "triggers": [], "chords": [], "entries": [entry(W, json!({}))],
    });
    with(plain, changes)
}

/// The mappings are named `0`, `1` and so on, with that as their priority. Entity 1 has the first.
fn stage(mappings: &[&[Json]]) -> TestStage {
    let phases = ["started", "ongoing", "triggered", "completed", "canceled"];
    let mut stage = TestStage::hearing(phases.map(|phase| format!("input::A.{phase}")));
    let mappings = mappings.iter().enumerate().map(|(place, actions)| {
        json!({ "id": format!("id{place}"), "path": place.to_string(), "priority": place, "actions": actions })
    });
    let assets = json!({ "prefabs": {}, "mappings": mappings.collect::<Vec<_>>() });
    stage.cx.systems.load_assets(&assets.to_string()).unwrap();
    stage.add("player", [0.0; 3], json!({ "PlayerInput": { "mapping": "0" } }));
    stage
}

fn frame(stage: &mut TestStage, keys: &[(&str, bool)]) -> Vec<Heard> {
    keys.iter().for_each(|&(key, is_down)| stage.cx.systems.input.set_button(key, is_down).unwrap());
    stage.frames(1, 0.1)
}

/// value, x, y, z, elapsed, triggered_for.
fn numbers(heard: &Heard) -> [f64; 6] {
    std::array::from_fn(|field| heard.fields[field + 1].to().unwrap())
}

#[test]
fn each_trigger_has_its_states() {
    // A frame is `#` while the key is down. The action is then Triggered, ongoing or neither.
    let cases = [
        (json!({ "type": "down" }), "##.#", "TT.T"),
        (json!({ "type": "pressed" }), "##.#", "T..T"),
        (json!({ "type": "released" }), "##..", "ooT."),
        (json!({ "type": "hold", "seconds": 0.25, "once": false }), "####.##.", "ooTT.oo."),
        (json!({ "type": "hold", "seconds": 0.8, "once": true }), "##########.", "oooooooT..."),
        (json!({ "type": "hold_and_release", "seconds": 0.3 }), "##.###.", "oo.oooT"),
        (json!({ "type": "tap", "max_seconds": 0.2 }), "##.###.", "ooToo.."),
        (json!({ "type": "pulse", "interval": 0.25, "limit": 0, "on_start": true }), "#########.#", "TooToTooT.T"),
        (json!({ "type": "pulse", "interval": 0.2, "limit": 2, "on_start": true }), "######", "ToTooo"),
        (json!({ "type": "pulse", "interval": 0.2, "limit": 2, "on_start": false }), "#######", "ooToToo"),
        (json!({ "type": "double_tap", "window": 0.3 }), "#.#.#....#", "ooT.oooo.o"),
    ];
    for (trigger, keys, expected) in cases {
        let on_entry = json!({ "entries": [entry(W, json!({ "triggers": [trigger] }))] });
        for changes in [json!({ "triggers": [trigger] }), on_entry] {
            let mut stage = stage(&[&[action("A", changes)]]);
            let states =
                keys.chars().map(|key| match frame(&mut stage, &[(W, key == '#')]).last().map(|it| &*it.name) {
                    Some("triggered") => 'T',
                    Some("ongoing") => 'o',
                    _ => '.',
                });
            assert_eq!(states.collect::<String>(), expected, "{trigger}");
        }
    }
}

#[test]
fn phases_carry_their_times() {
    let mut stage =
        stage(&[&[action("A", json!({ "triggers": [{ "type": "hold", "seconds": 0.25, "once": false }] }))]]);
    let frames = [
        (true, "started ongoing", [0.0, 0.0]),
        (true, "ongoing", [0.1, 0.0]),
        (true, "triggered", [0.2, 0.0]),
        (true, "triggered", [0.3, 0.1]),
        (false, "completed", [0.0, 0.0]),
        (true, "started ongoing", [0.0, 0.0]),
        (false, "canceled", [0.0, 0.0]),
    ];
    for (is_down, expected, [elapsed, triggered_for]) in frames {
        let (heard, value) = (frame(&mut stage, &[(W, is_down)]), f64::from(is_down));
        assert_eq!(names(&heard), expected);
        assert_near(numbers(&heard[0]), [value, value, 0.0, 0.0, elapsed, triggered_for], 1e-12);
    }
}

#[test]
fn each_modifier_has_its_formula() {
    let curve = |curve| json!({ "type": "response_curve", "curve": curve, "exponent": 0.5 });
    let cases = [
        (json!({ "type": "dead_zone", "lower": 0.25, "upper": 0.75, "radial": true }), [0.3, -0.4, 0.0]),
        (json!({ "type": "dead_zone", "lower": 0.35, "upper": 0.45, "radial": false }), [0.0, -0.5, 0.0]),
        (json!({ "type": "dead_zone", "lower": 0.2, "upper": 0.2, "radial": true }), [0.6, -0.8, 0.0]),
        (json!({ "type": "scale", "x": 2, "y": -1, "z": 5 }), [0.6, 0.4, 0.0]),
        (json!({ "type": "negate", "x": true, "y": false, "z": true }), [-0.3, -0.4, 0.0]),
        (json!({ "type": "swizzle", "order": "yzx" }), [-0.4, 0.0, 0.3]),
        (json!({ "type": "swizzle", "order": "zxy" }), [0.0, 0.3, -0.4]),
        (json!({ "type": "smooth", "speed": 10 }), [0.18964, -0.25285, 0.0]),
        (curve("exponential"), [0.54772, -0.63246, 0.0]),
        (curve("quadratic"), [0.09, -0.16, 0.0]),
        (curve("cubic"), [0.027, -0.064, 0.0]),
        (curve("smooth_step"), [0.216, -0.352, 0.0]),
        (json!({ "type": "clamp", "min": -0.1, "max": 0.2 }), [0.2, -0.1, 0.0]),
    ];
    for (modifier, expected) in cases {
        let changes = json!({ "value_type": "axis3d", "modifiers": [modifier], "entries": [entry(STICK, json!({}))] });
        let mut stage = stage(&[&[action("A", changes)]]);
        stage.cx.systems.input.set_axes(STICK, 0.3, -0.4).unwrap();
        frame(&mut stage, &[]);
        assert_near(nodes::action_value(&mut stage.cx, "A").unwrap().to_array(), expected, 1e-5);
    }
}

#[test]
fn entries_do_not_add() {
    let back = entry(S, json!({ "modifiers": [{ "type": "negate", "x": true, "y": false, "z": false }] }));
    let mut stage = stage(&[&[action("A", json!({ "value_type": "axis1d", "entries": [entry(W, json!({})), back] }))]]);
    assert_eq!(numbers(&frame(&mut stage, &[(W, true), (S, true)])[0])[..2], [1.0, 1.0]);
    assert_eq!(numbers(&frame(&mut stage, &[(W, false)])[0])[..2], [1.0, -1.0]);
}

#[test]
fn a_higher_mapping_consumes_its_keys_until_it_goes() {
    let mut stage = stage(&[&[action("A", json!({}))], &[action("B", json!({}))]]);
    let (player, own) = (Entity::from_bits(1), Component::first(Entity::from_bits(1)));
    nodes::add_mapping(&mut stage.cx, "id1", 0, Entity::NONE).unwrap();
    assert_eq!(names(&frame(&mut stage, &[(W, true)])), "");
    assert_eq!(nodes::is_action_triggered(&mut stage.cx, "B"), Ok(true));
    player_input::set_priority(&mut stage.cx, own, 1).unwrap();
    assert_eq!(names(&frame(&mut stage, &[])), "started triggered", "a tie goes to the one added first");
    frame(&mut stage, &[]);

    stage.cx.broadcast("input::SetMappingEnabled", vec!["0".into(), player.into(), false.into()]).unwrap();
    let heard = frame(&mut stage, &[]);
    assert_eq!((names(&heard).as_str(), numbers(&heard[0])), ("completed", [0.0, 0.0, 0.0, 0.0, 0.1, 0.1]));

    nodes::remove_mapping(&mut stage.cx, "1", Entity::NONE).unwrap();
    nodes::add_mapping(&mut stage.cx, "0", 0, Entity::NONE).unwrap();
    let heard = frame(&mut stage, &[]);
    assert!(heard[0].is_global && heard[0].fields[0] == Value::Entity(Entity::NONE));
    assert_eq!(nodes::add_mapping(&mut stage.cx, "9", 0, player).unwrap_err().message(), "there is no input map `9`");
}

#[test]
fn a_chord_gates_an_action_or_an_entry() {
    let shift = action("Shift", json!({ "entries": [entry(S, json!({}))] }));
    for changes in [json!({ "chords": ["Shift"] }), json!({ "entries": [entry(W, json!({ "chords": ["Shift"] }))] })] {
        let mut stage = stage(&[&[shift.clone(), action("A", changes)]]);
        assert_eq!(names(&frame(&mut stage, &[(W, true)])), "");
        assert_eq!(names(&frame(&mut stage, &[(S, true)])), "started triggered");
        assert_eq!(names(&frame(&mut stage, &[(S, false)])), "completed");
    }
}

#[test]
fn motion_and_short_presses_last_one_frame() {
    let mut stage = stage(&[&[]]);
    stage.cx.systems.input.move_mouse(2.0, 1.0);
    stage.cx.systems.input.move_mouse(3.0, 1.0);
    stage.cx.systems.input.scroll(0.0, -1.0);
    frame(&mut stage, &[(W, true), (W, false), ("Gamepad.DpadLeft", true), ("Gamepad.LeftStickDown", true)]);
    let cx = &mut stage.cx;
    assert_eq!(nodes::mouse_delta(cx).unwrap().to_array(), [5.0, 2.0]);
    assert_eq!(nodes::axes(cx, "Gamepad.Dpad").unwrap().to_array(), [-1.0, 0.0]);
    assert_eq!(nodes::axes(cx, STICK).unwrap().to_array(), [0.0, -1.0]);
    assert_eq!((nodes::was_key_pressed(cx, W), nodes::is_key_down(cx, "Mouse.WheelDown")), (Ok(true), Ok(true)));
    frame(&mut stage, &[]);
    let cx = &mut stage.cx;
    assert_eq!((nodes::mouse_wheel(cx), nodes::was_key_released(cx, W)), (Ok(0.0), Ok(true)));
    assert_eq!(nodes::is_key_down(cx, "KeyW").unwrap_err().message(), "there is no key `KeyW`");
}

#[test]
fn a_save_holds_a_hold() {
    let mut stage = stage(&[&[action("A", json!({ "triggers": [{ "type": "hold", "seconds": 0.4, "once": true }] }))]]);
    frame(&mut stage, &[(W, true)]);
    let save = stage.checkpoint();
    let first = stage.frames(5, 0.1);
    frame(&mut stage, &[(W, false)]);
    stage.rewind(&save).unwrap();
    assert_eq!(names(&first), "ongoing ongoing triggered completed");
    assert_eq!(stage.frames(5, 0.1), first);
}
