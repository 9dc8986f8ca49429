import { FLOAT, type Type, vectorLength } from '../../graph/types.ts';
import type { Operator } from '../../ir/program.ts';
import type { Held, Snippet } from './snippet.ts';

const AXES = ['x', 'y', 'z', 'w'];

const BY_COMPONENT: Partial<Record<Operator, string>> = { multiply: 'Mul', divide: 'Div', modulo: 'Rem' };

function componentsOf(s: Snippet, vector: Held): Held[] {
  const { type } = vector;
  if (type.kind === 'tuple') return type.args.map((_, at) => s.collection(at, [vector], FLOAT));
  return AXES.slice(0, vectorLength(type)).map((axis) => s.native(`${type.name}::${axis}`, [vector], FLOAT));
}

function fromComponents(s: Snippet, components: readonly Held[], type: Type): Held {
  return type.kind === 'tuple'
    ? s.collection('MakeTuple', components, type)
    : s.native(`${type.name}::new`, components, type);
}

/** From a tuple of floats to a maths value, or back. */
export function convertVector(s: Snippet, vector: Held, type: Type): Held {
  return fromComponents(s, componentsOf(s, vector), type);
}

/**
 * The engine's vectors can only be added, subtracted and scaled. Other operators work on the components in 64 bits,
 * which gives the same result once it is rounded.
 */
export function operateOnVector(s: Snippet, operator: Operator, a: Held, b: Held = s.literal(FLOAT, -1)): Held {
  const { type } = a;
  if (operator === 'add' || operator === 'subtract')
    return s.native(`${type.name}::${operator.slice(0, 3)}`, [a, b], type);
  const op = BY_COMPONENT[operator] ?? 'Mul';
  if (op === 'Mul' && b.type === FLOAT) return s.native(`${type.name}::scale`, [a, b], type);
  // A float goes through a vector, which rounds it to the width of the components.
  const left = componentsOf(s, a);
  const right = componentsOf(
    s,
    b.type === FLOAT
      ? fromComponents(
          s,
          left.map(() => b),
          type,
        )
      : b,
  );
  return fromComponents(
    s,
    left.map((component, at) => s.binary(op, component, right[at] ?? b, FLOAT)),
    type,
  );
}
