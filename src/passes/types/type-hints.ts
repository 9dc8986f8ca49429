import type { Json } from '../../graph/model.ts';
import { savedTypeText } from '../../graph/pins.ts';
import { BOOL, FLOAT, INT, listOf, STRING, type Type } from '../../graph/types.ts';
import { type ClassContext, whyUnusable } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';

/** A type that the saved file suggests for a pin. The lowest rank is taken first. */
interface Hint {
  readonly declared: Type;
  readonly type: Type;
  readonly rank: number;
}

/** A saved type beats a literal, and any literal beats a whole number, which also fits a float or a String. */
export function hintsOf(context: ClassContext, node: FlatNode): Hint[] {
  const { signature, saved } = node;
  const hints: Hint[] = [];
  const suggest = (declared: Type, type: Type | string | undefined, rank = 0): void => {
    if (typeof type === 'object' && whyUnusable(type.runtime) === undefined) hints.push({ declared, type, rank });
  };
  for (const [fields, pins] of [
    [signature.inputs, saved.inputs],
    [signature.outputs, saved.outputs],
  ] as const) {
    for (const { name, type } of fields) {
      const pin = pins.find(({ id }) => id === name);
      if (type.open && pin) suggest(type, context.parseType(savedTypeText(pin)));
    }
  }
  signature.inputs.forEach(({ name, type }, index) => {
    const input = node.inputs[index];
    if (!type.open || input?.kind === 'wire') return;
    const port = input?.kind === 'node' ? input.port : undefined;
    if (port?.declared) suggest(type, context.parseType(port.declared.typeText));
    const typed = typeOfJson(port ? port.literal?.value : saved.properties[name]);
    suggest(type, typed, typed === INT || typed?.args[0] === INT ? 2 : 1);
  });
  return hints;
}

function typeOfJson(json: Json | undefined): Type | undefined {
  if (typeof json === 'boolean') return BOOL;
  if (typeof json === 'number') return Number.isInteger(json) ? INT : FLOAT;
  if (typeof json === 'string') return json === '' ? undefined : STRING;
  if (!Array.isArray(json) || json.some((item) => typeof item === 'object')) return undefined;
  const types = json.map(typeOfJson);
  const element = types.includes(FLOAT) ? FLOAT : types[0];
  return element && listOf(element);
}
