//! Strings. Lengths and positions count code points, from 0.

use pulsar_macros::blueprint;

use crate::Fallible;
use crate::limits::limit_text;

/// Fails if `fixed` bytes and `count` pieces of `piece` bytes would be too long a result. A failed allocation would
/// abort the game, so a node that can multiply the size of its inputs measures its result first.
fn check_size(fixed: usize, count: usize, piece: usize) -> Fallible<()> {
    limit_text(count.saturating_mul(piece).saturating_add(fixed))
}

/// A negative count is none.
fn to_count(count: i64) -> usize {
    usize::try_from(count.max(0)).unwrap_or(usize::MAX)
}

/// The byte offset of a position, if it is in the text or at its end.
fn offset(text: &str, position: i64) -> Option<usize> {
    text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(usize::try_from(position).ok()?)
}

fn clamped_offset(text: &str, position: i64) -> usize {
    offset(text, position.max(0)).unwrap_or(text.len())
}

/// The string `a` with `b` added at its end.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_concat(a: String, b: &str) -> String {
    a + b
}

/// How many code points the text has.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_length(text: &str) -> usize {
    text.chars().count()
}

/// Whether the text has no characters.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_is_empty(text: &str) -> bool {
    text.is_empty()
}

/// Whether the substring occurs in the text, in the same case.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_contains(text: &str, substring: &str) -> bool {
    text.contains(substring)
}

/// Whether the text begins with the prefix, in the same case.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_starts_with(text: &str, prefix: &str) -> bool {
    text.starts_with(prefix)
}

/// Whether the text ends with the suffix, in the same case.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_ends_with(text: &str, suffix: &str) -> bool {
    text.ends_with(suffix)
}

/// Puts `to` in place of each `from`. An empty `from` is found around every code point. Fails if the text would grow
/// past 64 MiB.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn string_replace(text: &str, from: &str, to: &str) -> Fallible<String> {
    if to.len() > from.len() {
        check_size(text.len(), text.matches(from).count(), to.len() - from.len())?;
    }
    Ok(text.replace(from, to))
}

/// The code points from `start` up to, but without, `end`. A range that is not wholly inside the text gives an empty
/// string.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn string_substring(text: &str, start: i64, end: i64) -> String {
    offset(text, start)
        .zip(offset(text, end))
        .and_then(|(start, end)| text.get(start..end))
        .unwrap_or_default()
        .to_owned()
}

/// `count` copies of the text, end to end. Fails if they would pass 64 MiB.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn string_repeat(text: &str, count: i64) -> Fallible<String> {
    let count = to_count(count);
    check_size(0, count, text.len())?;
    Ok(text.repeat(count))
}

/// The same as `string_repeat`.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn repeat(text: &str, count: i64) -> Fallible<String> {
    string_repeat(text, count)
}

/// The text without the white space, as Unicode defines it, at its start and end.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_trim(text: &str) -> String {
    text.trim().to_owned()
}

/// The text in capitals, by Unicode's rules for no particular language.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_uppercase(text: &str) -> String {
    text.to_uppercase()
}

/// The text in small letters, by Unicode's rules for no particular language.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_lowercase(text: &str) -> String {
    text.to_lowercase()
}

/// The pieces between delimiters, empty ones too. An empty delimiter is found around every code point.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn string_split(text: &str, delimiter: &str) -> Vec<String> {
    text.split(delimiter).map(str::to_owned).collect()
}

/// The strings end to end, with the separator between each two. Fails if that would pass 64 MiB.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn string_join(strings: &[String], separator: &str) -> Fallible<String> {
    check_size(strings.iter().map(String::len).sum(), strings.len().saturating_sub(1), separator.len())?;
    Ok(strings.join(separator))
}

/// The template with the value in place of its first `{}`, if it has one.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn string_format(template: &str, value: &str) -> String {
    template.replacen("{}", value, 1)
}

/// The code point at the start of the text, or an empty string.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn first_char(text: &str) -> String {
    text.chars().take(1).collect()
}

/// The code point at the end of the text, or an empty string.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn last_char(text: &str) -> String {
    text.chars().rev().take(1).collect()
}

/// Whether the text is one or more letters, of any script.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn is_alpha(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphabetic)
}

/// Whether the text is one or more numerals, of any script. To allow a sign or a point, use `is_number`.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn is_numeric(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_numeric)
}

/// Whether the text is one or more letters and numerals, of any script.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn is_alphanumeric(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphanumeric)
}

/// The text with `insert` put in at a position. A position outside the text means its nearer end.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn insert_at(mut text: String, insert: &str, position: i64) -> String {
    text.insert_str(clamped_offset(&text, position), insert);
    text
}

/// The text without the `length` code points from a position. Any part of that range outside the text is ignored.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn remove_at(mut text: String, position: i64, length: i64) -> String {
    let start = clamped_offset(&text, position);
    let end = clamped_offset(&text, position.saturating_add(length.max(0)));
    text.replace_range(start..end, "");
    text
}

/// How often the pattern occurs in the text, without overlaps. An empty pattern gives 0.
#[blueprint(type: NodeTypes::pure, category: "String")]
pub fn count_occurrences(text: &str, pattern: &str) -> i64 {
    if pattern.is_empty() { 0 } else { text.matches(pattern).count() as i64 }
}

/// `left_share` says how much of the padding goes before the text.
fn pad(text: &str, width: i64, fill: &str, left_share: fn(usize) -> usize) -> Fallible<String> {
    let fill = fill.chars().next().unwrap_or(' ').to_string();
    let padding = to_count(width).saturating_sub(string_length(text));
    check_size(text.len(), padding, fill.len())?;
    let left = left_share(padding);
    Ok(fill.repeat(left) + text + &fill.repeat(padding - left))
}

/// Widens the text to `width` by adding the first code point of `fill`, or a space, after it. Fails past 64 MiB.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn left_justify(text: &str, width: i64, fill: &str) -> Fallible<String> {
    pad(text, width, fill, |_| 0)
}

/// Widens the text to `width` by adding the first code point of `fill`, or a space, before it. Fails past 64 MiB.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn right_justify(text: &str, width: i64, fill: &str) -> Fallible<String> {
    pad(text, width, fill, |padding| padding)
}

/// Widens the text to `width` by adding the first code point of `fill`, or a space, around it. An odd one goes after.
/// Fails past 64 MiB.
#[blueprint(type: NodeTypes::pure, category: "String")]
#[inline]
pub fn center_justify(text: &str, width: i64, fill: &str) -> Fallible<String> {
    pad(text, width, fill, |padding| padding / 2)
}
