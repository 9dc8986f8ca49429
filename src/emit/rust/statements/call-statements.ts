import type { Call, Callback, Local } from '../../../ir/program.ts';
import { argumentAt, calleeOf, invocation, orFail, ownedArgument, passArgument, planOf } from '../expressions/calls.ts';
import { assignmentTarget } from '../locals.ts';
import type { Method } from '../method.ts';
import { indent } from '../text.ts';
import { rustType } from '../types.ts';
import { writeBlock } from './block.ts';
import { spend } from './budget.ts';

function isRead(local: Local | null): local is Local {
  return local !== null && local.reads > 0;
}

/** The call up to its declared result. The game's code runs under `guard`, which turns a panic into a fault. */
function checkedCall(method: Method, call: Call): string {
  const { node, origin } = call;
  const plan = planOf(node);
  const { conversions } = method;
  const text = invocation(method, call, plan);
  if (node.provider === 'standard') return plan.fails ? text + orFail(origin) : text;
  if (plan.fails || method.conversions === conversions) {
    const isBare = node.provider === 'game' && call.args.length === 0 && !plan.takesContext;
    const code = isBare ? calleeOf(method, call, plan) : `|| ${text}`;
    return `${plan.fails ? 'try_guard' : 'guard'}(${code})${orFail(origin)}`;
  }
  const returnsNothing = node.returns.kind === 'unit' && node.template === null;
  return `try_guard(|| ${returnsNothing ? `{ ${text}; Ok(()) }` : `Ok(${text})`})${orFail(origin)}`;
}

function keepResult(method: Method, { node, result }: Call | Callback, text: string, pad: string): string {
  if (!isRead(result)) return node.returns.kind === 'unit' ? `${pad}${text};\n` : `${pad}let _ = ${text};\n`;
  const plan = planOf(node);
  return `${pad}${assignmentTarget(method, result)} = ${plan.beforeResult}${text}${plan.afterResult};\n`;
}

export function writeCall(method: Method, call: Call, pad: string): void {
  const text = checkedCall(method, call);
  const { node, fired, result } = call;
  if (node.template !== 'selector') {
    method.text += keepResult(method, call, text, pad);
  } else if (!isRead(result)) {
    const output = node.returns.kind === 'unit' ? text : `${text}.0`;
    method.text += isRead(fired)
      ? `${pad}${assignmentTarget(method, fired)} = position(${output});\n`
      : `${pad}let _ = ${text};\n`;
  } else {
    const pair = method.temporary('outcome');
    method.text += `${pad}let ${pair} = ${text};\n`;
    if (isRead(fired)) method.text += `${pad}${assignmentTarget(method, fired)} = position(${pair}.0);\n`;
    method.text += keepResult(method, call, `${pair}.1`, pad);
  }
}

/** The outputs may change whatever an argument was read from, so the node gets copies. */
function detachedArguments(method: Method, callback: Callback, pad: string): string {
  const { parameters } = planOf(callback.node);
  let text = '';
  parameters.forEach((parameter, i) => {
    const argument = argumentAt(callback, i);
    if (argument.kind === 'literal') {
      text += `${passArgument(method, callback, parameter, argument)}, `;
      return;
    }
    const name = method.temporary('argument');
    const type = parameter.boundary === null ? `: ${rustType(argument.type, method.owner.dataTypes)}` : '';
    method.text += `${pad}let ${name}${type} = ${ownedArgument(method, callback, parameter, argument)};\n`;
    text += parameter.passing === 'owned' ? `${name}, ` : `&${name}, `;
  });
  return text;
}

export function writeCallback(method: Method, callback: Callback, depth: number): void {
  const pad = indent(depth);
  const inner = indent(depth + 1);
  const args = detachedArguments(method, callback, pad);
  const before = method.text;
  method.text = spend(method, callback.origin, inner);
  const wired = callback.outputs.flatMap((block, output) => (block.length > 0 ? [{ block, output }] : []));
  wired.forEach(({ block, output }, i) => {
    method.text += `${i === 0 ? inner : ' else '}if output == ${output} {\n`;
    writeBlock(method, block, depth + 2);
    method.text += i === wired.length - 1 ? `${inner}}\n` : `${inner}}`;
  });
  const closure = `&mut |${wired.length > 0 ? 'output' : '_'}| {\n${method.text}${inner}Ok(())\n${pad}}`;
  const call = `try_guard(|| ${calleeOf(method, callback, planOf(callback.node))}(${args}${closure}))`;
  method.text = before + keepResult(method, callback, call + orFail(callback.origin), pad);
}
