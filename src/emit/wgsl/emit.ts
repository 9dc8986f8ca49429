import type { Material, Shader } from '../../ir/material.ts';
import type { Origin } from '../../ir/program.ts';
import { inputVariable, SHADER_MARK, type Stage, shaderFile } from '../../nodes/library/shader-stages.ts';
import { bindingsOf, declareParameters, declareTexture } from './bindings.ts';
import { quoted } from './literals.ts';
import { spellCalls } from './statements.ts';

export interface WgslModule {
  readonly stage: Stage;
  readonly file: string;
  readonly text: string;
  /** The node behind each line, the first line at 0. */
  readonly origins: readonly (Origin | null)[];
}

/** Writes a module for each stage. */
export function emitWgsl(material: Material): WgslModule[] {
  return material.shaders.map((shader) => emitShader(material, shader));
}

/** The text of each module, by its file's name. */
export function wgslFiles(material: Material): Record<string, string> {
  return Object.fromEntries(emitWgsl(material).map(({ file, text }) => [file, text]));
}

function emitShader(material: Material, shader: Shader): WgslModule {
  const { calls, declarations, stage } = shader;
  const bindings = bindingsOf(material);
  const body = spellCalls(calls, bindings).map(({ call, result, expression }) =>
    call === calls.at(-1) ? `    return ${expression};` : `    let ${result} = ${expression};`,
  );

  const operands = calls.flatMap((call) => call.operands);
  const sampled = new Set(operands.flatMap((operand) => (operand.kind === 'texture' ? operand.name : [])));
  const textures = bindings.textures.filter(({ name }) => sampled.has(name)).map(declareTexture);
  const block =
    bindings.block && operands.some(({ kind }) => kind === 'parameter') ? [declareParameters(bindings.block)] : [];
  const title = `${SHADER_MARK} from the material ${quoted(material.name)}. Do not edit.`;
  const head = [title, ...declarations, ...textures, ...block, entryPointHead(shader)].join('\n\n');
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
