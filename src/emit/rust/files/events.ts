import type { Subscription } from '../../../ir/program.ts';
import { localsStruct } from '../locals.ts';
import type { ClassState, Frame, ScopeState } from '../method.ts';
import { contextType } from '../signatures.ts';
import { GENERATED_NOTICE, stringLiteral } from '../text.ts';
import { savingItems } from './saving.ts';
import { describer } from './vars.ts';

const SCOPE_VARIANTS: Readonly<Record<Subscription['scope'], string>> = {
  self: 'Own',
  global: 'Global',
  class: 'Class',
  component: 'Component',
};

/** In a class whose every wait is the last thing in its body, only dispatches and merges are left to end. */
const LEAVING = `        if let Ok(Flow::Done) = flow {
            stack.frames.pop(cx);
        }
`;

export function classWaits({ program }: ClassState): boolean {
  return program.handlers.some((handler) => handler.waits);
}

/** `events/mod.rs`: what the world may call, and the state of calls under way. */
export function emitEvents(owner: ClassState, structName: string, scopes: readonly ScopeState[]): string {
  const { handlers, subscriptions, events, traits, watches } = owner.program;
  const entries = handlers.map(({ name, eventName, params }) => {
    const event = eventName === null ? 'None' : `Some(${stringLiteral(eventName)})`;
    return `.handler(${stringLiteral(name)}, ${event}, ${params.length})`;
  });
  for (const { event, scope, handler } of subscriptions) {
    entries.push(`.subscription(${stringLiteral(event.name)}, Scope::${SCOPE_VARIANTS[scope]}, ${handler.index})`);
  }
  for (const { name } of events) entries.push(`.event(${stringLiteral(name)})`);
  for (const name of traits) entries.push(`.implements(${stringLiteral(name)})`);
  for (const { className, variable } of watches)
    entries.push(`.watches(${stringLiteral(className)}, ${stringLiteral(variable)})`);
  let text = `${GENERATED_NOTICE}\nmod logic;\n\nuse pulsar_runtime::prelude::*;\n`;
  if (handlers.length > 0) text += `\nuse super::${structName};\n`;
  if (owner.callsHost) text += 'use crate::GameHost;\n';
  text += describer(entries);
  for (const scope of scopes) text += localsStruct(owner, scope);
  if (classWaits(owner)) text += stackAndFrames(owner, structName, scopes);
  return text + savingItems(owner);
}

function stackAndFrames(owner: ClassState, structName: string, scopes: readonly ScopeState[]): string {
  const frames = owner.frames.filter((frame) => frame !== null);
  let variants = '';
  let arms = '';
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
  const onFault = `        if flow.is_err() {
            for frame in stack.frames.pending() {
${clearings}            }
        }
`;
  const running = `        while let Ok(Flow::Done) = flow {
            let Some(frame) = stack.frames.pop(cx) else { break };
            flow = match frame {
${arms}            };
        }
`;
  return `
/// One invocation that has waited, or may wait.
#[derive(Default)]
pub struct Stack {
    frames: pulsar_runtime::Frames<Frame>,
${calls}}
${owner.dispatchesLast ? lastDispatch(owner, frames) : ''}
/// Something left to do.
enum Frame {
${variants}}

impl ${structName} {
    /// Runs frames, newest first, until one waits or fails or none is left.
    pub(super) fn finish(&mut self, cx: &mut ${contextType(owner)}, stack: &mut Stack, ${frames.length > 0 ? 'mut ' : ''}flow: Fallible<Flow>) -> Fallible<Flow> {
${frames.length > 0 ? running : LEAVING}${clearings === '' ? '' : onFault}        flow
    }
}
`;
}

function lastDispatch(owner: ClassState, frames: readonly Frame[]): string {
  const releases = frames.map((frame) =>
    frame.kind === 'release'
      ? `            if let Frame::${frame.variant} = frame {\n                self.${frame.scope.stackField}.pop();\n            }\n`
      : '',
  );
  const ended = 'self.frames.dispatch_last(cx, point)';
  const body = releases.some(Boolean)
    ? `for frame in ${ended}? {\n${releases.join('')}        }\n        Ok(())`
    : `${ended}.map(drop)`;
  return `
impl Stack {
    /// Comes before a dispatch that nothing follows, and drops the locals of any calls that end there.
    fn dispatch_last(&mut self, cx: &mut ${contextType(owner)}, point: &'static str) -> Fallible<()> {
        ${body}
    }
}
`;
}

function fieldList(frame: Frame): string {
  return frame.kind === 'resume' && frame.counters ? ' { pass: i64, passes: i64 }' : '';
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
      const [pattern, args] = frame.counters ? [' { pass, passes }', ', pass, passes'] : ['', ''];
      return `                Frame::${frame.variant}${pattern} => self.${frame.method}(cx, stack${args}),\n`;
    }
    case 'busy':
      return `                Frame::${frame.variant} => Ok(Flow::Done),\n`;
    case 'release':
      return effectArm(frame.variant, `stack.${frame.scope.stackField}.pop()`);
  }
}
