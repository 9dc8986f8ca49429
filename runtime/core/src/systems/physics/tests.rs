use serde_json::json;

use super::STEP;
use crate::math::Vec3;
use crate::nodes::physics::{character, collider, controller, joint, motion, rigid_body, scene};
use crate::systems::test_stage::{TestStage, assert_near, names};
use crate::{Component, Entity, Value};

const DOWN: Vec3 = Vec3::new(0.0, -1.0, 0.0);

/// A floor whose top is at 0, as entity 1.
fn stage(events: &[&str]) -> TestStage {
    let mut stage = TestStage::hearing(events.iter().map(|event| format!("physics::{event}")));
    stage.add("floor", [0.0, -0.5, 0.0], json!({ "Collider": { "half_extents": [50, 0.5, 50] } }));
    stage
}

/// A cube of 1 kg that gravity leaves alone.
fn floating(stage: &mut TestStage, position: [f32; 3]) -> Component {
    Component::first(stage.add("cube", position, json!({ "RigidBody": { "gravity_scale": 0 }, "Collider": {} })))
}

fn standing_player(stage: &mut TestStage) -> Component {
    let player = stage.add("player", [0.0, 1.0, 0.0], json!({ "Character": {}, "CharacterController": {} }));
    stage.frames(30, STEP);
    Component::first(player)
}

fn position(stage: &TestStage, of: Component) -> [f32; 3] {
    stage.cx.pose(of.entity).unwrap().position
}

#[test]
fn a_body_falls_lands_sleeps_and_wakes() {
    let events = ["ColliderComponent.collision_enter", "ColliderComponent.collision_exit"];
    let mut stage = stage(&[&events[..], &["RigidBodyComponent.sleep", "RigidBodyComponent.wake"]].concat());
    let cube = Component::first(stage.add("cube", [0.0, 8.0, 0.0], json!({ "RigidBody": {}, "Collider": {} })));
    stage.frames(60, STEP);
    assert_near(motion::velocity(&mut stage.cx, cube).unwrap().to_array(), [0.0, -9.81, 0.0], 1e-3);
    let heard = stage.frames(300, STEP);
    assert_eq!(names(&heard), "collision_enter collision_enter sleep");
    assert_eq!((&heard[0].fields[0], &heard[0].fields[2]), (&heard[1].fields[2], &heard[1].fields[0]));
    assert_near(position(&stage, cube), [0.0, 0.5, 0.0], 0.02);

    stage.place(cube.entity, [5.0, 5.0, 0.0]);
    assert_eq!(names(&stage.frames(3, STEP)), "collision_exit collision_exit wake");
    assert_near(position(&stage, cube), [5.0, 5.0, 0.0], 0.02);
}

#[test]
fn steps_are_fixed_and_capped() {
    let travelled = |frames, delta_time| {
        let mut stage = stage(&[]);
        let cube = floating(&mut stage, [0.0, 5.0, 0.0]);
        motion::set_velocity(&mut stage.cx, cube, Vec3::new(6.0, 0.0, 0.0)).unwrap();
        stage.frames(frames, delta_time);
        position(&stage, cube)[0]
    };
    assert_eq!([travelled(240, STEP / 4.0), travelled(30, 2.0 * STEP)], [travelled(60, STEP); 2]);
    assert_near([travelled(60, STEP), travelled(1, 10.0), travelled(1, 0.016)], [6.0, 0.5, 0.0], 1e-3);
}

#[test]
fn forces_and_impulses_act_from_the_moment_of_spawning() {
    let mut stage = stage(&[]);
    let cube = floating(&mut stage, [0.0, 5.0, 0.0]);
    rigid_body::set_mass(&mut stage.cx, cube, 3.0).unwrap();
    assert_eq!(motion::total_mass(&mut stage.cx, cube), Ok(4.0));
    motion::add_impulse_at(&mut stage.cx, cube, Vec3::new(8.0, 0.0, 0.0), Vec3::new(0.0, 5.0, 0.0)).unwrap();
    for _ in 0..100 {
        motion::add_force(&mut stage.cx, cube, Vec3::new(0.0, 0.0, 12.0)).unwrap();
        stage.frames(1, 0.01);
    }
    assert_near(rigid_body::get_linear_velocity(&mut stage.cx, cube).unwrap(), [2.0, 0.0, 3.0], 1e-3);
    assert_eq!(motion::angular_velocity(&mut stage.cx, cube), Ok(Vec3::ZERO));

    rigid_body::set_lock_rotation_x(&mut stage.cx, cube, true).unwrap();
    motion::add_angular_impulse(&mut stage.cx, cube, Vec3::new(1.0, 1.0, 0.0)).unwrap();
    assert_near(motion::angular_velocity(&mut stage.cx, cube).unwrap().to_array(), [0.0, 1.5, 0.0], 1e-3);
    stage.frames(30, STEP);
    assert_near(stage.cx.pose(cube.entity).unwrap().rotation_degrees, [0.0, 42.5, 0.0], 0.5);

    let fault = motion::add_force(&mut stage.cx, cube, Vec3::new(f32::NAN, 0.0, 0.0)).unwrap_err();
    assert_eq!(fault.message(), "`force` is not a finite number");
    let fault = motion::wake(&mut stage.cx, Component::first(Entity::from_bits(1))).unwrap_err();
    assert_eq!(fault.message(), "Entity(1) has no RigidBodyComponent");
}

#[test]
fn a_body_falls_when_its_floor_goes_or_its_layer_is_parted() {
    for case in 0..3 {
        let mut stage = stage(&["ColliderComponent.collision_exit"]);
        let data = json!({ "RigidBody": {}, "Collider": { "layer": "Ghost" } });
        let (cube, floor) = (Component::first(stage.add("cube", [0.0, 0.5, 0.0], data)), Entity::from_bits(1));
        stage.frames(300, STEP);
        assert_eq!(motion::is_sleeping(&mut stage.cx, cube), Ok(true));
        match case {
            0 => stage.cx.despawn(floor),
            1 => collider::set_enabled(&mut stage.cx, Component::first(floor), false).unwrap(),
            _ => scene::set_layers_collide(&mut stage.cx, "Ghost", "Default", false).unwrap(),
        }
        assert_eq!(names(&stage.frames(60, STEP)), "collision_exit collision_exit", "case {case}");
        assert!(position(&stage, cube)[1] < -3.0, "case {case}");
    }
}

#[test]
fn a_character_stands_walks_turns_and_jumps() {
    let mut stage = stage(&["CharacterControllerComponent.grounded", "CharacterControllerComponent.airborne"]);
    let player = standing_player(&mut stage);
    assert_near(position(&stage, player), [0.0, 0.92, 0.0], 0.005);
    character::set_move(&mut stage.cx, player, 0.0, 9.0).unwrap();
    assert_eq!(names(&stage.frames(60, STEP)), "");
    assert_near(position(&stage, player), [0.0, 0.92, -4.0], 0.005);

    character::add_control_yaw(&mut stage.cx, player, 450.0).unwrap();
    stage.frames(5, STEP);
    assert_near(stage.cx.pose(player.entity).unwrap().rotation_degrees, [0.0, 45.0, 0.0], 1e-3);
    stage.frames(595, STEP);
    assert_near(position(&stage, player), [-40.0, 0.92, -4.0], 0.02);

    character::set_move(&mut stage.cx, player, 0.0, 0.0).unwrap();
    character::request_jump(&mut stage.cx, player).unwrap();
    assert_eq!(names(&stage.frames(30, STEP)), "airborne");
    assert_near([position(&stage, player)[1]], [0.92 + 1.23], 0.01);
    assert_eq!(names(&stage.frames(32, STEP)), "grounded");
}

#[test]
fn a_character_climbs_steps_stops_at_walls_and_pushes_bodies() {
    let mut stage = stage(&["ColliderComponent.collision_enter"]);
    stage.add("step", [0.0, 0.0, -4.0], json!({ "Collider": { "half_extents": [1, 0.3, 2] } }));
    stage.add("wall", [0.0, 0.0, -6.0], json!({ "Collider": { "half_extents": [1, 5, 1] } }));
    let player = standing_player(&mut stage);
    character::set_move(&mut stage.cx, player, 0.0, 1.0).unwrap();
    assert_eq!(names(&stage.frames(120, STEP)), "");
    assert_near(position(&stage, player), [0.0, 1.22, -4.63], 0.02);

    stage.place(player.entity, [10.0, 0.92, 0.0]);
    let cube =
        Component::first(stage.add("cube", [10.0, 0.5, -2.0], json!({ "RigidBody": { "mass": 9 }, "Collider": {} })));
    stage.frames(120, STEP);
    assert!(position(&stage, cube)[2] < -5.0, "{:?}", position(&stage, cube));
}

#[test]
fn a_ceiling_ends_a_jump_and_a_platform_carries() {
    let mut stage = stage(&[]);
    stage.add("ceiling", [0.0, 2.7, 0.0], json!({ "Collider": {} }));
    let player = standing_player(&mut stage);
    character::request_jump(&mut stage.cx, player).unwrap();
    stage.frames(8, STEP);
    assert!(controller::get_vertical_velocity(&mut stage.cx, player).unwrap() < 0.0);

    let data = json!({ "RigidBody": { "body_type": "Kinematic" }, "Collider": { "half_extents": [2, 0.5, 2] } });
    let platform = stage.add("platform", [10.0, 3.0, 0.0], data);
    stage.place(player.entity, [10.0, 4.5, 0.0]);
    stage.frames(30, STEP);
    for frame in 1..=30 {
        stage.place(platform, [10.0 + frame as f32 / 10.0, 3.0, 0.0]);
        stage.frames(1, 2.0 * STEP);
    }
    assert_near(position(&stage, player), [13.0, 4.42, 0.0], 0.01);
    for frame in (1..=30).chain((0..30).rev()) {
        let height = frame as f32 / 20.0;
        stage.place(platform, [13.0, 3.0 + height, 0.0]);
        stage.frames(1, STEP);
        assert_near(position(&stage, player), [13.0, 4.42 + f64::from(height), 0.0], 0.03);
    }
}

#[test]
fn only_what_moves_sets_off_a_trigger() {
    let mut stage = stage(&["ColliderComponent.trigger_enter", "ColliderComponent.trigger_exit"]);
    let data = json!({ "RigidBody": { "body_type": "Kinematic" }, "Collider": { "is_trigger": true } });
    let moving = stage.add("moving", [0.0, 0.2, -6.0], data);
    let fixed = stage.add("fixed", [0.0, 0.2, -2.0], json!({ "Collider": { "is_trigger": true } }));
    let player = standing_player(&mut stage);
    character::set_move(&mut stage.cx, player, 0.0, 1.0).unwrap();
    let heard = stage.frames(90, STEP);
    assert_eq!(names(&heard), "trigger_enter trigger_exit trigger_enter");
    assert_eq!(heard[0].fields, [fixed, fixed, player.entity].map(Value::Entity));
    stage.cx.despawn(player.entity);
    let heard = stage.frames(1, STEP);
    assert_eq!(
        (names(&heard).as_str(), &heard[0].fields[..]),
        ("trigger_exit", &[moving, moving, player.entity].map(Value::Entity)[..])
    );
}

#[test]
fn joints_hold_within_their_limits_and_break() {
    let mut stage = stage(&["JointComponent.joint_broken"]);
    let mut hang = |x: f32, mut data: serde_json::Value| {
        data["connected_anchor"] = json!([x, 10, 0]);
        let body = json!({ "linear_damping": 2 });
        Component::first(stage.add("", [x, 10.0, 0.0], json!({ "RigidBody": body, "Collider": {}, "Joint": data })))
    };
    let fixed = hang(0.0, json!({ "break_force": 11 }));
    let slider = hang(3.0, json!({ "kind": "Slider", "axis": [0, 1, 0], "limits_enabled": true, "limit_min": -2 }));
    let spring = hang(6.0, json!({ "kind": "Spring", "stiffness": 10 }));
    let ball = hang(9.0, json!({ "kind": "BallSocket", "anchor": [0.1, 1, 0] }));
    let hinge =
        json!({ "kind": "Hinge", "axis": [0, 0, 1], "anchor": [-1, 0, 0], "limits_enabled": true, "limit_min": -30 });
    let (hinge, lost) = (hang(12.0, hinge), hang(16.0, json!({ "connected_object": "nobody" })));
    joint::set_break_force(&mut stage.cx, fixed, 0.0).unwrap();
    assert_eq!(names(&stage.frames(600, STEP)), "");
    assert_near(
        [fixed, slider, spring, ball, hinge, lost].map(|it| position(&stage, it)[1]),
        [10.0, 8.0, 8.02, 9.0, 9.5, 0.5],
        0.05,
    );
    assert_eq!(stage.cx.host.faults, ["a joint of Entity(7) names `nobody`, which is no other object with physics"]);

    joint::set_break_force(&mut stage.cx, fixed, 11.0).unwrap();
    assert_eq!(names(&stage.frames(10, STEP)), "");
    joint::set_break_force(&mut stage.cx, fixed, 9.0).unwrap();
    assert_eq!(names(&stage.frames(200, STEP)), "joint_broken");
    assert_near([position(&stage, fixed)[1]], [0.5], 0.05);
}

#[test]
fn each_field_has_its_force() {
    let cases = [
        (json!({}), [0.0, 6.0, 0.0]),
        (json!({ "kind": "Radial", "falloff": "Constant" }), [-10.0, 0.0, 0.0]),
        (json!({ "kind": "Vortex", "falloff": "Quadratic" }), [0.0, 0.0, -3.6]),
        (json!({ "kind": "Drag" }), [-6.0, 0.0, 0.0]),
    ];
    for (data, force) in cases {
        let mut stage = stage(&["ForceFieldComponent.body_entered", "ForceFieldComponent.body_exited"]);
        stage.add("field", [0.0, 20.0, 0.0], json!({ "ForceField": data }));
        let (cube, start) = (floating(&mut stage, [2.0, 20.0, 0.0]), Vec3::new(1.0, 0.0, 0.0));
        motion::set_velocity(&mut stage.cx, cube, start).unwrap();
        assert_eq!(names(&stage.frames(1, STEP)), "body_entered");
        assert_near(((motion::velocity(&mut stage.cx, cube).unwrap() - start) * 60.0).to_array(), force, 1e-3);
        stage.place(cube.entity, [5.1, 20.0, 0.0]);
        assert_eq!(names(&stage.frames(1, STEP)), "body_exited");
    }
}

#[test]
fn queries_see_the_scene_before_its_first_step() {
    let mut stage = stage(&[]);
    let ball = stage.add("ball", [0.0, 3.0, 0.0], json!({ "Collider": { "shape": "Sphere", "layer": "Target" } }));
    let log = json!({ "Collider": { "shape": "Cylinder", "axis": "X", "height": 6, "center": [0, 1, 0] } });
    let log = stage.add("log", [10.0, 0.0, 0.0], log);
    let points = json!([[0, 0, 0], [4, 0, 0], [0, 0, 4], [0, 4, 0]]);
    stage.add("hull", [20.0, 0.0, 0.0], json!({ "Collider": { "shape": "ConvexHull", "vertices": points } }));
    stage.add("trigger", [0.0, 6.0, 0.0], json!({ "Collider": { "is_trigger": true } }));
    stage.frames(1, 0.001);
    let (cx, above, floor) = (&mut stage.cx, Vec3::new(0.0, 10.0, 0.0), Entity::from_bits(1));
    let up = Vec3::new(0.0, 1.0, 0.0);
    assert_eq!(scene::raycast(cx, above, DOWN * 3.0, 20.0, ""), Ok((true, ball, up * 3.5, up, 6.5)));
    assert_eq!(scene::raycast(cx, above, DOWN, 20.0, "Default").unwrap().1, floor);
    assert!(
        !scene::raycast(cx, above, DOWN, 6.0, "").unwrap().0
            && !scene::raycast(cx, above, Vec3::ZERO, 20.0, "").unwrap().0
    );
    assert_near([scene::raycast(cx, Vec3::new(21.0, 10.0, 1.0), DOWN, 20.0, "").unwrap().4], [8.0], 1e-3);
    let (_, hit, point, _, distance) = scene::sphere_cast(cx, Vec3::new(12.5, 10.0, 0.0), DOWN, 20.0, 1.0, "").unwrap();
    assert_eq!(hit, log);
    assert_near([point.x, point.y, distance], [12.5, 1.5, 7.5], 0.01);
    assert_near([scene::box_cast(cx, above, DOWN, 20.0, Vec3::ONE, "Target").unwrap().4], [5.5], 1e-3);
    assert_eq!(scene::overlap_sphere(cx, up * 3.0, 3.5, ""), Ok(vec![floor, ball]));
    cx.despawn(ball);
    assert_eq!(scene::overlap_box(cx, up * 3.0, Vec3::ONE * 4.0, ""), Ok(vec![floor]));
}

#[test]
fn a_transform_that_is_not_finite_is_put_back() {
    let mut stage = stage(&[]);
    let cube = floating(&mut stage, [0.0, 5.0, 0.0]);
    stage.frames(1, STEP);
    stage.place(cube.entity, [f32::NAN; 3]);
    stage.frames(2, STEP);
    assert_eq!((position(&stage, cube), stage.cx.host.faults.len()), ([0.0, 5.0, 0.0], 1));
}

#[test]
fn a_restored_pile_falls_as_it_would_have() {
    let mut stage = stage(&["ColliderComponent.collision_enter", "ColliderComponent.collision_exit"]);
    let player = standing_player(&mut stage);
    character::set_move(&mut stage.cx, player, 0.1, 0.5).unwrap();
    for index in 0..24 {
        let shape = ["Box", "Sphere", "Capsule", "Cone"][index % 4];
        let position = [(index % 3) as f32 * 0.4, 1.0 + index as f32, (index % 5) as f32 * 0.2 - 3.0];
        stage.add("", position, json!({ "RigidBody": {}, "Collider": { "shape": shape } }));
    }
    for round in 0..8 {
        stage.frames(13, 0.021);
        // The save comes between a change and the step that takes it in.
        floating(&mut stage, [round as f32, 0.6, -3.0]);
        stage.cx.systems.detach(Entity::from_bits(3 + round));
        let save = stage.checkpoint();
        let first = (stage.frames(40, 0.021), stage.cx.host.poses.clone());
        stage.rewind(&save).unwrap();
        assert!((stage.frames(40, 0.021), stage.cx.host.poses.clone()) == first, "round {round}");
        stage.rewind(&save).unwrap();
    }

    let (scene, text) = stage.checkpoint();
    let damaged = (scene.clone(), text.replace("\"solver\":\"", "\"solver\":\"AAAA"));
    assert_eq!(stage.rewind(&damaged).unwrap_err().message(), "the state of the physics solver is damaged");
    stage.frames(1, STEP);
    let exact = position(&stage, Component::first(Entity::from_bits(26)));
    let losses = stage.rewind(&(scene, text.replace(rapier3d::VERSION, "0.1.0"))).unwrap();
    assert_eq!(losses[0].what, crate::Lost::System("physics".to_owned()));
    stage.frames(1, STEP);
    assert_near(position(&stage, Component::first(Entity::from_bits(26))), exact.map(f64::from), 0.05);
}

#[test]
fn absurd_numbers_do_not_stop_the_world() {
    let keys = [
        ("RigidBody", "mass gravity_scale linear_damping angular_damping", "linear_velocity angular_velocity"),
        ("Collider", "radius height", "center half_extents"),
        ("CharacterController", "radius height skin_width step_height snap_to_ground mass", "desired_velocity"),
        ("Character", "walk_speed rotation_rate control_yaw", "world_input"),
        ("Joint", "stiffness damping rest_length limit_min", "anchor connected_anchor axis"),
        ("ForceField", "strength radius", "direction"),
    ];
    for (size, shape, kind) in
        [(3e38_f32, "Box", "Spring"), (-3e38, "Cone", "Hinge"), (9e5, "Capsule", "Slider"), (0.0, "Sphere", "Fixed")]
    {
        for (component, numbers, vectors) in keys {
            let changes = numbers.split(' ').map(|key| (key, json!(size)));
            for (key, value) in changes.chain(vectors.split(' ').map(|key| (key, json!([size, size, size])))) {
                println!("{component}.{key} = {size}");
                let mut stage = stage(&[]);
                let mut data = json!({ "RigidBody": {}, "Collider": { "shape": shape }, "Joint": { "kind": kind, "limits_enabled": true } });
                data[component][key] = value;
                let odd = Component::first(stage.add("odd", [0.0, 0.5, 0.0], data));
                let (near, far) = (floating(&mut stage, [0.5, 1.0, 0.0]), floating(&mut stage, [size, 9.0, size]));
                stage.frames(3, STEP);
                motion::add_impulse_at(&mut stage.cx, near, Vec3::ONE * size, Vec3::ONE * size).unwrap();
                motion::add_force_at(&mut stage.cx, far, Vec3::ONE * size, Vec3::new(size, 0.0, 0.0)).unwrap();
                scene::box_cast(&mut stage.cx, Vec3::ZERO, DOWN, size, Vec3::ONE * size, "").unwrap();
                scene::overlap_sphere(&mut stage.cx, Vec3::ONE * size, size, "").unwrap();
                stage.frames(3, f64::from(size.abs()));
                assert!([odd, near, far].iter().flat_map(|&it| position(&stage, it)).all(f32::is_finite));
                stage.rewind(&stage.checkpoint()).unwrap();
            }
        }
    }
}

#[test]
fn a_save_follows_its_entities_to_their_new_numbers() {
    let mut stage = stage(&["ColliderComponent.collision_enter"]);
    let gone = [0.5, 1.5].map(|height| floating(&mut stage, [0.0, height, 0.0]).entity);
    let cube = stage.add("cube", [0.0, 3.0, 0.0], json!({ "RigidBody": {}, "Collider": {} }));
    stage.frames(2, STEP);
    let (_, text) = stage.checkpoint();
    let renamed = stage.add("renamed", position(&stage, Component::first(cube)), json!({}));
    let mut map = |entity| {
        if entity == cube {
            renamed
        } else if gone.contains(&entity) {
            Entity::NONE
        } else {
            entity
        }
    };
    assert_eq!(stage.cx.systems.restore(serde_json::from_str(&text).unwrap(), &mut map), Ok(Vec::new()));
    assert!(stage.frames(120, STEP).iter().any(|heard| heard.fields[0] == Value::Entity(renamed)));
    assert_near(position(&stage, Component::first(renamed)), [0.0, 0.5, 0.0], 0.02);
}
