import type { Body, Handler, Routine, Scope, Statement } from '../../../ir/program.ts';
import { findSuspending } from '../../../ir/suspension.ts';
import { bind, createScopeState, localName, localPlace } from '../locals.ts';
import { type Binding, type ClassState, Method, type ScopeState } from '../method.ts';
import { NameTable, nodeTag, pascalCase, snakeCase } from '../names.ts';
import { BODY_DEPTH, defineMethod } from '../signatures.ts';
import { describeNode, writeBlock } from '../statements/block.ts';
import { pushFrame, writeWaitingBlock } from '../statements/waits.ts';
import { commentText, GENERATED_NOTICE, indent } from '../text.ts';
import { rustType } from '../types.ts';

const NO_STATEMENTS: ReadonlySet<Statement> = new Set();

export interface Logic {
  /** `events/logic.rs`. */
  readonly text: string;
  readonly scopes: readonly ScopeState[];
}

export function emitLogic(owner: ClassState, structName: string): Logic {
  const { handlers, routines } = owner.program;
  const scopes = new Map<Scope, ScopeState>();
  const typeNames = new NameTable([structName], '');
  const scopeOf = ({ scope }: Body, name = ''): ScopeState =>
    scopes.getOrInsertComputed(scope, () =>
      createScopeState(scope, name, typeNames.claim(`${pascalCase(name)}Locals`)),
    );
  // A scope is named after its first handler.
  for (const handler of handlers) scopeOf(handler, owner.handlerName(handler));

  // Callees come first, since a call depends on what the routine turned out to need.
  let routineText = '';
  for (const routine of routines.toReversed())
    routineText = emitRoutine(owner, routine, scopeOf(routine)) + routineText;
  let handlerText = '';
  for (const handler of handlers) handlerText += emitHandler(owner, handler, scopeOf(handler));

  const code = `\nuse super::*;\n\nimpl ${structName} {${handlerText}${routineText}}\n`;
  return { text: GENERATED_NOTICE + (handlers.length > 0 ? code : ''), scopes: [...scopes.values()] };
}

function beginBody(owner: ClassState, body: Body, scope: ScopeState): Method {
  const { waits } = body;
  const suspending = waits ? findSuspending(body) : NO_STATEMENTS;
  return new Method({ owner, scope, waits, suspending, openFrames: [], usesLocals: false });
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
  for (const frame of frames.slice(firstFrame)) if (frame?.kind === 'resume') text += frame.text;
  return text;
}

function emitRoutine(owner: ClassState, routine: Routine, scope: ScopeState): string {
  const method = beginBody(owner, routine, scope);
  const continuations = writeBody(method, routine);
  const name = owner.methodNames.claim(`run_${snakeCase(routine.origin.nodeType)}_${nodeTag(routine.origin)}`);
  const takesLocals = !routine.waits && method.localsMentions > 0;
  const text = defineMethod(method, {
    name,
    doc: `${routine.callers > 1 ? 'Several wires meet at' : 'Goes on from'} ${describeNode(routine.origin)}.`,
    // A piece of a very long body: inlining it would rebuild the function that is too large to compile quickly.
    qualifiers: routine.callers > 1 ? '' : '#[inline(never)]\n    ',
    parameters: takesLocals ? [{ name: 'locals', type: `&mut ${scope.structName}` }] : [],
    opening: '',
  });
  owner.routines.set(routine, {
    name,
    usesLocals: takesLocals || method.body.usesLocals,
    spends: method.spendings > 0,
  });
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
    if (handler.waits) owner.stackedHandlers.set(handler, scope);
    const locals = `${scope.structName}::new()`;
    method.entry = handler.waits
      ? `${pad}stack.${scope.stackField}.push(${locals});\n${pushFrame(method, releaseFrame(owner, scope), pad)}`
      : `${pad}let locals = &mut ${locals};\n`;
  }
  const event = handler.eventName === null ? '' : `The event "${commentText(handler.eventName)}": `;
  const doc = `${event || 'The entry point '}${describeNode(handler.origin)}.`;
  const text = defineMethod(method, {
    name: owner.handlerName(handler),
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
