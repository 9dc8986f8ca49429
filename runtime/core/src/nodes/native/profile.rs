//! What code that is built for profiling calls. It is a node so that both back ends can call it as they call any other.

use pulsar_macros::blueprint;

use crate::Context;

/// Tells the profiler that a stretch of code is about to run `visits` times. `--profile` puts it in, and a graph has no
/// use for it.
#[blueprint(type: NodeTypes::fn_, category: "Debug", name: "native::profile::mark", effects: "world")]
#[inline]
pub fn mark(cx: &mut Context, stretch: i64, visits: i64) {
    cx.profiler.mark(cx.class, stretch as u64, visits.max(0) as u64);
}
