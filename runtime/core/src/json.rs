//! A small JSON reader and writer, so that the VM and the headless runner need no crate.

use std::fmt::{self, Write};

use crate::{Fallible, Fault};

/// Deeper text is refused, since the reader recurses.
const MAX_DEPTH: usize = 512;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    /// A number with no fraction or exponent that fits 64 bits.
    Int(i64),
    Float(f64),
    String(String),
    Array(Vec<Json>),
    /// In the order written.
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Fallible<Json> {
        let mut reader = Reader { text, position: 0 };
        let value = reader.value(0)?;
        match reader.peek() {
            None => Ok(value),
            Some(_) => Err(reader.expected("the end")),
        }
    }

    pub fn object<const N: usize>(members: [(&str, Json); N]) -> Json {
        Json::Object(members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        let members = self.as_object().ok()?;
        members.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// A member that must be there.
    pub fn field(&self, key: &str) -> Fallible<&Json> {
        self.get(key).ok_or_else(|| Fault::new(format!("`{key}` is missing")))
    }

    pub fn as_bool(&self) -> Fallible<bool> {
        match self {
            Json::Bool(value) => Ok(*value),
            other => Err(other.mismatch("a boolean")),
        }
    }

    pub fn as_i64(&self) -> Fallible<i64> {
        match self {
            Json::Int(value) => Ok(*value),
            other => Err(other.mismatch("an integer")),
        }
    }

    pub fn as_usize(&self) -> Fallible<usize> {
        usize::try_from(self.as_i64()?).map_err(|_| self.mismatch("an index"))
    }

    pub fn as_f64(&self) -> Fallible<f64> {
        match self {
            Json::Int(value) => Ok(*value as f64),
            Json::Float(value) => Ok(*value),
            other => Err(other.mismatch("a number")),
        }
    }

    pub fn as_str(&self) -> Fallible<&str> {
        match self {
            Json::String(text) => Ok(text),
            other => Err(other.mismatch("a string")),
        }
    }

    pub fn as_array(&self) -> Fallible<&[Json]> {
        match self {
            Json::Array(items) => Ok(items),
            other => Err(other.mismatch("an array")),
        }
    }

    pub fn as_object(&self) -> Fallible<&[(String, Json)]> {
        match self {
            Json::Object(members) => Ok(members),
            other => Err(other.mismatch("an object")),
        }
    }

    pub fn mismatch(&self, expected: &str) -> Fault {
        Fault::new(match self {
            Json::Array(_) => format!("expected {expected}, but got an array"),
            Json::Object(_) => format!("expected {expected}, but got an object"),
            scalar => format!("expected {expected}, but got {scalar}"),
        })
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Json::String(text.to_owned())
    }
}

/// On one line. A float that is not finite becomes `null`.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Json::Bool(value) => write!(f, "{value}"),
            Json::Int(value) => write!(f, "{value}"),
            Json::Float(value) if value.is_finite() => write!(f, "{value:?}"),
            Json::Null | Json::Float(_) => f.write_str("null"),
            Json::String(text) => write_string(f, text),
            Json::Array(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { "," })?;
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
            Json::Object(members) => {
                f.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { "," })?;
                    write_string(f, key)?;
                    write!(f, ":{value}")?;
                }
                f.write_char('}')
            }
        }
    }
}

fn write_string(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    let mut written = 0;
    for (index, byte) in text.bytes().enumerate() {
        if matches!(byte, b'"' | b'\\' | ..=0x1f) {
            write!(f, "{}\\u{byte:04x}", &text[written..index])?;
            written = index + 1;
        }
    }
    write!(f, "{}\"", &text[written..])
}

struct Reader<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> &'a str {
        let start = self.position;
        self.position += self.rest().iter().take_while(|&&byte| accepts(byte)).count();
        &self.text[start..self.position]
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        self.take_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t'));
        self.rest().first().copied()
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token.as_bytes());
        self.position += if found { token.len() } else { 0 };
        found
    }

    fn punctuation(&mut self, token: &str) -> bool {
        self.peek();
        self.eat(token)
    }

    fn expected(&self, what: &str) -> Fault {
        Fault::new(format!("invalid JSON: expected {what} at byte {}", self.position))
    }

    fn value(&mut self, depth: usize) -> Fallible<Json> {
        if depth > MAX_DEPTH {
            return Err(self.expected("less nesting"));
        }
        match self.peek() {
            Some(b'"') => self.string().map(Json::String),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b'[') => self.sequence("]", |reader| reader.value(depth + 1)).map(Json::Array),
            Some(b'{') => self.sequence("}", |reader| reader.member(depth + 1)).map(Json::Object),
            _ if self.eat("true") => Ok(Json::Bool(true)),
            _ if self.eat("false") => Ok(Json::Bool(false)),
            _ if self.eat("null") => Ok(Json::Null),
            _ => Err(self.expected("a value")),
        }
    }

    fn sequence<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        self.position += 1;
        let mut items = Vec::new();
        while !self.punctuation(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Fallible<(String, Json)> {
        let key = self.string()?;
        if !self.punctuation(":") {
            return Err(self.expected("`:`"));
        }
        Ok((key, self.value(depth)?))
    }

    fn number(&mut self) -> Fallible<Json> {
        let digits = self.take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'));
        match digits.parse() {
            Ok(integer) if digits != "-0" => Ok(Json::Int(integer)),
            _ => digits.parse().map(Json::Float).map_err(|_| self.expected("a number")),
        }
    }

    fn string(&mut self) -> Fallible<String> {
        if !self.punctuation("\"") {
            return Err(self.expected("a string"));
        }
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|byte| !matches!(byte, b'"' | b'\\' | ..=0x1f)));
            if self.eat("\"") {
                return Ok(text);
            }
            text.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Fallible<char> {
        let character = match self.rest() {
            [b'\\', b'u', ..] => return self.unicode_escape(),
            [b'\\', byte @ (b'"' | b'\\' | b'/'), ..] => char::from(*byte),
            [b'\\', b'n', ..] => '\n',
            [b'\\', b'r', ..] => '\r',
            [b'\\', b't', ..] => '\t',
            [b'\\', b'b', ..] => '\u{8}',
            [b'\\', b'f', ..] => '\u{c}',
            _ => return Err(self.expected("an escape or the end of the string")),
        };
        self.position += 2;
        Ok(character)
    }

    /// Half of a surrogate pair on its own becomes U+FFFD.
    fn unicode_escape(&mut self) -> Fallible<char> {
        let unit_at = |position: usize| {
            let digits = self.text.get(position..position + 6)?.strip_prefix("\\u")?;
            u16::from_str_radix(digits, 16).ok()
        };
        let first = unit_at(self.position).ok_or_else(|| self.expected("four hexadecimal digits"))?;
        let decoded = char::decode_utf16([first, unit_at(self.position + 6).unwrap_or(0)]).next();
        let character = decoded.and_then(Result::ok).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.position += 6 * character.len_utf16();
        Ok(character)
    }
}
