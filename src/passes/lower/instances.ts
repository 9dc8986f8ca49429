import { snakeCase, traitClosure } from '../../graph/engine/traits.ts';
import { PRESET_PREFIX } from '../../graph/node-types.ts';
import { ENTITY, STRING } from '../../graph/types.ts';
import { assign, branch, literal, makeLocal, operation, readLocal, readVariable } from '../../ir/construct.ts';
import type { Block, Call, Expression, Local, Program, Subscription } from '../../ir/program.ts';
import { PRESET_VARIABLE, READ_VARIABLE } from '../../nodes/library/class-nodes.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { hold } from '../flow-nodes/statements.ts';
import { resultOf, type SignatureOf } from '../signature.ts';
import type { ProgramBuilder } from './program-builder.ts';

/* Lowers what reaches other instances: reading their variables, spawning them with values, and traits' methods. */

function call(
  origin: FlatNode,
  node: NodeMetadata,
  args: Expression[],
  result: Local | null,
  generic?: Local['type'],
): Call {
  return { kind: 'call', origin, node, typeArgs: generic ? [generic] : [], args, result, fired: null };
}

export function lowerPeek(
  builder: ProgramBuilder,
  node: FlatNode,
  signature: SignatureOf<'peek'>,
  entity: Expression,
  block: Block,
): Expression {
  const { className, variableName, variable } = signature;
  const { type } = resultOf(signature);
  builder.watched.set(`${className}\0${variableName}`, { className, variable: variableName });
  const names = [className, variableName].map((text) => literal(node, STRING, text));
  if (!variable) {
    const result = makeLocal(type, node, variableName);
    block.push(call(node, READ_VARIABLE, [entity, ...names], result, type));
    return readLocal(node, result);
  }
  // The world shows an instance's variables as they were when its code last stopped. That is out of date only for the
  // instance that is running, so this one reads its own directly.
  const result = builder.sharedLocal(type, node, variableName);
  const target = hold(node, 'entity', entity, block);
  const isSelf = operation(node, 'equals', [target(), { kind: 'self', type: ENTITY, origin: node }]);
  const ofOther = call(node, READ_VARIABLE, [target(), ...names], result, type);
  block.push(branch(node, isSelf, [assign(node, result, readVariable(node, variable))], [ofOther]));
  return readLocal(node, result);
}

/** `args` are those of the plain spawn node but for the class, and then one for each variable. */
export function lowerSpawn(
  builder: ProgramBuilder,
  node: FlatNode,
  { className, metadata, inputs }: SignatureOf<'spawn'>,
  args: readonly Expression[],
  block: Block,
): void {
  const plainCount = metadata.params.length - 1;
  const classAt = metadata.params.findIndex(({ names }) => names === 'class');
  const spawnArgs = args.slice(0, plainCount).toSpliced(classAt, 0, literal(node, STRING, className));
  const entity = builder.defineOutput(node);
  block.push(call(node, metadata, spawnArgs, entity));
  for (const [index, { name }] of inputs.entries()) {
    const value = args[index];
    if (index < plainCount || !value || node.inputs[index] === undefined) continue;
    const variable = literal(node, STRING, name.slice(PRESET_PREFIX.length));
    block.push(call(node, PRESET_VARIABLE, [readLocal(node, entity), variable, value], null, value.type));
  }
  builder.traceExit(node, [entity], block);
}

/** The ids and names of the class's traits, with all that those extend. */
export function traitsOf({ document, environment }: ClassContext): Program['traits'] {
  return [...new Set(traitClosure(document.traits, environment).traits.flatMap(({ id, name }) => [id, name]))];
}

/**
 * A trait's method is sent as the event `<trait id>.<method>`. This subscribes the class's handlers for its methods to
 * those events too, under each of its traits that has the method or inherits it.
 */
export function traitSubscriptions(
  { document, environment }: ClassContext,
  subscriptions: readonly Subscription[],
): Subscription[] {
  const prefix = `${document.name}.`;
  const own = subscriptions.filter(({ event, scope }) => scope === 'self' && event.name.startsWith(prefix));
  const byMethod = Map.groupBy(own, ({ event }) => snakeCase(event.name.slice(prefix.length)));
  return traitClosure(document.traits, environment).traits.flatMap((trait) => {
    const inherited = traitClosure(trait.extends, environment).traits;
    const methods = new Set([trait, ...inherited].flatMap((each) => each.methods.map(({ name }) => name)));
    return [...methods].flatMap((method) => {
      const name = `${trait.id}.${method}`;
      const handlers = byMethod.get(snakeCase(method))?.filter(({ event }) => event.name !== name) ?? [];
      return handlers.map((heard) => ({ ...heard, event: { ...heard.event, name }, isTraitMethod: true }));
    });
  });
}
