import type { Block, Dispatch, For, Origin, Statement, While } from '../../../ir/program.ts';
import { value } from '../expressions/operands.ts';
import { negation } from '../expressions/operations.ts';
import { assignmentTarget, localName, localPlace } from '../locals.ts';
import { type Binding, Method, type ResumeFrame, writtenRoutine } from '../method.ts';
import { pascalCase, snakeCase } from '../names.ts';
import { BODY_DEPTH, defineMethod } from '../signatures.ts';
import { indent } from '../text.ts';
import { rustType } from '../types.ts';
import { beginStatement, describeNode, endStatement, writeBlock } from './block.ts';
import { type Arms, writeIf, writeSwitch } from './branches.ts';
import { enterDispatch, spend } from './budget.ts';

/*
 * Code that can reach a wait. A method ends at its first such statement. It pushes a frame for whatever follows that
 * statement, and then the statement is the method's result. When a method is done, the class's `finish` runs the top
 * frame. So nothing is copied, and a loop's next pass starts from an empty native stack.
 */

const DONE = 'Ok(Flow::Done)';

const WAITING_ARMS: Arms = { write: writeWaitingBlock, idle: DONE };

const WAIT_VARIANTS = { seconds: 'Seconds', frames: 'Frames', event: 'Event' } as const;

const LOOP_STATE: readonly Binding[] = [
  { name: 'pass', type: 'i64' },
  { name: 'passes', type: 'i64' },
];

/** Writes a block whose value is the method's result. */
export function writeWaitingBlock(method: Method, block: Block, depth: number): void {
  const { first, resumptions } = splitAtWaits(block, method.body.suspending);
  let place = reserveFrames(method, resumptions.length) + resumptions.length;

  // The last piece is written first, since a frame's fields are whatever its method turned out to read.
  let next: ResumeFrame | null = null;
  for (const { after, piece } of resumptions.toReversed()) {
    const rest = new Method(method.body, true);
    writePiece(rest, piece, next, BODY_DEPTH);
    next = defineFrame(rest, --place, 'after', after, []);
  }
  writePiece(method, first, next, depth);
}

/** Statements that cannot wait, and then perhaps one that can. */
interface Piece {
  readonly plain: Block;
  waiting: Statement | null;
}

/** A piece that goes on after the wait of a node. */
interface Resumption {
  readonly after: Origin;
  readonly piece: Piece;
}

function splitAtWaits(block: Block, suspending: ReadonlySet<Statement>): { first: Piece; resumptions: Resumption[] } {
  const first: Piece = { plain: [], waiting: null };
  const resumptions: Resumption[] = [];
  let piece = first;
  for (const statement of block) {
    if (piece.waiting) {
      const after = piece.waiting.origin;
      piece = { plain: [], waiting: null };
      resumptions.push({ after, piece });
    }
    if (suspending.has(statement)) piece.waiting = statement;
    else piece.plain.push(statement);
  }
  return { first, resumptions };
}

function reserveFrames(method: Method, count: number): number {
  const { frames } = method.owner;
  for (let i = 0; i < count; i++) frames.push(null);
  return frames.length - count;
}

function writePiece(method: Method, { plain, waiting }: Piece, next: ResumeFrame | null, depth: number): void {
  const pad = indent(depth);
  writeBlock(method, plain, depth);
  if (waiting === null) {
    method.text += `${pad}${DONE}\n`;
    return;
  }
  beginStatement(method, waiting, pad);
  if (next !== null) method.text += pushResume(method, next, [], pad);
  writeWaiting(method, waiting, depth);
  endStatement(method);
}

function frameName(origin: Origin, place: number): string {
  return `${snakeCase(origin.nodeType)}_${place + 1}`;
}

/** The number keeps variants apart. An `x` separates it from a digit at the end of the node's type. */
function variantName(origin: Origin, place: number): string {
  const stem = pascalCase(snakeCase(origin.nodeType));
  return `${stem}${/\d$/.test(stem) ? 'x' : ''}${place + 1}`;
}

function defineFrame(
  method: Method,
  place: number,
  role: 'after' | 'repeat',
  origin: Origin,
  state: readonly Binding[],
): ResumeFrame {
  const { owner, scope } = method;
  const live = [...method.live];
  const held = live.map((local) => ({ name: localName(scope, local), type: rustType(local.type, owner.dataTypes) }));
  const fields = [...state, ...held];
  const name = `${role}_${frameName(origin, place)}`;
  const doc = `${role === 'after' ? 'What follows' : 'One pass of'} ${describeNode(origin)}.`;
  const text = defineMethod(method, { name, doc, qualifiers: 'pub(super) ', parameters: fields, opening: '' });
  const frame: ResumeFrame = { kind: 'resume', variant: variantName(origin, place), method: name, text, fields, live };
  owner.frames[place] = frame;
  return frame;
}

export function pushFrame(method: Method, variant: string, fields: readonly string[], pad: string): string {
  method.usesStack = true;
  return `${pad}stack.frames.push(Frame::${variant}${fields.length === 0 ? '' : ` { ${fields.join(', ')} }`});\n`;
}

function pushResume(method: Method, frame: ResumeFrame, state: readonly string[], pad: string): string {
  return pushFrame(method, frame.variant, [...state, ...frame.live.map((local) => localPlace(method, local))], pad);
}

function writeWaiting(method: Method, statement: Statement, depth: number): void {
  const pad = indent(depth);
  switch (statement.kind) {
    case 'wait':
      method.text += `${pad}Ok(Flow::Wait(Wait::${WAIT_VARIANTS[statement.until]}(${value(method, statement.value)})))\n`;
      break;
    case 'if':
      writeIf(method, statement, depth, WAITING_ARMS);
      break;
    case 'switch':
      writeSwitch(method, statement, depth, WAITING_ARMS);
      break;
    case 'for': {
      const state = ['pass: 0', `passes: ${value(method, statement.count)}`];
      method.text += `${pushResume(method, forFrame(method, statement), state, pad)}${pad}${DONE}\n`;
      break;
    }
    case 'while':
      if (statement.busy !== null) {
        const place = reserveFrames(method, 1);
        const variant = variantName(statement.origin, place);
        method.owner.frames[place] = { kind: 'busy', variant, flag: statement.busy };
        method.text += pushFrame(method, variant, [], pad);
      }
      method.text += `${pushResume(method, whileFrame(method, statement), [], pad)}${pad}${DONE}\n`;
      break;
    case 'dispatch':
      writeDispatch(method, statement, pad);
      break;
    case 'gosub': {
      const routine = writtenRoutine(method.owner, statement.routine);
      method.usesContext = method.usesStack = true;
      method.body.usesLocals ||= routine.usesLocals;
      method.text += `${pad}self.${routine.name}(cx, stack)\n`;
      break;
    }
    default:
      throw new Error(`Node ${statement.origin.id} cannot wait.`);
  }
}

function writeDispatch(method: Method, dispatch: Dispatch, pad: string): void {
  let args = '';
  for (const argument of dispatch.args) {
    const { localsMentions } = method;
    let text = value(method, argument);
    // `locals` borrows from the stack, which the handler is about to be lent.
    if (method.localsMentions > localsMentions) {
      const name = method.temporary('argument');
      method.text += `${pad}let ${name} = ${text};\n`;
      text = name;
    }
    args += `, ${text}`;
  }
  method.owner.dispatchesWait = true;
  method.text += enterDispatch(method, dispatch, pad) + pushFrame(method, 'Return', [], pad);
  method.text += `${pad}self.${method.owner.handlerName(dispatch.handler)}(cx, stack${args})\n`;
}

function leaveIf(condition: string): string {
  const pad = indent(BODY_DEPTH);
  return `${pad}if ${condition} {\n${pad}    return ${DONE};\n${pad}}\n`;
}

/** Writes a loop's block. The frame of the next pass is pushed before it, but its fields are known only afterwards. */
function writePass(pass: Method, loop: For | While, place: number, state: readonly string[]): void {
  const before = pass.text;
  pass.text = '';
  writeWaitingBlock(pass, loop.block, BODY_DEPTH);
  const live = [...pass.live].map((local) => localName(pass.scope, local));
  const again = pushFrame(pass, variantName(loop.origin, place), [...state, ...live], indent(BODY_DEPTH));
  const head = before + again;
  pass.text = (pass.owner.marks?.wrap(head, loop.origin, null) ?? head) + pass.text;
}

function forFrame(method: Method, loop: For): ResumeFrame {
  const place = reserveFrames(method, 1);
  const pass = new Method(method.body, true);
  const pad = indent(BODY_DEPTH);
  pass.text = leaveIf('pass >= passes') + spend(pass, loop.origin, pad);
  if (loop.index.reads > 0) pass.text += `${pad}${assignmentTarget(pass, loop.index)} = pass;\n`;
  writePass(pass, loop, place, ['pass: pass + 1', 'passes']);
  return defineFrame(pass, place, 'repeat', loop.origin, LOOP_STATE);
}

function whileFrame(method: Method, loop: While): ResumeFrame {
  const place = reserveFrames(method, 1);
  const pass = new Method(method.body, true);
  writeBlock(pass, loop.head, BODY_DEPTH);
  pass.text += leaveIf(negation(pass, loop.condition));
  writePass(pass, loop, place, []);
  return defineFrame(pass, place, 'repeat', loop.origin, []);
}
