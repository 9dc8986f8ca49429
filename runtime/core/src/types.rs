//! Types as the compiler spells them: those of the VM's slots and nodes, and those of saved values.

#![cfg_attr(not(feature = "vm"), allow(dead_code))]

use std::fmt;

use crate::{Fallible, Fault};

/// The compiler refuses types deeper than 64; a signature adds a level.
const MAX_DEPTH: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Float,
    String,
    Entity,
    Component,
    Vec2,
    Vec3,
    Vec4,
    DVec3,
    Quat,
    Mat4,
    /// A struct or an enum of the game's.
    Data,
    List,
    Set,
    Map,
    /// With no parts, the unit type.
    Tuple,
    Option,
    Result,
    /// `$T`, in a signature.
    Generic,
}

/// `Data` is what the reader knows about one of the game's types.
#[derive(Clone)]
pub struct Type<Data> {
    pub kind: Kind,
    pub name: String,
    pub args: Vec<Self>,
    pub data: Option<Data>,
}

impl<Data> Type<Data> {
    /// Reads the compiler's spelling. A name that is neither built in nor known to `data` is a component's.
    pub fn parse(text: &str, data: &impl Fn(&str) -> Option<Data>) -> Fallible<Self> {
        let mut rest = text;
        match parse_type(&mut rest, data, 0) {
            Some(parsed) if rest.is_empty() => Ok(parsed),
            _ => Err(Fault::new(format!("{text:?} is not a type"))),
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.kind, Kind::Bool | Kind::Int | Kind::Float)
    }

    /// The bytes that a slot takes in the arena. Any other than a scalar's holds a handle.
    pub fn size(&self) -> usize {
        if self.kind == Kind::Bool { 1 } else { 8 }
    }

    /// Whether `actual` is an instance of this signature type, given and adding to the generics found so far.
    pub fn accepts<'a>(&'a self, actual: &'a Self, generics: &mut Vec<(&'a str, &'a Self)>) -> bool {
        if self.kind != Kind::Generic {
            let mut pairs = self.args.iter().zip(&actual.args);
            return self.name == actual.name
                && self.args.len() == actual.args.len()
                && pairs.all(|(wanted, given)| wanted.accepts(given, generics));
        }
        if let Some((_, known)) = generics.iter().find(|(name, _)| *name == self.name) {
            return *known == actual;
        }
        generics.push((&self.name, actual));
        true
    }
}

impl<Data> PartialEq for Type<Data> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.args == other.args
    }
}

impl<Data> fmt::Display for Type<Data> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args = self.args.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        match self.kind {
            Kind::Tuple => write!(f, "({args})"),
            _ if args.is_empty() => f.write_str(self.name.trim_start_matches('$')),
            _ => write!(f, "{}<{args}>", self.name),
        }
    }
}

fn parse_type<Data>(rest: &mut &str, data_types: &impl Fn(&str) -> Option<Data>, depth: usize) -> Option<Type<Data>> {
    if depth > MAX_DEPTH {
        return None;
    }
    let (name, after) = rest.split_at(rest.find(['<', '>', '(', ')', ',']).unwrap_or(rest.len()));
    let name = name.trim();
    *rest = after;
    let mut args = Vec::new();
    let (open, close) = if name.is_empty() { ('(', ')') } else { ('<', '>') };
    if let Some(inside) = rest.strip_prefix(open) {
        *rest = inside;
        while !rest.starts_with(close) {
            args.push(parse_type(rest, data_types, depth + 1)?);
            *rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        *rest = &rest[1..];
    } else if name.is_empty() {
        return None;
    }
    let data = data_types(name);
    let (kind, arity) = match name {
        "" => (Kind::Tuple, args.len()),
        "bool" => (Kind::Bool, 0),
        "i64" => (Kind::Int, 0),
        "f64" => (Kind::Float, 0),
        "String" => (Kind::String, 0),
        "Entity" => (Kind::Entity, 0),
        "Vec2" => (Kind::Vec2, 0),
        "Vec3" => (Kind::Vec3, 0),
        "Vec4" => (Kind::Vec4, 0),
        "DVec3" => (Kind::DVec3, 0),
        "Quat" => (Kind::Quat, 0),
        "Mat4" => (Kind::Mat4, 0),
        "Vec" => (Kind::List, 1),
        "HashSet" => (Kind::Set, 1),
        "HashMap" => (Kind::Map, 2),
        "Option" => (Kind::Option, 1),
        "Result" => (Kind::Result, 2),
        _ if name.starts_with('$') => (Kind::Generic, 0),
        _ if data.is_some() => (Kind::Data, 0),
        _ => (Kind::Component, 0),
    };
    (args.len() == arity).then(|| Type { kind, name: name.to_owned(), args, data })
}
