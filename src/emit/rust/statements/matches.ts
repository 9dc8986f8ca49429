import type { Case, Switch } from '../../../ir/program.ts';
import { BUILT_IN_ENUMS, declarationOf } from '../../../nodes/library/derived.ts';
import type { DataType } from '../../../nodes/library/metadata.ts';
import { fieldOnWire, isCopyField, variantPattern } from '../data.ts';
import { operand } from '../expressions/operands.ts';
import { AND } from '../expressions/operators.ts';
import { assignmentTarget, bind, isBinding, localName } from '../locals.ts';
import type { Method } from '../method.ts';
import { indent } from '../text.ts';
import { differsFromWire } from '../types.ts';
import { type Arms, writeElse, writeSwitchOnValue } from './branches.ts';

export function writeSwitch(method: Method, statement: Switch, depth: number, arms: Arms): void {
  const data = declarationOf(statement.value.type, method.owner.dataTypes);
  if (data) writeMatch(method, statement, data, depth, arms);
  else writeSwitchOnValue(method, statement, depth, arms);
}

/** Writes a switch on an enum, an Option or a Result: as `if let` where one variant matters, and else as `match`. */
function writeMatch(method: Method, statement: Switch, data: DataType, depth: number, arms: Arms): void {
  const pad = indent(depth);
  const { cases, otherwise } = statement;
  const subject = operand(method, statement.value, AND + 1, true);
  const isExhaustive = cases.length === data.variants.length;
  const [only] = cases;
  if (!only) {
    method.text += `${pad}let _ = &${subject};\n`;
    arms.write(method, otherwise, depth);
  } else if (cases.length === 1 && !isExhaustive) {
    const { pattern, opening } = bindPayload(method, data, only, depth + 1);
    // Clippy asks for a method where a pattern of an Option or a Result binds nothing.
    const [, variant] = /^(Some|None|Ok|Err)(?:\(_\))?$/.exec(pattern) ?? [];
    const test = variant ? `${subject}.is_${variant.toLowerCase()}()` : `let ${pattern} = ${subject}`;
    method.text += `${pad}if ${test} {\n${opening}`;
    arms.write(method, only.block, depth + 1);
    writeElse(method, otherwise, depth, arms);
  } else {
    const inner = indent(depth + 1);
    method.text += `${pad}match ${subject} {\n`;
    for (const each of isExhaustive ? cases : [...cases, null]) {
      const block = each?.block ?? otherwise;
      const { pattern, opening } = each ? bindPayload(method, data, each, depth + 2) : { pattern: '_', opening: '' };
      if (block.length === 0 && opening === '') {
        method.text += `${inner}${pattern} => ${arms.idle === null ? '{}' : `${arms.idle},`}\n`;
        continue;
      }
      method.text += `${inner}${pattern} => {\n${opening}`;
      arms.write(method, block, depth + 2);
      method.text += `${inner}}\n`;
    }
    method.text += `${pad}}\n`;
  }
}

/**
 * The pattern of one case, and the statements that copy its payload out. The subject is matched in place, so the
 * payload is copied before the case's own code can change it.
 */
function bindPayload(
  method: Method,
  data: DataType,
  { match, bindings = [] }: Case,
  depth: number,
): { pattern: string; opening: string } {
  const { dataTypes } = method.owner;
  const fields = data.variants[Number(match)]?.fields ?? [];
  let opening = '';
  const names = bindings.map((local, at) => {
    if (local.reads === 0) return null;
    const declared = (!BUILT_IN_ENUMS.includes(data) && fields[at]?.type) || null;
    const isCopied = isCopyField(declared ?? local.type, dataTypes);
    if (isCopied && !(declared && differsFromWire(declared)) && isBinding(method, local)) return bind(method, local);
    const name = localName(method.scope, local);
    const value = declared ? fieldOnWire(name, declared, dataTypes) : isCopied ? name : `${name}.clone()`;
    opening += `${indent(depth)}${assignmentTarget(method, local)} = ${value};\n`;
    return isCopied ? name : `ref ${name}`;
  });
  return { pattern: variantPattern(data, Number(match), names), opening };
}
