//! Reads the wrapper: the format's version, and the type and register of every slot.

use std::sync::Arc;

use super::cell::Cell;
use super::code::{Code, Kept, Scope, Typed, append};
use super::convert::{constant, default_of};
use super::library::{Symbols, Type};
use super::operand::{Mode, Operand};
use crate::json::{Expect, Json};
use crate::types::Kind;
use crate::{Fallible, Fault, VariableInfo, VariableKind};

/// The version of the added keys and instructions: see `FORMAT` in the compiler's `emit.ts`.
const FORMAT: i64 = 2;

/// The defaults of a class's locals may hold this many values in all, so that a small file cannot fill memory.
const MAX_DEFAULT_SIZE: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Variable,
    /// Of this scope.
    Local(usize),
    /// Written, then read once before the next label or jump.
    Temporary,
    Constant,
}

pub struct Slot {
    pub offset: usize,
    pub role: Role,
    pub value: Typed,
}

/// Sorted by offset.
pub struct Slots(Vec<Slot>);

impl Slots {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The slot that an instruction's operand names, with its place.
    pub fn find(&self, offset: &Json) -> Fallible<(usize, &Slot)> {
        let offset = offset.natural()?;
        let missing = |_| Fault::new(format!("no slot starts at offset {offset}"));
        let index = self.0.binary_search_by_key(&offset, |slot| slot.offset).map_err(missing)?;
        Ok((index, &self.0[index]))
    }

    /// Reads a pair of an id and a local's offset, and gives the local's scope too.
    pub fn kept(&self, pair: &Json) -> Fallible<(usize, Kept)> {
        let [id, offset] = pair.items()? else { return Err(pair.mismatch("an id and an offset")) };
        match self.find(offset)?.1 {
            Slot { role: Role::Local(scope), value, .. } => {
                Ok((*scope, Kept { id: id.text()?.into(), value: value.clone() }))
            }
            _ => Err(Fault::new(format!("the slot at offset {offset} is not a local"))),
        }
    }
}

pub struct Header {
    pub slots: Slots,
    pub variables: Vec<(VariableInfo, Typed)>,
    /// With its registers, scopes and constants, and no operations yet.
    pub code: Code,
}

struct Reader<'a> {
    symbols: &'a Symbols,
    /// With the length of each one's text, which bounds the size of its default.
    types: Vec<(Arc<Type>, usize)>,
    slots: Vec<Slot>,
    code: Code,
    default_size: usize,
}

pub fn read_header(file: &Json, symbols: &Symbols) -> Fallible<Header> {
    check_version(file)?;
    for (name, layout) in file.field("data_types")?.members()? {
        check_data_type(name, layout.text()?, symbols)?;
    }
    for (name, pins) in file.field("node_pins")?.members()? {
        check_pins(name, pins.text()?, symbols)?;
    }
    let mut reader = Reader { symbols, types: Vec::new(), slots: Vec::new(), code: Code::default(), default_size: 0 };
    reader.types = each(file, "types", |text| Ok((reader.parse_type(text)?, text.text()?.len())))?;
    let variables = each(file, "variables", |variable| reader.variable(variable))?;
    reader.pairs(file, "temporaries", Role::Temporary, |_, _, _| Ok(()))?;
    each(file, "constants", |entry| reader.constant(entry))?;
    each(file, "scopes", |scope| reader.scope(scope))?;

    let Reader { mut slots, mut code, .. } = reader;
    slots.sort_by_key(|slot| slot.offset);
    check_layout(&slots, file.field("arena_size")?.natural()?)?;
    let slots = Slots(slots);
    for (scope, kept) in each(file, "kept", |pair| slots.kept(pair))? {
        code.scopes[scope].kept.push(kept);
    }
    Ok(Header { slots, variables, code })
}

/// Reads each element of an array, and names the one that is at fault.
pub fn each<'a, T>(parent: &'a Json, key: &str, mut read: impl FnMut(&'a Json) -> Fallible<T>) -> Fallible<Vec<T>> {
    let items = parent.field(key)?.items().map_err(|fault| fault.within(key))?.iter().enumerate();
    items.map(|(index, item)| read(item).map_err(|fault| fault.within(format_args!("{key}[{index}]")))).collect()
}

/// A bool, an int or a float, from its little-endian bytes.
pub fn word_from_bytes(bytes: &Json, of: &Type) -> Fallible<i64> {
    let bytes = bytes.items()?;
    if !of.is_scalar() || bytes.len() != of.size() {
        return Err(Fault::new(format!("{} bytes are not a value of type {of}", bytes.len())));
    }
    let mut word = [0; 8];
    for (byte, json) in word.iter_mut().zip(bytes) {
        *byte = u8::try_from(json.natural()?).map_err(|_| json.mismatch("a byte"))?;
    }
    Ok(if of.kind == Kind::Bool { i64::from(word[0] != 0) } else { i64::from_le_bytes(word) })
}

fn check_version(file: &Json) -> Fallible<()> {
    let problem = match file.get("pulsar_format") {
        Some(format) if format == FORMAT && file.field("version")? == 1 => return Ok(()),
        Some(format) if format == FORMAT => "`version` is not 1".to_owned(),
        Some(format) => format!("the file is in format {format}, and this VM reads format {FORMAT}"),
        None => "the file has no `pulsar_format`, so `pulsar` did not write it".to_owned(),
    };
    Err(Fault::new(format!("{problem}; build the classes and the game with the same `pulsar`")))
}

fn check_data_type(name: &str, layout: &str, symbols: &Symbols) -> Fallible<()> {
    let problem = match symbols.data.iter().find(|data| data.name == name) {
        Some(data) if data.layout == layout => return Ok(()),
        Some(data) => format!("the type `{name}` is `{layout}` in the class but `{}` in the game", data.layout),
        None => format!("the game has no type `{name}`"),
    };
    Err(Fault::new(format!("{problem}; rebuild the game")))
}

/// Types alone would not show that two inputs of one type, or two outputs, have changed places.
fn check_pins(name: &str, pins: &str, symbols: &Symbols) -> Fallible<()> {
    match symbols.pins.get(name) {
        Some(&built) if built != pins => Err(Fault::new(format!(
            "`{name}` has the pins `{pins}` in the class but `{built}` in the game; rebuild the game"
        ))),
        _ => Ok(()),
    }
}

fn check_layout(slots: &[Slot], arena_size: usize) -> Fallible<()> {
    let mut end = 0;
    for Slot { offset, value, .. } in slots {
        let size = value.of.size();
        let problem = if *offset < end {
            "overlaps the one before it".to_owned()
        } else if offset % size != 0 {
            format!("is not aligned to {size} bytes")
        } else if offset.saturating_add(size) > arena_size {
            format!("lies outside the arena of {arena_size} bytes")
        } else {
            end = offset + size;
            continue;
        };
        return Err(Fault::new(format!("the slot at offset {offset} {problem}")));
    }
    Ok(())
}

impl Reader<'_> {
    fn parse_type(&self, text: &Json) -> Fallible<Arc<Type>> {
        self.symbols.parse_type(text.text()?).map(Arc::new)
    }

    fn listed_type(&self, index: &Json) -> Fallible<(Arc<Type>, usize)> {
        self.types.get(index.natural()?).cloned().ok_or_else(|| Fault::new(format!("there is no type {index}")))
    }

    /// Gives the slot the next register.
    fn add(&mut self, offset: &Json, role: Role, of: Arc<Type>, initial: Cell) -> Fallible<Typed> {
        let mode = match of.kind {
            _ if role == Role::Constant => Mode::Constant,
            Kind::Bool => Mode::Bool,
            Kind::Int => Mode::Int,
            Kind::Float => Mode::Float,
            _ => Mode::Shared,
        };
        let index = match mode {
            Mode::Constant => append(&mut self.code.constants, initial),
            Mode::Shared => append(&mut self.code.cells, initial),
            _ => append(&mut self.code.words, initial.word()),
        };
        let value = Typed { operand: Operand { index, mode }, of };
        self.slots.push(Slot { offset: offset.natural()?, role, value: value.clone() });
        Ok(value)
    }

    fn variable(&mut self, json: &Json) -> Fallible<(VariableInfo, Typed)> {
        let text = |key| Ok::<_, Fault>(json.field(key)?.text()?.to_owned());
        let of = self.parse_type(json.field("data_type")?)?;
        if json.field("size")?.natural()? != of.size() {
            return Err(Fault::new(format!("a slot of type {of} has size {}", of.size())));
        }
        let initial = match of.is_scalar() {
            true => Cell::Int(word_from_bytes(json.field("default_value")?, &of)?),
            false => constant(json.field("initial")?, &of)?,
        };
        let kind = match json.get("purpose") {
            None => VariableKind::Declared,
            Some(purpose) if purpose.text()?.ends_with("_active") => VariableKind::Active,
            Some(_) => VariableKind::Hidden,
        };
        let info = VariableInfo { id: text("id")?, name: text("name")?, type_name: text("data_type")?, kind };
        Ok((info, self.add(json.field("offset")?, Role::Variable, of, initial)?))
    }

    fn constant(&mut self, entry: &Json) -> Fallible<Typed> {
        let [offset, index, value] = entry.items()? else {
            return Err(entry.mismatch("an offset, a type and a value"));
        };
        let (of, _) = self.listed_type(index)?;
        if of.is_scalar() {
            return Err(Fault::new(format!("a constant of type {of} belongs in `InitBytes`")));
        }
        let value = constant(value, &of)?;
        self.add(offset, Role::Constant, of, value)
    }

    /// Adds the slots of a flat array of offsets and types.
    fn pairs(
        &mut self,
        parent: &Json,
        key: &str,
        role: Role,
        mut added: impl FnMut(&mut Self, Typed, usize) -> Fallible<()>,
    ) -> Fallible<()> {
        let mut read = |pair: &[Json]| {
            let [offset, index] = pair else { return Err(Fault::new("the last offset has no type")) };
            let (of, size) = self.listed_type(index)?;
            let value = self.add(offset, role, of, Cell::Unit)?;
            added(self, value, size)
        };
        parent.field(key)?.items()?.chunks(2).try_for_each(&mut read).map_err(|fault| fault.within(key))
    }

    fn scope(&mut self, json: &Json) -> Fallible<()> {
        let role = Role::Local(self.code.scopes.len());
        let (words, cells) = (self.code.words.len(), self.code.cells.len());
        let mut defaulted_cells = Vec::new();
        self.pairs(json, "defaulted", role, |reader, local, size| {
            if !local.operand.is_word() {
                reader.default_size += size;
                if reader.default_size > MAX_DEFAULT_SIZE {
                    return Err(Fault::new("the locals' types are too large"));
                }
                defaulted_cells.push((local.operand.index as usize, default_of(&local.of)));
            }
            Ok(())
        })?;
        let defaulted_words = words..self.code.words.len();
        self.pairs(json, "locals", role, |_, _, _| Ok(()))?;
        let (words, cells) = (words..self.code.words.len(), cells..self.code.cells.len());
        self.code.scopes.push(Scope { words, cells, defaulted_words, defaulted_cells, kept: Vec::new() });
        Ok(())
    }
}
