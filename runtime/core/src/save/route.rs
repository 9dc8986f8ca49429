//! Finds where a saved call stands in the present code of its class.

use std::collections::HashMap;

use super::records::SavedCall;
use crate::layout::{Layout, Place, PointKind};

/// The points from the start of the call's handler to its node, or why there are none.
///
/// If several ways lead to the node, the one that the save names is taken, or else the first.
pub(super) fn route(layout: &Layout, call: &SavedCall, expected: &PointKind) -> Result<Vec<Place>, String> {
    let node = &call.node;
    let target = layout.places.get(node).copied().filter(|&place| layout.point_at(place).kind == *expected);
    let target = target.ok_or_else(|| format!("node {node} is gone, or no longer waits"))?;
    let unreachable = || format!("`{}` no longer leads to node {node}", call.handler);
    let by_name: HashMap<_, _> = layout.bodies.iter().enumerate().map(|(index, body)| (&body.name, index)).collect();
    let start = *by_name.get(&call.handler).ok_or_else(unreachable)?;

    // For each body that the handler reaches, the merge by which to enter it.
    let mut entrances = HashMap::new();
    let mut unvisited = vec![start];
    while let Some(body) = unvisited.pop() {
        for (index, point) in layout.bodies[body].points.iter().enumerate() {
            let PointKind::Merge(name) = &point.kind else { continue };
            let Some(&inner) = by_name.get(name) else { continue };
            if !entrances.contains_key(&inner) {
                unvisited.push(inner);
            } else if !call.through.contains(&point.id) {
                continue;
            }
            entrances.insert(inner, Place { body, point: index });
        }
    }

    let (mut places, mut body) = (vec![target], target.body);
    while body != start {
        // The count only matters for damaged bytecode, whose merges could form a ring.
        let entrance = entrances.get(&body).filter(|_| places.len() <= entrances.len()).ok_or_else(unreachable)?;
        places.push(*entrance);
        body = entrance.body;
    }
    places.reverse();
    Ok(places)
}
