import type { Block, If, Switch } from '../../../ir/program.ts';
import { exactStringSlice, operand, value } from '../expressions/operands.ts';
import { negation } from '../expressions/operations.ts';
import { AND, ANY, COMPARISON } from '../expressions/operators.ts';
import { MARK_CLOSE } from '../marks.ts';
import type { Method } from '../method.ts';
import { indent, stringLiteral } from '../text.ts';
import { nodeComment } from './block.ts';

/** Writes the blocks of a branch: as statements, or, where the branch can wait, as the method's result. */
export interface Arms {
  write(method: Method, block: Block, depth: number): void;
  /** The value of an arm that does nothing, if arms have values. */
  readonly idle: string | null;
}

const NOTHING: Block = [];

export function writeIf(method: Method, first: If, depth: number, arms: Arms): void {
  const pad = indent(depth);
  const { marks } = method.owner;
  if (first.whenTrue.length === 0 && first.whenFalse.length === 0) {
    method.text += `${pad}let _ = ${value(method, first.condition)};\n`;
    return;
  }
  let rest = writeClause(method, first, `${pad}if `, depth, arms);
  let opened = 0;
  for (let next = soleIf(rest); next !== null; next = soleIf(rest)) {
    if (marks !== null) {
      method.text += marks.open(next.origin, null);
      opened++;
    }
    rest = writeClause(method, next, `${pad}} else if `, depth, arms);
  }
  writeElse(method, rest, depth, arms);
  if (opened > 0) method.text += MARK_CLOSE.repeat(opened);
}

function soleIf(block: Block): If | null {
  const only = block.length === 1 ? block[0] : null;
  return only?.kind === 'if' && only.whenTrue.length + only.whenFalse.length > 0 ? only : null;
}

/** An `if` whose true branch is empty is written negated. */
function takenBlock({ whenTrue, whenFalse }: If): Block {
  return whenTrue.length === 0 ? whenFalse : whenTrue;
}

function hasElse({ whenTrue, whenFalse }: If): boolean {
  return whenTrue.length > 0 && whenFalse.length > 0;
}

/** A further test of the same node that alone makes up the block, and so can join the condition. */
function nestedTest(statement: If): If | null {
  const inner = hasElse(statement) ? null : soleIf(takenBlock(statement));
  return inner?.origin === statement.origin && !hasElse(inner) ? inner : null;
}

function test(method: Method, { condition, whenTrue }: If, precedence: number): string {
  return whenTrue.length === 0 ? negation(method, condition) : operand(method, condition, precedence);
}

/** Writes a condition and its block, and gives what is left for `else`. */
function writeClause(method: Method, statement: If, opening: string, depth: number, arms: Arms): Block {
  let innermost = statement;
  let condition = '';
  for (let inner = nestedTest(statement); inner !== null; inner = nestedTest(inner)) {
    condition += `${test(method, innermost, AND)} && `;
    innermost = inner;
  }
  condition += test(method, innermost, innermost === statement ? ANY : AND);
  const comment = nodeComment(method, statement.origin, ' ');
  method.text += `${opening}${condition} {${comment === '' ? '\n' : comment}`;
  arms.write(method, takenBlock(innermost), depth + 1);
  return hasElse(statement) ? statement.whenFalse : NOTHING;
}

export function writeElse(method: Method, block: Block, depth: number, arms: Arms): void {
  const pad = indent(depth);
  if (block.length > 0 || arms.idle !== null) {
    method.text += `${pad}} else {\n`;
    arms.write(method, block, depth + 1);
  }
  method.text += `${pad}}\n`;
}

function pattern(match: number | string): string {
  return typeof match === 'string' ? stringLiteral(match) : `${match}`;
}

/** Writes a switch on an int or a string. */
export function writeSwitchOnValue(method: Method, statement: Switch, depth: number, arms: Arms): void {
  const pad = indent(depth);
  const { otherwise, value: subject } = statement;
  const cases = otherwise.length > 0 ? statement.cases : statement.cases.filter(({ block }) => block.length > 0);
  const [first] = cases;
  if (first && cases.length === 1) {
    method.text += `${pad}if ${operand(method, subject, COMPARISON + 1, true)} == ${pattern(first.match)} {\n`;
    arms.write(method, first.block, depth + 1);
    writeElse(method, otherwise, depth, arms);
    return;
  }
  const scrutinee =
    subject.type.kind === 'string' ? exactStringSlice(method, subject) : operand(method, subject, ANY, true);
  if (cases.length === 0) {
    method.text += `${pad}let _ = ${scrutinee};\n`;
    arms.write(method, otherwise, depth);
    return;
  }
  method.text += `${pad}match ${scrutinee} {\n`;
  for (const { match, block } of cases) writeArm(method, pattern(match), block, depth + 1, arms);
  writeArm(method, '_', otherwise, depth + 1, arms);
  method.text += `${pad}}\n`;
}

function writeArm(method: Method, pattern: string, block: Block, depth: number, arms: Arms): void {
  const pad = indent(depth);
  if (block.length === 0) {
    method.text += `${pad}${pattern} => ${arms.idle === null ? '{}' : `${arms.idle},`}\n`;
    return;
  }
  method.text += `${pad}${pattern} => {\n`;
  arms.write(method, block, depth + 1);
  method.text += `${pad}}\n`;
}
