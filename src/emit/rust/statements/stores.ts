import type { Assign, Expression, Store, Variable } from '../../../ir/program.ts';
import { fieldName } from '../data.ts';
import { ownedArgument, planOf } from '../expressions/calls.ts';
import { value } from '../expressions/operands.ts';
import { OPERATORS } from '../expressions/operators.ts';
import { assignmentTarget, isBinding } from '../locals.ts';
import type { Method } from '../method.ts';
import { rustType } from '../types.ts';

export function assign(method: Method, { local, value: source }: Assign): string {
  const text = value(method, source);
  const target = assignmentTarget(method, local);
  // Only a literal can leave its type open.
  const needsType = source.kind === 'literal' && (local.reads === 0 || isBinding(method, local));
  return needsType
    ? `${target}: ${rustType(local.type, method.owner.dataTypes)} = ${text};\n`
    : `${target} = ${text};\n`;
}

function isReadOf(variable: Variable, expression: Expression | undefined): boolean {
  return expression?.kind === 'variable' && expression.variable === variable;
}

export function store(method: Method, { variable, value: source }: Store, pad: string): string {
  const place = method.owner.variablePlace(variable);
  if (isReadOf(variable, source)) return '';
  const [first, second] = source.kind === 'operation' || source.kind === 'apply' ? source.args : [];
  if (second !== undefined && isReadOf(variable, first)) {
    if (source.kind === 'operation' && variable.type.kind === 'float') {
      return `${pad}${place}${OPERATORS[source.operator].infix.trimEnd()}= ${value(method, second)};\n`;
    }
    if (source.kind === 'apply' && source.node.derived?.operation === 'set') {
      const { data, field } = source.node.derived;
      const [, parameter] = planOf(source.node).parameters;
      const changed = parameter && ownedArgument(method, source, parameter, second);
      const text = `${place}.${fieldName(data, field)} = ${changed}`;
      return `${pad}${method.owner.marks?.wrap(text, source.origin, null) ?? text};\n`;
    }
    // Moving the list out and back would be right too, but rustc could then not keep it in registers.
    if (source.kind === 'apply' && source.node.name === 'array_push') {
      const push = `${place}.push(${value(method, second)})`;
      return `${pad}${method.owner.marks?.wrap(push, source.origin, null) ?? push};\n`;
    }
  }
  return `${pad}${place} = ${value(method, source)};\n`;
}
