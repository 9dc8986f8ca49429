import type { Expression } from './program.ts';

/** The values whose texts an expression joins, in order, if it is a `string_concat`. They need not be strings. */
export function joinedParts(expression: Expression): Expression[] | undefined {
  if (expression.kind !== 'apply' || expression.node.name !== 'string_concat') return undefined;
  return expression.args.flatMap((arg) => joinedParts(arg) ?? (arg.kind === 'convert' ? arg.args : arg));
}
