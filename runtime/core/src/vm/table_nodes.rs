//! The standard nodes on maps and sets, for the VM's own tables. Their bindings would convert a whole table at each call.

use super::call::Call;
use super::cell::Cell;
use super::library::NodeFunction;
use super::table::Table;
use super::wire::Wire;
use crate::Fallible;

/// The function that takes the place of a node's binding.
pub fn on_tables(node: &str) -> Option<NodeFunction> {
    Some(match node {
        "hashmap_get" => |call, _| answer(call, |call| look_up(call, |found| found.cloned())),
        "hashmap_contains_key" | "hashset_contains" => {
            |call, _| answer(call, |call| look_up(call, |found| found.is_some()))
        }
        "hashmap_len" | "hashset_len" => |call, _| answer(call, |call| len(call) as i64),
        "hashmap_is_empty" => |call, _| answer(call, |call| len(call) == 0),
        "hashmap_clear" => |call, _| answer(call, |_| Cell::Table(Box::default())),
        "hashmap_keys" => |call, _| answer(call, |call| first(call).keys().to_vec()),
        "hashmap_values" => {
            |call, _| answer(call, |call| first(call).entries().map(|(_, value)| value.clone()).collect::<Vec<_>>())
        }
        "hashmap_insert" => |call, _| {
            let value = call.take(2);
            let (map, ()) = changed(call, |table, key| table.insert(key, value));
            give(call, map)
        },
        "hashset_insert" => |call, _| {
            let (set, ()) = changed(call, |table, element| table.insert(element, Cell::Unit));
            give(call, set)
        },
        "hashmap_remove" => |call, _| {
            let both = changed(call, Table::remove);
            give(call, both)
        },
        "hashset_remove" => |call, _| {
            let (set, _) = changed(call, Table::remove);
            give(call, set)
        },
        "hashmap_merge" | "hashset_union" => |call, _| {
            let (both, ()) =
                changed(call, |table, other| other.entries().for_each(|(key, value)| table.insert(key, value.clone())));
            give(call, both)
        },
        _ => return None,
    })
}

fn answer<T: Wire>(call: &mut Call<'_>, read: impl FnOnce(&Call<'_>) -> T) -> Fallible<()> {
    let result = read(call);
    give(call, result)
}

fn give(call: &mut Call<'_>, result: impl Wire) -> Fallible<()> {
    call.give(result);
    Ok(())
}

fn first<'c>(call: &'c Call<'_>) -> &'c Cell {
    call.registers.cell(call.inputs[0])
}

fn len(call: &Call<'_>) -> usize {
    first(call).table().map_or(0, Table::len)
}

fn look_up<R>(call: &Call<'_>, report: impl FnOnce(Option<&Cell>) -> R) -> R {
    call.registers.inspect(call.inputs[1], |key| report(first(call).table().and_then(|table| table.get(key))))
}

/// The first input, once a function has changed it with the help of the second, and what that function gave.
fn changed<R: Default>(call: &mut Call<'_>, change: impl FnOnce(&mut Table<Cell>, &Cell) -> R) -> (Cell, R) {
    let mut whole = call.take(0);
    let Cell::Table(table) = &mut whole else { return (whole, R::default()) };
    let result = call.registers.inspect(call.inputs[1], |second| change(table, second));
    (whole, result)
}
