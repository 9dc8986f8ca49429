import * as v from 'valibot';
import { type JsonValue, TRACE_FORMAT, TRACE_VERSION, type Trace } from '../../run/trace-format.ts';

const VALUES = v.custom<Record<string, JsonValue>>((it) => typeof it === 'object' && it !== null && !Array.isArray(it));
const HEADER = v.object({ format: v.literal(TRACE_FORMAT), version: v.optional(v.unknown()) });
const [text, number] = [v.string(), v.number()];

const TRACE = v.object({
  format: v.literal(TRACE_FORMAT),
  version: v.literal(TRACE_VERSION),
  title: text,
  instances: v.array(v.object({ name: text, class: text })),
  nodes: v.array(
    v.object({
      class: text,
      graph: text,
      node: text,
      nodeType: text,
      calls: v.array(v.object({ graph: text, node: text })),
    }),
  ),
  steps: v.array(
    v.variant('kind', [
      v.object({ kind: v.picklist(['enter', 'exit']), frame: number, instance: number, node: number, values: VALUES }),
      v.object({ kind: v.literal('variables'), frame: number, instance: number, values: VALUES }),
      v.object({ kind: v.picklist(['print', 'log']), frame: number, text }),
      v.object({ kind: v.literal('error'), frame: number, instance: number, node: v.nullable(number), text }),
    ]),
  ),
  truncated: v.boolean(),
  flow: v.optional(v.array(v.tuple([number, number, number]))),
  revisions: v.optional(v.record(text, text)),
  failures: v.optional(
    v.array(v.object({ text, after: number, frame: number, instance: v.optional(text), variable: v.optional(text) })),
  ),
});

/** Gives the trace if the page can rely on every field of it, and otherwise what is wrong, as `is not a trace`. */
export function parseTrace(json: string): Trace | string {
  let saved: unknown;
  try {
    saved = JSON.parse(json.replace(/^\ufeff/, ''));
  } catch {
    return 'is not a trace, or was cut short while it was written';
  }
  if (!v.is(HEADER, saved)) return 'is not a trace';
  if (saved.version !== TRACE_VERSION)
    return `is a trace of version ${saved.version}, and this pulsar reads version ${TRACE_VERSION}`;
  return v.is(TRACE, saved) && pointsAtItself(saved) ? saved : 'is a damaged trace';
}

/** Whether each step names an instance and a node that the trace lists. */
function pointsAtItself({ steps, instances, nodes }: Trace): boolean {
  return steps.every(
    (step) =>
      (!('instance' in step) || step.instance in instances) &&
      (!('node' in step) || step.node === null || step.node in nodes),
  );
}
