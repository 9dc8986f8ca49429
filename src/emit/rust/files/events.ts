import type { Subscription } from '../../../ir/program.ts';
import { localsStruct } from '../locals.ts';
import type { ClassState, Frame, ScopeState } from '../method.ts';
import { contextType } from '../signatures.ts';
import { GENERATED_NOTICE, stringLiteral } from '../text.ts';
import { describer } from './vars.ts';

const SCOPE_VARIANTS: Readonly<Record<Subscription['scope'], string>> = {
  self: 'Own',
  global: 'Global',
  class: 'Class',
  component: 'Component',
};

/** For a class in which each wait is the last thing that its handler does. */
const FRAMELESS_STACK = `
/// No wait of this class leaves anything to do.
#[derive(Default)]
pub struct Stack;
`;

export function hasFrames(owner: ClassState): boolean {
  return owner.frames.length > 0 || owner.dispatchesWait;
}

export function classWaits({ program }: ClassState): boolean {
  return program.handlers.some((handler) => handler.waits);
}

/** `events/mod.rs`: what the world may call, and the state of calls under way. */
export function emitEvents(owner: ClassState, structName: string, scopes: readonly ScopeState[]): string {
  const { handlers, subscriptions } = owner.program;
  const entries = handlers.map(({ name, eventName, params }) => {
    const event = eventName === null ? 'None' : `Some(${stringLiteral(eventName)})`;
    return `.handler(${stringLiteral(name)}, ${event}, ${params.length})`;
  });
  for (const { event, scope, handler } of subscriptions) {
    entries.push(`.subscription(${stringLiteral(event.name)}, Scope::${SCOPE_VARIANTS[scope]}, ${handler.index})`);
  }
  let text = `${GENERATED_NOTICE}\nmod logic;\n\nuse pulsar_runtime::prelude::*;\n`;
  if (handlers.length > 0) text += `\nuse super::${structName};\n`;
  if (owner.callsHost) text += 'use crate::GameHost;\n';
  text += describer(entries);
  for (const scope of scopes) text += localsStruct(owner, scope);
  return classWaits(owner) ? text + stackAndFrames(owner, structName, scopes) : text;
}

function stackAndFrames(owner: ClassState, structName: string, scopes: readonly ScopeState[]): string {
  if (!hasFrames(owner)) return FRAMELESS_STACK;
  const frames = owner.frames.filter((frame) => frame !== null);
  let variants = owner.dispatchesWait ? '    Return,\n' : '';
  let arms = owner.dispatchesWait ? effectArm('Return', 'cx.leave_dispatch()') : '';
  let clearings = '';
  for (const frame of frames) {
    variants += `    ${frame.variant}${fieldList(frame)},\n`;
    arms += arm(frame);
    if (frame.kind !== 'busy') continue;
    clearings += `                if let Frame::${frame.variant} = frame {
                    ${owner.variablePlace(frame.flag)} = false;
                }
`;
  }
  const stacked = scopes.filter((scope) => scope.isStacked);
  const calls = stacked.map((scope) => `    ${scope.stackField}: Vec<${scope.structName}>,\n`).join('');
  const usesContext = owner.dispatchesWait || frames.some((frame) => frame.kind === 'resume');
  const onFault = `        if flow.is_err() {
            for frame in &stack.frames {
${clearings}            }
        }
`;
  return `
/// One invocation that has waited, or may wait.
#[derive(Default)]
pub struct Stack {
    frames: Vec<Frame>,
${calls}}

/// Something left to do, with the values that it needs.
enum Frame {
${variants}}

impl ${structName} {
    /// Runs frames, newest first, until one waits or fails or none is left.
    pub(super) fn finish(&mut self, ${usesContext ? 'cx' : '_cx'}: &mut ${contextType(owner)}, stack: &mut Stack, mut flow: Fallible<Flow>) -> Fallible<Flow> {
        while let Ok(Flow::Done) = flow {
            let Some(frame) = stack.frames.pop() else { break };
            flow = match frame {
${arms}            };
        }
${clearings === '' ? '' : onFault}        flow
    }
}
`;
}

function fieldList(frame: Frame): string {
  if (frame.kind !== 'resume' || frame.fields.length === 0) return '';
  return ` { ${frame.fields.map(({ name, type }) => `${name}: ${type}`).join(', ')} }`;
}

function effectArm(variant: string, effect: string): string {
  return `                Frame::${variant} => {
                    ${effect};
                    Ok(Flow::Done)
                }
`;
}

function arm(frame: Frame): string {
  switch (frame.kind) {
    case 'resume': {
      const names = frame.fields.map(({ name }) => name).join(', ');
      const [pattern, args] = names === '' ? ['', ''] : [` { ${names} }`, `, ${names}`];
      return `                Frame::${frame.variant}${pattern} => self.${frame.method}(cx, stack${args}),\n`;
    }
    case 'busy':
      return `                Frame::${frame.variant} => Ok(Flow::Done),\n`;
    case 'release':
      return effectArm(frame.variant, `stack.${frame.scope.stackField}.pop()`);
  }
}
