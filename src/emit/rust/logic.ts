import type { Body, Handler, Routine, Scope } from '../../ir/program.ts';
import { bind, createScopeState, localName, localPlace } from './locals.ts';
import { type Binding, type BodyState, type ClassState, Method, type ScopeState } from './method.ts';
import { NameTable, pascalCase, snakeCase } from './names.ts';
import { BODY_DEPTH, defineMethod } from './signatures.ts';
import { describeNode, writeBlock } from './statements.ts';
import { findSuspending, spillLocals } from './suspension.ts';
import { commentText, GENERATED_NOTICE, indent } from './text.ts';
import { rustType } from './types.ts';
import { pushFrame, writeWaitingBlock } from './waits.ts';

export interface Logic {
  /** `events/logic.rs`. */
  readonly text: string;
  readonly scopes: readonly ScopeState[];
}

export function emitLogic(owner: ClassState, structName: string): Logic {
  const { handlers, routines } = owner.program;
  const scopes = new Map<Scope, ScopeState>();
  const typeNames = new NameTable([structName], '');
  for (const { scope, index } of handlers) {
    if (scopes.has(scope)) continue;
    const name = owner.handlerNames[index]!;
    scopes.set(scope, createScopeState(scope, name, typeNames.claim(`${pascalCase(name)}Locals`)));
  }

  // Callees come first, since a call depends on what the routine turned out to need.
  let routineText = '';
  for (let i = routines.length - 1; i >= 0; i--) {
    routineText = emitRoutine(owner, routines[i]!, scopes.get(routines[i]!.scope)!) + routineText;
  }
  let handlerText = '';
  for (const handler of handlers) handlerText += emitHandler(owner, handler, scopes.get(handler.scope)!);

  const code = `\nuse super::*;\n\nimpl ${structName} {${handlerText}${routineText}}\n`;
  return { text: GENERATED_NOTICE + (handlers.length > 0 ? code : ''), scopes: [...scopes.values()] };
}

function beginBody(owner: ClassState, body: Body, scope: ScopeState): Method {
  const suspending = body.waits ? findSuspending(body) : null;
  if (suspending !== null) spillLocals(body, suspending, scope);
  const state: BodyState = { owner, scope, suspending, usesLocals: false };
  return new Method(state, null);
}

/** Writes the body's first method, and gives the definitions of its others. */
function writeBody(method: Method, body: Body): string {
  if (!body.waits) {
    writeBlock(method, body.block, BODY_DEPTH);
    return '';
  }
  const { frames } = method.owner;
  const firstFrame = frames.length;
  writeWaitingBlock(method, body.block, BODY_DEPTH);
  let text = '';
  for (let i = firstFrame; i < frames.length; i++) {
    const frame = frames[i]!;
    if (frame.kind === 'resume') text += frame.text;
  }
  return text;
}

function emitRoutine(owner: ClassState, routine: Routine, scope: ScopeState): string {
  const method = beginBody(owner, routine, scope);
  const continuations = writeBody(method, routine);
  const name = `run_${snakeCase(routine.origin.nodeType)}_${routine.index + 1}`;
  const takesLocals = !routine.waits && method.localsMentions > 0;
  const text = defineMethod(method, {
    name,
    doc: `${routine.callers > 1 ? 'Several wires meet at' : 'Goes on from'} ${describeNode(routine.origin)}.`,
    // A piece of a very long body: inlining it would rebuild the function that is too large to compile quickly.
    qualifiers: routine.callers > 1 ? '' : '#[inline(never)]\n    ',
    parameters: takesLocals ? [{ name: 'locals', type: `&mut ${scope.structName}` }] : [],
    opening: '',
  });
  owner.routines[routine.index] = {
    name,
    usesLocals: takesLocals || method.body.usesLocals,
    spends: method.spendings > 0,
  };
  return text + continuations;
}

function emitHandler(owner: ClassState, handler: Handler, scope: ScopeState): string {
  const method = beginBody(owner, handler, scope);
  const pad = indent(BODY_DEPTH);
  const parameters: Binding[] = [];
  let opening = '';
  for (const param of handler.params) {
    const name = param.reads > 0 ? bind(method, param) : `_${localName(scope, param)}`;
    parameters.push({ name, type: rustType(param.type, owner.dataTypes) });
    if (param.reads > 0 && scope.spilled[param.index]) opening += `${pad}${localPlace(method, param)} = ${name};\n`;
  }
  const continuations = writeBody(method, handler);

  if (method.localsMentions > 0 || method.body.usesLocals) {
    const locals = `${scope.structName}::new()`;
    method.entry = handler.waits
      ? `${pad}stack.${scope.stackField}.push(${locals});\n${pushFrame(method, releaseFrame(owner, scope), [], pad)}`
      : `${pad}let locals = &mut ${locals};\n`;
  }
  const event = handler.eventName === null ? '' : `The event "${commentText(handler.eventName)}": `;
  const doc = `${event || 'The entry point '}${describeNode(handler.origin)}.`;
  const text = defineMethod(method, {
    name: owner.handlerNames[handler.index]!,
    doc: owner.marks?.wrap(doc, handler.origin, null) ?? doc,
    qualifiers: handler.name === 'tick' ? '#[inline]\n    pub(crate) ' : 'pub(crate) ',
    parameters,
    opening,
  });
  return text + continuations;
}

function releaseFrame(owner: ClassState, scope: ScopeState): string {
  const variant = `${scope.structName}End`;
  if (!scope.isStacked) owner.frames.push({ kind: 'release', variant, scope });
  scope.isStacked = true;
  return variant;
}
