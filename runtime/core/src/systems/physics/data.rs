//! The physics components' data, with the engine's keys and defaults. Units are metres, kilograms and seconds.

use serde::{Deserialize, Serialize};

/// Declares a struct in which each field has a default.
macro_rules! data {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyType {
    Dynamic,
    Kinematic,
    Static,
}

data! {
    /// A `RigidBodyComponent`.
    Body {
        /// Without it the object is as if it had no body: its colliders stay where they are.
        enabled: bool = true,
        body_type: BodyType = BodyType::Dynamic,
        /// Added to the colliders' mass.
        mass: f32 = 0.0,
        gravity_scale: f32 = 1.0,
        can_sleep: bool = true,
        continuous_collision: bool = false,
        linear_damping: f32 = 0.0,
        angular_damping: f32 = 0.05,
        lock_position_x: bool = false,
        lock_position_y: bool = false,
        lock_position_z: bool = false,
        lock_rotation_x: bool = false,
        lock_rotation_y: bool = false,
        lock_rotation_z: bool = false,
        linear_velocity: [f32; 3] = [0.0; 3],
        /// In radians a second.
        angular_velocity: [f32; 3] = [0.0; 3],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    ConvexHull,
    TriangleMesh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    X,
    Y,
    Z,
}

data! {
    /// A `ColliderComponent`.
    Collider {
        enabled: bool = true,
        shape: Shape = Shape::Box,
        center: [f32; 3] = [0.0; 3],
        half_extents: [f32; 3] = [0.5; 3],
        radius: f32 = 0.5,
        /// A capsule's leaves out the caps.
        height: f32 = 1.0,
        axis: Axis = Axis::Y,
        is_trigger: bool = false,
        layer: String = "Default".to_owned(),
        /// The points of a hull or a mesh, which the engine would take from what it draws.
        vertices: Vec<[f32; 3]> = Vec::new(),
        /// A mesh's corners, as places in `vertices`.
        triangles: Vec<[u32; 3]> = Vec::new(),
    }
}

data! {
    /// A `CharacterControllerComponent`: an upright capsule that slides along what it meets.
    Controller {
        enabled: bool = true,
        radius: f32 = 0.35,
        /// With the caps.
        height: f32 = 1.8,
        skin_width: f32 = 0.02,
        step_height: f32 = 0.35,
        slope_limit_degrees: f32 = 45.0,
        snap_to_ground: f32 = 0.2,
        gravity_scale: f32 = 1.0,
        push_dynamic_bodies: bool = true,
        mass: f32 = 80.0,
        push_force: f32 = 600.0,
        desired_velocity: [f32; 3] = [0.0; 3],
        vertical_velocity: f32 = 0.0,
        grounded: bool = false,
    }
}

data! {
    /// A `CharacterComponent`, which steers its object's controller. Angles are in degrees.
    Character {
        enabled: bool = true,
        walk_speed: f32 = 4.0,
        jump_speed: f32 = 5.0,
        /// To the right and forward.
        move_input: [f32; 2] = [0.0; 2],
        /// Waits for the ground.
        jump: bool = false,
        /// Lasts one frame.
        world_input: [f32; 3] = [0.0; 3],
        control_yaw: f32 = 0.0,
        control_pitch: f32 = 0.0,
        control_roll: f32 = 0.0,
        view_pitch_min: f32 = -80.0,
        view_pitch_max: f32 = 80.0,
        use_controller_rotation_yaw: bool = false,
        use_controller_rotation_pitch: bool = false,
        use_controller_rotation_roll: bool = false,
        orient_rotation_to_movement: bool = true,
        rotation_rate: f32 = 540.0,
        look_degrees_per_unit: f32 = 1.0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JointKind {
    Fixed,
    Hinge,
    Slider,
    BallSocket,
    Spring,
}

data! {
    /// A `JointComponent`.
    Joint {
        /// Breaking clears it.
        enabled: bool = true,
        kind: JointKind = JointKind::Fixed,
        /// An object's name. Empty is the world.
        connected_object: String = String::new(),
        anchor: [f32; 3] = [0.0; 3],
        connected_anchor: [f32; 3] = [0.0; 3],
        axis: [f32; 3] = [1.0, 0.0, 0.0],
        collide_connected: bool = false,
        /// At 0 it never breaks.
        break_force: f32 = 0.0,
        limits_enabled: bool = false,
        /// Degrees for a hinge, metres for a slider.
        limit_min: f32 = -45.0,
        limit_max: f32 = 45.0,
        stiffness: f32 = 100.0,
        damping: f32 = 5.0,
        rest_length: f32 = 1.0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldKind {
    Directional,
    Radial,
    Vortex,
    Drag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Falloff {
    Linear,
    Constant,
    Quadratic,
}

data! {
    /// A `ForceFieldComponent`.
    ForceField {
        enabled: bool = true,
        kind: FieldKind = FieldKind::Directional,
        strength: f32 = 10.0,
        /// In the world's axes.
        direction: [f32; 3] = [0.0, 1.0, 0.0],
        radius: f32 = 5.0,
        falloff: Falloff = Falloff::Linear,
    }
}
