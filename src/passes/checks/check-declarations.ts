import { contradictsDeclaration, renamedPins } from '../../diagnostics/catalogue/engine-projects.ts';
import {
  type DeclaredNative,
  declaredSpelling,
  isDeclaredAs,
  isDeclaredType,
} from '../../graph/engine/native-declarations.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { Findings } from '../findings.ts';
import type { FlatNode } from '../flat-graph.ts';
import { resultOf } from '../signature.ts';

/** The names of a node's inputs, in the order in which the engine declares them. */
export function declaredOrder(inputs: readonly Field[], { params }: DeclaredNative): string[] {
  return params.flatMap((param) => inputs.find(({ name }) => isDeclaredAs(name, param.name))?.name ?? []);
}

/** Holds a host function's node to the engine's declaration. Its pins must be in order, and have their types. */
export function checkDeclaration(node: FlatNode, declared: DeclaredNative, findings: Findings): void {
  const { name, inputs } = node.signature;
  const { params, returns } = declared;
  const result = resultOf(node.signature).type;
  const spell = (list: DeclaredNative['params'], type: string): string =>
    `(${list.map((param) => `${param.name}: ${param.type}`).join(', ')}): ${type}`;
  const saved = inputs.map((input) => ({ name: input.name, type: declaredSpelling(input.type) }));
  const details = [name, spell(saved, declaredSpelling(result)), spell(params, returns)] as const;

  const hasTypes = inputs.every(({ type }, at) => isDeclaredType(type, params[at]?.type ?? ''));
  // The editor names the pins for a component and for a property's value itself.
  const hasName = (input: Field, at: number): boolean =>
    isDeclaredAs(input.name, params[at]?.name ?? '') ||
    input.name === 'component_ref' ||
    node.nodeType.startsWith('comp_set_prop::');
  if (!hasTypes || inputs.length !== params.length || !isDeclaredType(result, returns)) {
    findings.at(node, undefined, contradictsDeclaration, ...details);
  } else if (!inputs.every(hasName)) findings.at(node, undefined, renamedPins, ...details);
}
