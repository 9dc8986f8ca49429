import type { Material, Shader, ShaderCall, ShaderOperand } from '../../ir/material.ts';
import type { Origin } from '../../ir/program.ts';
import {
  inputVariable,
  SHADER_MARK,
  type Stage,
  shaderFile,
  TEXTURE_PREFIX,
  VALUE_PREFIX,
} from '../../nodes/library/shader-stages.ts';
import { floatLiteral, quoted } from './literals.ts';

/** In group 0, after the uniforms and the sampler. */
export const FIRST_TEXTURE_BINDING = 2;

export interface WgslModule {
  readonly stage: Stage;
  readonly file: string;
  readonly text: string;
  /** The node behind each line, the first line at 0. */
  readonly origins: readonly (Origin | null)[];
}

/**
 * Writes a module for each stage. A node is a call of its function and is never pasted in: a call is not a constant
 * expression, so no literal, such as a zero divisor, can make the module invalid.
 */
export function emitWgsl(material: Material): WgslModule[] {
  return material.shaders.map((shader) => emitShader(material, shader));
}

/** The text of each module, by its file's name. */
export function wgslFiles(material: Material): Record<string, string> {
  return Object.fromEntries(emitWgsl(material).map(({ file, text }) => [file, text]));
}

function emitShader(material: Material, shader: Shader): WgslModule {
  const { calls, declarations, stage } = shader;
  const names = nameResults(calls.slice(0, -1));
  const slots = new Map(material.textures.map((name, slot) => [name, slot]));
  const sampled = new Set<string>();
  const spell = (operand: ShaderOperand): string => {
    switch (operand.kind) {
      case 'result':
        return names.get(operand.call) + (operand.part === null ? '' : `.${operand.part}`);
      case 'texture':
        sampled.add(operand.name);
        return TEXTURE_PREFIX + slots.get(operand.name);
      case 'floats': {
        const numbers = operand.values.map(floatLiteral).join(', ');
        return operand.values.length === 1 ? numbers : `vec${operand.values.length}<f32>(${numbers})`;
      }
      case 'source':
        return operand.text;
    }
  };
  const body = calls.map((call) => {
    const value = `${call.code.function}(${call.operands.map(spell).join(', ')})`;
    return names.has(call) ? `    let ${names.get(call)} = ${value};` : `    return ${value};`;
  });

  const textures = material.textures.flatMap((name, slot) => {
    const binding = `@group(0) @binding(${FIRST_TEXTURE_BINDING + slot})`;
    return sampled.has(name) ? `// ${quoted(name)}\n${binding} var ${TEXTURE_PREFIX}${slot}: texture_2d<f32>;` : [];
  });
  const title = `${SHADER_MARK} from the material ${quoted(material.name)}. Do not edit.`;
  const head = [title, ...declarations, ...textures, entryPointHead(shader)].join('\n\n');
  return {
    stage: stage.stage,
    file: shaderFile(stage.stage),
    text: `${head}\n${body.join('\n')}\n}\n`,
    origins: [...head.split('\n').map(() => null), ...calls.map(({ origin }) => origin), null],
  };
}

function entryPointHead({ stage: { stage, entry, inputs, returns }, needs }: Shader): string {
  const read = inputs.filter((input) => needs.has(inputVariable(input)));
  const parameters = inputs.filter((input) => !input.optional || read.includes(input));
  return [
    `@${stage}`,
    `fn ${entry}(`,
    ...parameters.map(({ attribute, name, type }) => `    ${attribute} ${name}: ${type},`),
    `) -> ${returns} {`,
    ...read.map((input) => `    ${inputVariable(input)} = ${input.name};`),
  ].join('\n');
}

/** Ids that differ only in their punctuation are numbered. No other name ends in a digit. */
function nameResults(calls: readonly ShaderCall[]): Map<ShaderCall, string> {
  const counts = new Map<string, number>();
  const names = new Map<ShaderCall, string>();
  for (const call of calls) {
    const name = `${VALUE_PREFIX}${call.id.replace(/[^A-Za-z0-9]/gu, '_')}_result`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    names.set(call, count === 1 ? name : `${name}_${count}`);
  }
  return names;
}
