import type { ShaderCall, ShaderOperand } from '../../ir/material.ts';
import { PARAMETERS_VARIABLE, VALUE_PREFIX } from '../../nodes/library/shader-stages.ts';
import { type Bindings, textureVariable } from './bindings.ts';
import { floatLiteral } from './literals.ts';

export interface Statement {
  readonly call: ShaderCall;
  /** The name to keep its value under. */
  readonly result: string;
  readonly expression: string;
}

/**
 * Spells each call. A node is a call of its function and is never pasted in: a call is not a constant expression, so no
 * literal, such as a zero divisor, can make the module invalid.
 */
export function spellCalls(calls: readonly ShaderCall[], { textures, block }: Bindings): Statement[] {
  const bindings = new Map(textures.map(({ name, binding }) => [name, textureVariable(binding)]));
  const members = new Map(block?.members.map(({ name, member }) => [name, member]));
  const results = new Map<ShaderCall, string>();
  const spell = (operand: ShaderOperand): string | undefined => {
    switch (operand.kind) {
      case 'result':
        return results.get(operand.call) + (operand.part === null ? '' : `.${operand.part}`);
      case 'texture':
        return bindings.get(operand.name);
      case 'parameter':
        return `${PARAMETERS_VARIABLE}.${members.get(operand.name)}`;
      case 'floats': {
        const numbers = operand.values.map(floatLiteral).join(', ');
        return operand.values.length === 1 ? numbers : `vec${operand.values.length}<f32>(${numbers})`;
      }
      case 'source':
        return operand.text;
    }
  };
  // Ids that differ only in their punctuation are numbered. No other name ends in a digit.
  const counts = new Map<string, number>();
  return calls.map((call) => {
    const name = `${VALUE_PREFIX}${call.id.replace(/[^A-Za-z0-9]/gu, '_')}_result`;
    const count = (counts.get(name) ?? 0) + 1;
    const result = count === 1 ? name : `${name}_${count}`;
    counts.set(name, count);
    results.set(call, result);
    return { call, result, expression: `${call.code.function}(${call.operands.map(spell).join(', ')})` };
  });
}
