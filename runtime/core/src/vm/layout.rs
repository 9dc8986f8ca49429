//! Reads the `layout` of a file: a list of the calls that generated Rust makes on a `Layout`.

use super::header::each;
use crate::json::{Expect, Json};
use crate::{Fallible, Layout};

pub fn read_layout(file: &Json) -> Fallible<Layout> {
    let mut layout = Layout::default();
    each(file, "layout", |entry| read_entry(entry, &mut layout))?;
    Ok(layout)
}

fn read_entry(entry: &Json, layout: &mut Layout) -> Fallible<()> {
    let unknown = || entry.mismatch("an entry of a layout");
    let [kind, name, rest @ ..] = entry.items()? else { return Err(unknown()) };
    let name = name.text()?;
    match (kind.text()?, rest) {
        ("body", []) => layout.body(name),
        ("wait", []) => layout.wait(name),
        ("task", []) => layout.task(name),
        ("merge", [body]) => layout.merge(name, body.text()?),
        ("dispatch", []) => layout.dispatch(name),
        ("value", [of, start, end]) => layout.value(name, of.text()?, start.natural()?..end.natural()?),
        ("flag", [start, end]) => layout.flag(name, start.natural()?..end.natural()?),
        ("unused", []) => layout.unused(name),
        ("data_type", [default_variant]) => layout.data_type(name, default_variant.natural()?),
        ("variant", []) => layout.variant(name),
        ("field", [of]) => layout.field(name, of.text()?),
        _ => return Err(unknown()),
    }
    Ok(())
}
