import { unknownClassMember } from '../../diagnostics/catalogue/game-types.ts';
import type { SavedField } from '../../graph/model.ts';
import type { ClassNode } from '../../graph/node-types.ts';
import { getterNode, spawnNode } from '../../nodes/library/class-nodes.ts';
import { type ClassContext, whyUnusable } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { declaredPins, makeSignature, type Signature } from '../signature.ts';
import type { ClassVariables } from './resolve-variables.ts';

/** Resolves a node that reads another instance's variable, or that sets variables as it spawns one. */
export function resolveClassNode(
  context: ClassContext,
  node: FlatNode,
  wanted: ClassNode,
  own: ClassVariables,
): Signature | undefined {
  const { document, environment, findings } = context;
  const { className } = wanted;
  const isOwn = className === document.name;
  const variables: readonly SavedField[] | undefined = isOwn
    ? document.variables
    : environment.variablesOf?.(className);
  if (!variables) {
    const near = context.suggest('class', className, () => environment.names('class'));
    findings.at(node, undefined, unknownClassMember, `class \`${className}\``, near);
    return undefined;
  }
  context.beyondEditor(node, `the node \`${node.nodeType}\``);
  if (wanted.action !== 'get') {
    // The other class reports a variable whose type is unusable, so here it merely has no pin.
    const fields = variables.flatMap(({ name, typeText }) => {
      const type = context.parseType(typeText);
      return typeof type === 'object' && whyUnusable(type.runtime) === undefined ? { name, type: type.runtime } : [];
    });
    const spawn = context.standardNode(`native::world::${wanted.action}`);
    const pins = declaredPins(spawnNode(wanted.action, className, fields));
    return makeSignature({ role: 'spawn', ...pins, needsExec: true, className, metadata: spawn });
  }

  const name = wanted.variable;
  const saved = variables.find((variable) => variable.name === name);
  if (!saved) {
    const near = context.suggest(`variables of ${className}`, name, () => variables.map((variable) => variable.name));
    findings.at(node, undefined, unknownClassMember, `variable \`${name}\` in the class \`${className}\``, near);
    return undefined;
  }
  const type = context.valueType(saved.typeText, `Variable \`${name}\` of \`${className}\``, node).runtime;
  if (type.open) return undefined;
  const variable = (isOwn && own.byName.get(name)?.variable) || null;
  const pins = declaredPins(getterNode(className, { name, type }));
  return makeSignature({ role: 'peek', ...pins, anyOutputName: true, className, variableName: name, variable });
}
