import type { Block, Dispatch, For, Origin, Statement, WaitPoint, While } from '../../../ir/program.ts';
import { orFail } from '../expressions/calls.ts';
import { value } from '../expressions/operands.ts';
import { negation } from '../expressions/operations.ts';
import { assignmentTarget } from '../locals.ts';
import { type Binding, Method, type ResumeFrame, writtenRoutine } from '../method.ts';
import { nodeTag, pascalCase, snakeCase } from '../names.ts';
import { BODY_DEPTH, defineMethod } from '../signatures.ts';
import { indent, stringLiteral } from '../text.ts';
import { beginStatement, describeNode, endStatement, writeBlock } from './block.ts';
import { type Arms, writeIf } from './branches.ts';
import { spend } from './budget.ts';
import { writeSwitch } from './matches.ts';

/*
 * Code that can reach a wait. A method ends at its first such statement. It pushes a frame for whatever follows that
 * statement, and then the statement is the method's result. When a method is done, the class's `finish` runs the top
 * frame. So nothing is copied, and a loop's next pass starts from an empty native stack. A value that is read after a
 * wait is a field of its scope's struct, so frames hold only the counters of loops.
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

  // The last piece is written first, since each piece pushes the frame of the next.
  let next: ResumeFrame | null = null;
  for (const { after, piece } of resumptions.toReversed()) {
    const rest = new Method(method.body);
    writePiece(rest, piece, next, BODY_DEPTH);
    next = defineFrame(rest, --place, nameFrame(rest, 'after', after), null);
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
  if (next === null) writeWaiting(method, waiting, depth);
  else {
    method.text += pushFrame(method, next.variant, pad);
    above(method, next.variant, () => writeWaiting(method, waiting, depth));
  }
  endStatement(method);
}

/** Writes code that runs above a frame, so that its wait points know what a restore must push. */
function above({ body }: Method, frame: string, write: () => void): void {
  body.openFrames.push(`self.frames.push(Frame::${frame});`);
  write();
  body.openFrames.pop();
}

/** The names of a frame that comes after a node, repeats its loop, or keeps it busy. */
function nameFrame({ owner }: Method, role: 'after' | 'repeat' | 'busy', origin: Origin): FrameName {
  const name = `${role}_${snakeCase(origin.nodeType)}_${nodeTag(origin)}`;
  const doc = `${role === 'repeat' ? 'One pass of' : 'What follows'} ${describeNode(origin)}.`;
  return { name: owner.methodNames.claim(name), variant: owner.variantNames.claim(pascalCase(name)), doc };
}

interface FrameName {
  readonly name: string;
  readonly variant: string;
  readonly doc: string;
}

function defineFrame(
  method: Method,
  place: number,
  { name, variant, doc }: FrameName,
  counters: ResumeFrame['counters'],
): ResumeFrame {
  const parameters = counters ? LOOP_STATE : [];
  const text = defineMethod(method, { name, doc, qualifiers: 'pub(super) ', parameters, opening: '' });
  const frame: ResumeFrame = { kind: 'resume', variant, method: name, text, counters };
  method.owner.frames[place] = frame;
  return frame;
}

/** `frame` is a variant, with its fields if it has any. */
export function pushFrame(method: Method, frame: string, pad: string): string {
  method.usesStack = true;
  return `${pad}stack.frames.push(Frame::${frame});\n`;
}

/** Notes how to restore a statement's wait point, and gives the point with its id as a Rust literal. */
function notePoint(method: Method, statement: Statement, restore: (point: WaitPoint) => string): WaitPoint {
  const { layout, restorations } = method.owner;
  const point = layout.pointOf(statement);
  if (!point) throw new Error(`Node ${statement.origin.id} can wait, but is not in the class's layout.`);
  const spelt = { ...point, id: stringLiteral(point.id) };
  restorations.set(point.id, [...method.body.openFrames, `self.frames.${restore(spelt)};`]);
  method.usesStack = true;
  return spelt;
}

function writeWaiting(method: Method, statement: Statement, depth: number): void {
  const pad = indent(depth);
  switch (statement.kind) {
    case 'wait': {
      const { id } = notePoint(method, statement, (point) => `wait(${point.id})`);
      const { until } = statement;
      const wait = until === 'task' ? 'Task' : `${WAIT_VARIANTS[until]}(${value(method, statement.value)})`;
      method.text += `${pad}stack.frames.wait(${id});\n${pad}Ok(Flow::Wait(Wait::${wait}))\n`;
      break;
    }
    case 'if':
      writeIf(method, statement, depth, WAITING_ARMS);
      break;
    case 'switch':
      writeSwitch(method, statement, depth, WAITING_ARMS);
      break;
    case 'for': {
      const passes = value(method, statement.count);
      const first = `${forFrame(method, statement).variant} { pass: 0, passes: ${passes} }`;
      method.text += `${pushFrame(method, first, pad)}${pad}${DONE}\n`;
      break;
    }
    case 'while':
      writeWhile(method, statement, pad);
      break;
    case 'dispatch':
      writeDispatch(method, statement, pad);
      break;
    case 'gosub': {
      const routine = writtenRoutine(method.owner, statement.routine);
      const merge = ({ id, isLast }: WaitPoint): string => `merge(${id}, ${isLast})`;
      method.usesContext = true;
      method.body.usesLocals ||= routine.usesLocals;
      method.text += `${pad}stack.frames.${merge(notePoint(method, statement, merge))};\n`;
      method.text += `${pad}self.${routine.name}(cx, stack)\n`;
      break;
    }
    default:
      throw new Error(`Node ${statement.origin.id} cannot wait.`);
  }
}

function writeWhile(method: Method, loop: While, pad: string): void {
  const start = (): void => {
    const { variant } = whileFrame(method, loop);
    method.text += `${pushFrame(method, variant, pad)}${pad}${DONE}\n`;
  };
  if (loop.busy === null) {
    start();
    return;
  }
  const place = reserveFrames(method, 1);
  const { variant } = nameFrame(method, 'busy', loop.origin);
  method.owner.frames[place] = { kind: 'busy', variant, flag: loop.busy };
  method.text += pushFrame(method, variant, pad);
  above(method, variant, start);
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
  const { id, isLast } = notePoint(method, dispatch, (point) => `restore_dispatch(${point.id}, ${point.isLast})`);
  method.owner.dispatchesLast ||= isLast;
  method.usesContext = true;
  method.text += `${pad}stack.${isLast ? 'dispatch_last' : 'frames.dispatch'}(cx, ${id})${orFail(dispatch.origin)};\n`;
  method.text += `${pad}self.${method.owner.handlerName(dispatch.handler)}(cx, stack${args})\n`;
}

function leaveIf(condition: string): string {
  const pad = indent(BODY_DEPTH);
  return `${pad}if ${condition} {\n${pad}    return ${DONE};\n${pad}}\n`;
}

/** Pushes the frame of the next pass, and writes the loop's block. `restored` is that frame as a restore makes it. */
function writePass(pass: Method, loop: For | While, again: string, restored: string): void {
  const head = pass.text + pushFrame(pass, again, indent(BODY_DEPTH));
  pass.text = pass.owner.marks?.wrap(head, loop.origin, null) ?? head;
  above(pass, restored, () => writeWaitingBlock(pass, loop.block, BODY_DEPTH));
}

function forFrame(method: Method, loop: For): ResumeFrame {
  const place = reserveFrames(method, 1);
  const pass = new Method(method.body);
  const pad = indent(BODY_DEPTH);
  pass.text = leaveIf('pass >= passes') + spend(pass, loop.origin, pad);
  if (loop.index.reads > 0) pass.text += `${pad}${assignmentTarget(pass, loop.index)} = pass;\n`;
  const names = nameFrame(method, 'repeat', loop.origin);
  const { variant } = names;
  const counters = method.owner.layout.countersOf(loop);
  const [index, passes] = counters.map((id) => `call.counter(${stringLiteral(id)})?`);
  const restored = `${variant} { pass: ${index}.saturating_add(1), passes: ${passes} }`;
  writePass(pass, loop, `${variant} { pass: pass + 1, passes }`, restored);
  return defineFrame(pass, place, names, counters);
}

function whileFrame(method: Method, loop: While): ResumeFrame {
  const place = reserveFrames(method, 1);
  const pass = new Method(method.body);
  writeBlock(pass, loop.head, BODY_DEPTH);
  pass.text += leaveIf(negation(pass, loop.condition));
  const names = nameFrame(method, 'repeat', loop.origin);
  const { variant } = names;
  writePass(pass, loop, variant, variant);
  return defineFrame(pass, place, names, null);
}
