import { unnamedTexture, unspellableNumber, wrongShaderStage } from '../../diagnostics/catalogue/shaders.ts';
import { TEXTURE, type Type, vectorLength } from '../../graph/types.ts';
import type { Shader, ShaderCall, ShaderOperand } from '../../ir/material.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { ShaderNodeProvider } from '../../nodes/library/shader-library.ts';
import type { StageInterface } from '../../nodes/library/shader-stages.ts';
import type { Findings } from '../findings.ts';
import type { FlatNode } from '../flat-graph.ts';

/** Every shader declares these, whether or not it reads them. */
const ALWAYS_NEEDED = ['Uniforms', 'uniforms'];

/** Makes one stage of the nodes that feed its output. `order` has every needed node after those that it reads. */
export function lowerShader(
  stage: StageInterface,
  output: FlatNode,
  order: readonly FlatNode[],
  nodes: ShaderNodeProvider,
  findings: Findings,
): Shader {
  const feeding = new Set([output]);
  for (const { inputs } of feeding) {
    for (const input of inputs) if (input?.kind === 'wire' && !input.broken) feeding.add(input.source);
  }
  const calls = new Map<FlatNode, ShaderCall>();
  const needs = new Set(ALWAYS_NEEDED);
  for (const node of [...order.filter((node) => node !== output && feeding.has(node)), output]) {
    const { role, name, inputs } = node.signature;
    if (role !== 'call') continue;
    const code = nodes.code(name);
    if (code.stage !== null && code.stage !== stage.stage) {
      findings.at(node, undefined, wrongShaderStage, name, code.stage, stage.stage);
      continue;
    }
    const operands = inputs.map(
      (pin, index) =>
        givenOperand(node, pin, node.inputs[index], calls, findings) ??
        defaultOperand(pin.type, code.defaults[index] ?? null),
    );
    for (const needed of code.needs) needs.add(needed);
    calls.set(node, { id: node.id, origin: node, code, operands });
  }
  return { stage, calls: [...calls.values()], needs, declarations: nodes.declarations(needs) };
}

/** What a pin's wire or literal gives. It is undefined if the pin has neither, or if what it has was reported. */
function givenOperand(
  node: FlatNode,
  { name: pin, type }: Field,
  input: FlatNode['inputs'][number],
  calls: ReadonlyMap<FlatNode, ShaderCall>,
  findings: Findings,
): ShaderOperand | undefined {
  if (input?.kind === 'wire') {
    const call = input.broken ? undefined : calls.get(input.source);
    const part = (input.output > 0 && input.source.signature.outputs[input.output]?.name) || null;
    return call && { kind: 'result', call, part };
  }
  const value = input?.kind === 'literal' ? input.value : null;
  if (type === TEXTURE && !value) findings.at(node, pin, unnamedTexture, pin);
  if (value === null) return undefined;
  if (type === TEXTURE) return { kind: 'texture', name: String(value) };
  if (type.kind === 'int' || type.kind === 'bool') return { kind: 'source', text: String(value) };
  const values = (Array.isArray(value) ? value : [value]).map(Number);
  const unspellable = values.find((number) => !Number.isFinite(Math.fround(number)));
  if (unspellable === undefined) return { kind: 'floats', values };
  findings.at(node, pin, unspellableNumber, pin, unspellable);
  return undefined;
}

function defaultOperand(type: Type, declared: string | null): ShaderOperand {
  if (declared !== null) return { kind: 'source', text: declared };
  if (type === TEXTURE) return { kind: 'texture', name: '' };
  if (type.kind === 'int') return { kind: 'source', text: '0' };
  if (type.kind === 'bool') return { kind: 'source', text: 'false' };
  return { kind: 'floats', values: [0, 0, 0, 1].slice(0, vectorLength(type) ?? 1) };
}
