import { badSetting } from '../../diagnostics/catalogue/passes.ts';
import { compareBytes } from '../../ir/constants.ts';
import { readLocal, store } from '../../ir/construct.ts';
import type { Block, Program, ReadLocal, Subscription, Variable } from '../../ir/program.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode, Wire } from '../flat-graph.ts';
import type { EntryPoint, EventResolver } from '../resolve/resolve-events.ts';
import { ChainLowering } from './chains.ts';
import { traitSubscriptions, traitsOf } from './instances.ts';
import { ProgramBuilder } from './program-builder.ts';
import { argumentFor, ValueLowering } from './values.ts';

export interface Lowered {
  readonly program: Program;
  readonly doubtfulReads: ReadonlyMap<ReadLocal, Wire>;
  readonly hasCallbacks: boolean;
}

/** Lowers whatever can run. A node that was reported does nothing, and a wire that was reported gives a default. */
export function lower(
  context: ClassContext,
  variables: Variable[],
  events: EventResolver,
  pureOrder: readonly FlatNode[],
): Lowered {
  const builder = new ProgramBuilder(context, variables);
  const values = new ValueLowering(builder, pureOrder);
  const chains = new ChainLowering(builder, values);
  for (const { handler, nodes } of events.entryPoints) {
    builder.handler = handler;
    builder.within(handler.block, (block) => {
      for (const node of nodes) chains.lowerFrom(node, block);
    });
  }
  builder.fillRoutines();
  const subscriptions = events.entryPoints.flatMap((entryPoint) => subscriptionOf(entryPoint, events, values, context));

  const handlers = events.entryPoints.map(({ handler }) => handler);
  const tick = handlers.find(({ name }) => name === 'tick');
  const deltaTime = tick?.params[0];
  if (tick && deltaTime && builder.deltaTimeVariable) {
    tick.block.unshift(store(tick.origin, builder.deltaTimeVariable, readLocal(tick.origin, deltaTime)));
  }
  const program: Program = {
    name: context.document.name,
    variables,
    handlers,
    routines: builder.routines,
    scopes: [],
    events: events.declared,
    subscriptions: [...subscriptions, ...traitSubscriptions(context, subscriptions)],
    nodes: [],
    dataTypes: context.dataTypes,
    traits: traitsOf(context),
    watches: [...builder.watched.values()],
    beyondEditor: beyondEditor(context, variables),
    waitMarks: null,
  };
  return { program, doubtfulReads: builder.doubtfulReads, hasCallbacks: builder.hasCallbacks };
}

function beyondEditor({ unknownToEditor }: ClassContext, variables: readonly Variable[]): Program['beyondEditor'] {
  const compound = variables.filter(({ type }) => type.kind === 'data' || type.args.length > 0);
  return [
    ...compound.map(({ name, type }) => ({
      origin: null,
      what: `the variable \`${name}\`, which is a \`${type.text}\``,
    })),
    ...unknownToEditor.filter(({ origin }) => origin.reachable).sort((a, b) => compareBytes(a.origin.id, b.origin.id)),
  ];
}

function subscriptionOf(
  entryPoint: EntryPoint,
  events: EventResolver,
  values: ValueLowering,
  { findings }: ClassContext,
): Subscription[] {
  const { handler, hears, node } = entryPoint;
  if (!hears) {
    const event = events.ownEventOf(entryPoint);
    return event ? [{ event, handler, scope: 'self', component: null }] : [];
  }
  if (hears.scope !== 'component') return [{ ...hears, handler, component: null }];
  const steps: Block = [];
  let component = argumentFor(node, values.inputs(node, steps));
  // Tracing puts each value in a temporary.
  const held = steps.find((step) => step.kind === 'assign');
  if (component.kind === 'local' && held?.local === component.local) component = held.value;
  const isOwn = component.kind === 'convert' && component.args[0].kind === 'self';
  if (isOwn || component.kind === 'variable' || component.kind === 'slot') return [{ ...hears, handler, component }];
  const problem = "must be a variable, a prefab slot or the object's own component";
  findings.at(node, 'component_ref', badSetting, node.label, 'component_ref', problem);
  return [];
}
