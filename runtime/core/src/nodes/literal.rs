//! Constants of each Rust type.

use pulsar_macros::blueprint;

/// A constant int, which must fit 32 signed bits.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_i32(value: i32) -> i32 {
    value
}

/// A constant int.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_i64(value: i64) -> i64 {
    value
}

/// A constant int, which must fit 32 unsigned bits.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_u32(value: u32) -> u32 {
    value
}

/// A constant int, which must not be negative.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_u64(value: u64) -> u64 {
    value
}

/// A constant float, rounded to 32 bits.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_f32(value: f32) -> f32 {
    value
}

/// A constant float.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_f64(value: f64) -> f64 {
    value
}

/// A constant bool.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_bool(value: bool) -> bool {
    value
}

/// A constant string.
#[blueprint(type: NodeTypes::pure, category: "Core")]
#[inline]
pub fn make_literal_string(value: String) -> String {
    value
}

/// A sample Lua script, as text. Run by Lua, it gives `40`.
#[blueprint(type: NodeTypes::pure, category: "RLua (Experimental)", name: "templateLua", differs_in_engine: true)]
#[inline]
pub fn template_lua() -> String {
    "local side = 10\nreturn tostring(4 * side)\n".to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_u64_keeps_what_is_too_wide_for_a_wire() {
        assert_eq!(super::make_literal_u64(u64::MAX), u64::MAX);
    }
}
