import type {
  Assign,
  Block,
  Dispatch,
  Expression,
  For,
  Origin,
  Publish,
  Statement,
  Store,
  Trace,
} from '../../ir/program.ts';
import { forEachExpression, operandsOf } from '../../ir/walk.ts';
import { type Arms, writeIf, writeSwitch } from './branches.ts';
import { writeCall, writeCallback } from './call-statements.ts';
import { orFail } from './calls.ts';
import { operand, receiver, stringSlice, value } from './expressions.ts';
import { assignmentTarget, bind, isBinding } from './locals.ts';
import { MARK_CLOSE } from './marks.ts';
import type { Method } from './method.ts';
import { ANY, COMPARISON, OPERATORS } from './operators.ts';
import { commentText, indent, stringLiteral } from './text.ts';
import { rustType } from './types.ts';

/* Statements that cannot reach a wait. The others are in waits.ts. */

const PLAIN_ARMS: Arms = { write: writeBlock, idle: null };

export function writeBlock(method: Method, block: Block, depth: number): void {
  writeStatements(method, block, 0, block.length, depth);
}

export function writeStatements(method: Method, block: Block, start: number, end: number, depth: number): void {
  const pad = indent(depth);
  for (let i = start; i < end; i++) {
    const statement = block[i]!;
    beginStatement(method, statement, pad);
    writeStatement(method, statement, depth, pad);
    endStatement(method);
  }
}

export function beginStatement(method: Method, statement: Statement, pad: string): void {
  const { marks } = method.owner;
  const isValue = statement.kind === 'assign';
  if (method.owner.inlinesExecNodes) commentInlinedNodes(method, statement, pad);
  if (marks !== null) method.text += marks.open(statement.origin, isValue ? statement.local.pin : null);
  if (!isValue) method.text += nodeComment(method, statement.origin, pad);
}

/** An exec node without effects, such as `array_push`, may have become part of an expression. */
function commentInlinedNodes(method: Method, statement: Statement, pad: string): void {
  for (const operand of operandsOf(statement)) {
    forEachExpression(operand, (part) => {
      if (part.kind === 'apply' && part.node.kind === 'fn') method.text += nodeComment(method, part.origin, pad);
    });
  }
}

export function endStatement(method: Method): void {
  if (method.owner.marks !== null) method.text += MARK_CLOSE;
}

export function describeNode(origin: Origin): string {
  return `${commentText(origin.nodeType)} (${commentText(origin.id)})`;
}

/** A comment that names the node, unless the last one did. */
export function nodeComment(method: Method, origin: Origin, pad: string): string {
  if (method.commented === origin) return '';
  method.commented = origin;
  return `${pad}// ${describeNode(origin)}\n`;
}

function writeStatement(method: Method, statement: Statement, depth: number, pad: string): void {
  switch (statement.kind) {
    case 'assign':
      method.text += pad + assign(method, statement);
      break;
    case 'store':
      method.text += store(method, statement, pad);
      break;
    case 'call':
      writeCall(method, statement, pad);
      break;
    case 'if':
      writeIf(method, statement, depth, PLAIN_ARMS);
      break;
    case 'switch':
      writeSwitch(method, statement, depth, PLAIN_ARMS);
      break;
    case 'for':
      writeFor(method, statement, depth);
      break;
    case 'dispatch': {
      const name = method.owner.handlerNames[statement.handler.index];
      const args = statement.args.map((argument) => `, ${value(method, argument)}`).join('');
      method.text += `${enterDispatch(method, statement, pad)}${pad}self.${name}(cx${args})?;\n${pad}cx.leave_dispatch();\n`;
      break;
    }
    case 'gosub': {
      const routine = method.owner.routines[statement.routine.index]!;
      method.usesContext = true;
      if (routine.spends) method.spendings++;
      if (routine.usesLocals) method.localsMentions++;
      method.text += `${pad}self.${routine.name}(${routine.usesLocals ? 'cx, locals' : 'cx'})?;\n`;
      break;
    }
    case 'publish':
      method.text += `${pad}${publish(method, statement)};\n`;
      break;
    case 'callback':
      writeCallback(method, statement, depth);
      break;
    case 'trace':
      method.text += `${pad}${trace(method, statement)};\n`;
      break;
    case 'while':
    case 'wait':
      throw new Error(`Node ${statement.origin.id} waits in a body that is marked as never waiting.`);
  }
}

function assign(method: Method, { local, value: source }: Assign): string {
  const text = value(method, source);
  const target = assignmentTarget(method, local);
  // Only a literal can leave its type open.
  const needsType = source.kind === 'literal' && (local.reads === 0 || isBinding(method, local));
  return needsType
    ? `${target}: ${rustType(local.type, method.owner.dataTypes)} = ${text};\n`
    : `${target} = ${text};\n`;
}

function store(method: Method, { variable, value: source }: Store, pad: string): string {
  const place = method.owner.variablePlaces[variable.index]!;
  if (source.kind === 'variable' && source.variable === variable) return '';
  if (source.kind === 'operation' && variable.type.kind === 'float') {
    const left = source.args[0]!;
    if (left.kind === 'variable' && left.variable === variable) {
      const symbol = OPERATORS[source.operator].infix.trimEnd();
      return `${pad}${place}${symbol}= ${value(method, source.args[1]!)};\n`;
    }
  }
  // Moving the list out and back is as right, but keeps the optimiser from holding it in registers.
  if (source.kind === 'apply' && source.node.name === 'array_push') {
    const list = source.args[0]!;
    if (list.kind === 'variable' && list.variable === variable) {
      const push = `${place}.push(${value(method, source.args[1]!)})`;
      return `${pad}${method.owner.marks?.wrap(push, source.origin, null) ?? push};\n`;
    }
  }
  return `${pad}${place} = ${value(method, source)};\n`;
}

export function spend(method: Method, origin: Origin, pad: string): string {
  method.usesContext = true;
  method.spendings++;
  return `${pad}cx.spend()${orFail(origin)};\n`;
}

export function enterDispatch(method: Method, { origin }: Dispatch, pad: string): string {
  method.usesContext = true;
  method.spendings++;
  return `${pad}cx.enter_dispatch()${orFail(origin)};\n`;
}

/** An innermost loop pays for all of its passes at once, so that the budget costs nothing inside it. */
function writeFor(method: Method, { origin, count, index, block }: For, depth: number): void {
  const pad = indent(depth);
  const inner = indent(depth + 1);
  const { text: before, spendings } = method;
  const isBound = isBinding(method, index);
  const counter = index.reads === 0 ? '_' : isBound ? bind(method, index) : 'pass';
  method.text = counter === 'pass' ? `${inner}${assignmentTarget(method, index)} = pass;\n` : '';
  writeBlock(method, block, depth + 1);
  const body = `${method.text}${pad}}\n`;
  if (method.spendings > spendings) {
    const passes = operand(method, count, COMPARISON, true);
    method.text = `${before}${pad}for ${counter} in 0..${passes} {\n${spend(method, origin, inner)}${body}`;
    return;
  }
  method.usesContext = true;
  method.spendings++;
  const head = `${pad}for ${counter} in 0..cx.grant(${operand(method, count, ANY)}) {\n`;
  method.text = `${before}${head}${body}${pad}cx.check_budget()${orFail(origin)};\n`;
}

function dynamicValue(method: Method, expression: Expression): string {
  const isText = expression.kind === 'literal' && expression.type.kind === 'string';
  return isText ? `Value::from(${stringSlice(method, expression)})` : `${receiver(method, expression)}.to_value()`;
}

function publish(method: Method, { origin, event, channel, args }: Publish): string {
  method.usesContext = true;
  const name = stringLiteral(event.name);
  const values = args.slice(channel === 'broadcast' ? 0 : 1).map((field) => dynamicValue(method, field));
  const fields = `vec![${values.join(', ')}]`;
  switch (channel) {
    case 'broadcast':
      return `cx.broadcast(${name}, ${fields})`;
    case 'send':
      return `cx.send(${name}, ${value(method, args[0]!)}, ${fields})${orFail(origin)}`;
    case 'to_class':
      return `cx.send_to_class(${name}, ${stringSlice(method, args[0]!)}, ${fields})${orFail(origin)}`;
  }
}

function trace(method: Method, { origin, phase, pins, args }: Trace): string {
  method.usesContext = true;
  const values = pins.map((pin, i) => `(${stringLiteral(pin)}, ${dynamicValue(method, args[i]!)})`);
  return `cx.trace(${stringLiteral(origin.id)}, Phase::${phase === 'enter' ? 'Enter' : 'Exit'}, &[${values.join(', ')}])`;
}
