import type { GraphNode, Pin } from '../graph/model.ts';
import { isExecPin, savedTypeText } from '../graph/pins.ts';
import type { Field } from '../nodes/library/metadata.ts';
import type { FlatNode } from './flat-graph.ts';
import { makeSignature, type Signature } from './signature.ts';

/* The pins that a node was saved with, and how they answer to those of its signature. */

export function dataPins(pins: readonly Pin[]): Pin[] {
  return pins.filter((pin) => !isExecPin(pin));
}

export function hasExecPin(pins: readonly Pin[]): boolean {
  return pins.some(isExecPin);
}

export function samePins(a: readonly Pin[], b: readonly Pin[]): boolean {
  const isSame = (pin: Pin, other: Pin | undefined): boolean =>
    pin.id === other?.id && (pin.data_type === other.data_type || savedTypeText(pin) === savedTypeText(other));
  return a.length === b.length && a.every((pin, index) => isSame(pin, b[index]));
}

export function brokenSignature({ node_type: name, inputs, outputs }: GraphNode): Signature {
  return makeSignature({ role: 'broken', name, needsExec: hasExecPin(inputs) || hasExecPin(outputs) });
}

export function positionOf(fields: readonly Field[], name: string): number {
  for (let index = 0; index < fields.length; index++) if (fields[index]?.name === name) return index;
  return -1;
}

/**
 * The other names that a saved pin answers to: its id without leading underscores, its label, its id without the
 * node's id in front, and the present name of an input that has been renamed.
 */
export function otherNames(node: FlatNode, id: string, saved: Pin | undefined): string[] {
  const names = [id.replace(/^_+/, '')];
  if (saved?.name) names.push(saved.name, saved.name.replace(/^_+/, ''));
  if (saved && id.startsWith(`${node.node}_`)) names.push(id.slice(node.node.length + 1));
  const { olderInputs } = node.signature;
  return olderInputs ? names.map((name) => olderInputs.get(name) ?? name) : names;
}

/** The position that `find` gives for the first of the names that it knows, or -1. */
export function firstPosition(names: readonly string[], find: (name: string) => number): number {
  for (const name of names) {
    const position = find(name);
    if (position >= 0) return position;
  }
  return -1;
}

/** The position among the signature's inputs that a pin id stands for, or -1. */
export function inputPosition(node: FlatNode, id: string, saved: Pin | undefined): number {
  const { inputs, role } = node.signature;
  const position = firstPosition([id, ...otherNames(node, id, saved)], (name) => positionOf(inputs, name));
  // Editors have named a setter's one input in several ways.
  return position < 0 && saved && role === 'set' ? 0 : position;
}
