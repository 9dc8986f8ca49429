import { type Bindings, bindingsOf, declareParameters, declareTexture } from '../../emit/wgsl/bindings.ts';
import { emitWgsl } from '../../emit/wgsl/emit.ts';
import { spellCalls } from '../../emit/wgsl/statements.ts';
import { type Type, vectorLength } from '../../graph/types.ts';
import type { ShaderCall } from '../../ir/material.ts';
import type { ShaderNodeProvider } from '../../nodes/library/shader-library.ts';
import { ALWAYS_NEEDED, inputVariable, STAGES } from '../../nodes/library/shader-stages.ts';
import type { MaterialCompilation } from '../../passes/material/pipeline.ts';
import type { PreviewView, Probe } from './probes.ts';
import { siteOf } from './wiring.ts';

/** A probe fills in the inputs of both stages, so that it can show any node's value on the same mesh. */
const PROBE_NEEDS = [...ALWAYS_NEEDED, ...STAGES.flatMap(({ inputs }) => inputs.map(inputVariable))];

/** The shaders that a build writes for a material, and the pieces from which the page makes one for any of its nodes. */
export function previewOf({ partial, everyValue }: MaterialCompilation, nodes: ShaderNodeProvider): PreviewView {
  const stages = Object.fromEntries(emitWgsl(partial).map(({ stage, text }) => [stage, text]));
  const { calls, ...inputs } = everyValue();
  const bindings = bindingsOf(inputs);
  const declarations = new Map<string, number>();
  const needsByFunction = new Map<string, number[]>();
  const placesOf = (names: readonly string[]): number[] =>
    nodes.declarations(new Set(names)).map((text) => declarations.getOrInsert(text, declarations.size));
  const places = new Map<ShaderCall, number>(calls.map((call, place) => [call, place]));

  const probes = spellCalls(calls, bindings).map(({ call, result, expression }): Probe => {
    const node = nodes.node(call.origin.nodeType);
    const outputs = node ? [{ name: 'result', type: node.returns }, ...node.outputs] : [];
    return {
      site: siteOf(call.origin),
      gameFunction: node?.provider === 'game' ? call.code.function : undefined,
      statement: `let ${result} = ${expression};`,
      reads: call.operands.flatMap((operand) => (operand.kind === 'result' ? (places.get(operand.call) ?? []) : [])),
      needs: needsByFunction.getOrInsertComputed(call.code.function, () =>
        placesOf([...PROBE_NEEDS, ...call.code.needs]),
      ),
      colours: outputs.flatMap(({ name, type }) => {
        const colour = colourOf(name === 'result' ? result : `${result}.${name}`, type);
        return colour === undefined ? [] : { pin: name, colour };
      }),
    };
  });
  return {
    stages,
    bindings: bindingsOf(partial),
    probing: { probes, declarations: [...declarations.keys()], bindings, preamble: preambleOf(bindings) },
  };
}

function preambleOf({ textures, block }: Bindings): string {
  return [...textures.map(declareTexture), ...(block ? [declareParameters(block)] : [])].join('\n');
}

/** A value as red, green and blue. A number is a shade of grey. A struct is undefined, since only its members can be shown. */
function colourOf(value: string, type: Type): string | undefined {
  const length = vectorLength(type);
  if (length !== undefined) return length === 2 ? `vec3(${value}, 0.0)` : `${value}.xyz`;
  return type.kind === 'float' || type.kind === 'int' || type.kind === 'bool' ? `vec3(f32(${value}))` : undefined;
}
