import type { Expression, Handler } from '../../../ir/program.ts';
import type { ClassState } from '../method.ts';
import { contextType } from '../signatures.ts';
import { commentText, GENERATED_NOTICE, stringLiteral } from '../text.ts';
import { classWaits } from './events.ts';
import { savingMethods } from './saving.ts';

/** `mod.rs`: the class's struct, and the `Actor` impl by which the world reaches it. */
export function emitActor(owner: ClassState, structName: string): string {
  const { name } = owner.program;
  return `${GENERATED_NOTICE}
mod events;
mod vars;

use pulsar_runtime::prelude::*;

${owner.callsHost ? 'use crate::GameHost;\n' : ''}pub use vars::Vars;

/// An instance of the class "${commentText(name)}".
#[derive(Default)]
pub struct ${structName} {
    pub vars: Vars,
}

impl Actor${owner.callsHost ? '<dyn GameHost>' : ''} for ${structName} {
    type Stack = ${classWaits(owner) ? 'events::Stack' : '()'};

    fn info() -> ClassInfo {
        events::describe(vars::describe(ClassInfo::new(${stringLiteral(name)})))
    }
${start(owner)}${resume(owner)}${tick(owner)}${accessors(owner)}${components(owner)}${savingMethods(owner)}}
`;
}

function parameter(name: string, isUsed: boolean): string {
  return isUsed ? name : `_${name}`;
}

function handlerCall(owner: ClassState, handler: Handler, args: readonly string[]): string {
  const list = [handler.waits ? 'cx, stack' : 'cx', ...args].join(', ');
  const call = `self.${owner.handlerName(handler)}(${list})`;
  return handler.waits ? call : `${call}.map(|()| Flow::Done)`;
}

/** The body of a method that starts with `flow`, and runs the frames that this leaves. */
function finishing(flow: string, leavesFrames: boolean): string {
  return leavesFrames ? `        let flow = ${flow};\n        self.finish(cx, stack, flow)\n` : `        ${flow}\n`;
}

function start(owner: ClassState): string {
  const { handlers } = owner.program;
  let arms = '';
  for (const handler of handlers) {
    const args = handler.params.map((_, i) => `argument(args, ${i})?`);
    arms += `            ${handler.index} => ${handlerCall(owner, handler, args)},\n`;
  }
  const any = handlers.length > 0;
  const cx = parameter('cx', any);
  const stack = parameter('stack', classWaits(owner));
  const args = parameter(
    'args',
    handlers.some(({ params }) => params.length > 0),
  );
  const flow = any ? `match handler {\n${arms}            _ => Ok(Flow::Done),\n        }` : 'Ok(Flow::Done)';
  return `
    fn start(&mut self, ${cx}: &mut ${contextType(owner)}, ${stack}: &mut Self::Stack, ${parameter('handler', any)}: usize, ${args}: &[Value]) -> Fallible<Flow> {
${finishing(flow, classWaits(owner))}    }
`;
}

function resume(owner: ClassState): string {
  if (!classWaits(owner)) return '';
  return `
    fn resume(&mut self, cx: &mut ${contextType(owner)}, stack: &mut Self::Stack) -> Fallible<Flow> {
        self.finish(cx, stack, Ok(Flow::Done))
    }
`;
}

function tick(owner: ClassState): string {
  const handler = owner.program.handlers.find(({ name }) => name === 'tick');
  if (handler === undefined) return '';
  const flow = handlerCall(owner, handler, ['delta_time']);
  return `
    #[inline]
    fn tick(&mut self, cx: &mut ${contextType(owner)}, ${parameter('stack', handler.waits)}: &mut Self::Stack, delta_time: f64) -> Fallible<Flow> {
${finishing(flow, handler.waits)}    }
`;
}

function accessors({ program, fieldName }: ClassState): string {
  const fields = program.variables.map((variable) => `        ${fieldName(variable)},\n`).join('');
  return fields && `\n    pulsar_runtime::variables! {\n${fields}    }\n`;
}

function componentSource(owner: ClassState, source: Expression): string {
  if (source.kind === 'variable') return owner.variablePlace(source.variable);
  return `Component::new(cx.entity(), ${source.kind === 'slot' ? source.index : 0})`;
}

function components(owner: ClassState): string {
  let arms = '';
  let usesContext = false;
  owner.program.subscriptions.forEach(({ component }, index) => {
    if (component === null) return;
    arms += `            ${index} => ${componentSource(owner, component)},\n`;
    usesContext ||= component.kind !== 'variable';
  });
  if (arms === '') return '';
  return `
    fn component(&self, ${parameter('cx', usesContext)}: &${contextType(owner)}, subscription: usize) -> Component {
        match subscription {
${arms}            _ => Component::NONE,
        }
    }
`;
}
