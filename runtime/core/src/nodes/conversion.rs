//! Reading values from text, writing them as text, and checking what text holds.

use pulsar_macros::blueprint;

fn cannot_convert(text: &str, kind: &str) -> String {
    format!("Cannot convert '{text}' to {kind}")
}

/// Reads a decimal int. Gives 0 for anything else, even an int with spaces around it.
#[blueprint(type: NodeTypes::pure, category: "Conversion")]
#[inline]
pub fn parse_int(s: &str) -> i64 {
    s.parse().unwrap_or(0)
}

/// The text that UTF-8 bytes spell. The pin is a string, which always holds UTF-8, so this is the same text.
#[blueprint(type: NodeTypes::pure, category: "Conversion", differs_in_engine: true)]
#[inline]
pub fn bytes_to_string(bytes: String) -> String {
    bytes
}

/// Reads a decimal int that fits 32 bits, ignoring white space around it.
#[blueprint(type: NodeTypes::pure, category: "String/Conversion")]
pub fn string_to_int(text: &str) -> Result<i32, String> {
    text.trim().parse().map_err(|_| cannot_convert(text, "integer"))
}

/// Reads a float to 32 bits, ignoring white space around it. It accepts what `is_number` does.
#[blueprint(type: NodeTypes::pure, category: "String/Conversion")]
pub fn string_to_number(text: &str) -> Result<f32, String> {
    text.trim().parse().map_err(|_| cannot_convert(text, "number"))
}

/// Reads `true`, `yes`, `on` or `1` as true, and `false`, `no`, `off` or `0` as false, in any case and ignoring white
/// space around it.
#[blueprint(type: NodeTypes::pure, category: "String/Conversion")]
pub fn string_to_bool(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(cannot_convert(text, "boolean")),
    }
}

/// A float in the fewest decimal digits that read back as the same float: `7`, `2.5`, `0.0000001`, `-0`, `inf`, `NaN`.
#[blueprint(type: NodeTypes::pure, category: "String/Conversion")]
#[inline]
pub fn number_to_string(number: f64) -> String {
    number.to_string()
}

/// The word `true` or `false`.
#[blueprint(type: NodeTypes::pure, category: "String/Conversion")]
#[inline]
pub fn bool_to_string(value: bool) -> String {
    value.to_string()
}

/// A rough check for an email address: whether the text holds both `@` and `.`.
#[blueprint(type: NodeTypes::pure, category: "Validation")]
#[inline]
pub fn is_email(s: &str) -> bool {
    s.contains('@') && s.contains('.')
}

/// Whether the whole text is a float, such as `-1.5`, `2e3`, `inf` or `nan`. Spaces are not allowed.
#[blueprint(type: NodeTypes::pure, category: "Validation")]
#[inline]
pub fn is_number(s: &str) -> bool {
    s.parse::<f64>().is_ok()
}

/// Whether the value is from `min` to `max`, both included.
#[blueprint(type: NodeTypes::pure, category: "Validation")]
#[inline]
pub fn validate_range(value: f64, min: f64, max: f64) -> bool {
    min <= value && value <= max
}
