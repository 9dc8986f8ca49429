import {
  badParameter,
  conflictingParameter,
  unnamedTexture,
  unspellableNumber,
  wrongShaderStage,
} from '../../diagnostics/catalogue/shaders.ts';
import { TEXTURE, type Type, vectorLength } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import type { MaterialInputs, MaterialParameter, Shader, ShaderCall, ShaderOperand } from '../../ir/material.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { ShaderNodeProvider } from '../../nodes/library/shader-library.ts';
import { PARAMETER_KINDS, type ParameterKind } from '../../nodes/library/shader-parameters.ts';
import { ALWAYS_NEEDED, type StageInterface } from '../../nodes/library/shader-stages.ts';
import type { Findings } from '../findings.ts';
import type { FlatNode } from '../flat-graph.ts';

type Input = FlatNode['inputs'][number];

/** Turns a material's nodes into calls, and gathers the textures and parameters that those read. */
export class ShaderLowering {
  private readonly textures = new Set<string>();
  private readonly parameters = new Map<string, { readonly parameter: MaterialParameter; readonly node: FlatNode }>();
  private readonly nodes: ShaderNodeProvider;
  private readonly findings: Findings;

  constructor(nodes: ShaderNodeProvider, findings: Findings) {
    this.nodes = nodes;
    this.findings = findings;
  }

  /** What all the calls that have been made so far read. */
  get inputs(): MaterialInputs {
    const parameters = [...this.parameters.values()].map(({ parameter }) => parameter);
    return {
      textures: [...this.textures].sort(compareBytes),
      parameters: parameters.sort((a, b) => compareBytes(a.name, b.name)),
    };
  }

  /** Makes one stage of the nodes that feed its output. `order` has every needed node after those that it reads. */
  lowerStage(stage: StageInterface, output: FlatNode, order: readonly FlatNode[]): Shader {
    const feeding = new Set([output]);
    for (const node of feeding) for (const source of sourcesOf(node)) feeding.add(source);
    const calls = this.lowerCalls([...order.filter((node) => node !== output && feeding.has(node)), output], stage);
    const needs = new Set([...ALWAYS_NEEDED, ...calls.flatMap(({ code }) => code.needs)]);
    return { stage, calls, needs, declarations: this.nodes.declarations(needs) };
  }

  /** Makes a call of every node that gives a value, whether or not it feeds an output, and in whichever stage it works. */
  lowerEveryValue(nodes: readonly FlatNode[]): ShaderCall[] {
    const ordered = new Set<FlatNode>();
    const opened = new Set<FlatNode>();
    const pending = nodes.filter(({ signature }) => signature.outputs.length > 0).reverse();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (opened.has(node)) {
        ordered.add(node);
      } else {
        opened.add(node);
        pending.push(node, ...sourcesOf(node).filter((source) => !ordered.has(source)));
      }
    }
    return this.lowerCalls([...ordered], undefined);
  }

  private lowerCalls(order: readonly FlatNode[], stage: StageInterface | undefined): ShaderCall[] {
    const calls = new Map<FlatNode, ShaderCall>();
    for (const node of order) {
      const { role, name, inputs } = node.signature;
      if (role !== 'call') continue;
      const code = this.nodes.code(name);
      if (stage && code.stage !== null && code.stage !== stage.stage) {
        this.findings.at(node, undefined, wrongShaderStage, name, code.stage, stage.stage);
        continue;
      }
      const operandOf = (pin: Field, index: number): ShaderOperand =>
        this.givenOperand(node, pin, node.inputs[index], calls) ??
        defaultOperand(pin.type, code.defaults[index] ?? null);
      const operands = code.parameter ? [this.parameterOperand(node, code.parameter)] : inputs.map(operandOf);
      for (const operand of operands) if (operand.kind === 'texture') this.textures.add(operand.name);
      calls.set(node, { id: node.id, origin: node, code, operands });
    }
    return [...calls.values()];
  }

  /** What a pin's wire or literal gives. It is undefined if the pin has neither, or if what it has was reported. */
  private givenOperand(
    node: FlatNode,
    { name: pin, type }: Field,
    input: Input,
    calls: ReadonlyMap<FlatNode, ShaderCall>,
  ): ShaderOperand | undefined {
    if (input?.kind === 'wire') {
      const call = input.broken ? undefined : calls.get(input.source);
      const part = (input.output > 0 && input.source.signature.outputs[input.output]?.name) || null;
      return call && { kind: 'result', call, part };
    }
    const value = input?.kind === 'literal' ? input.value : null;
    if (type === TEXTURE && !value) this.findings.at(node, pin, unnamedTexture, pin);
    if (value === null) return undefined;
    if (type === TEXTURE) return { kind: 'texture', name: String(value) };
    if (type.kind === 'int' || type.kind === 'bool') return { kind: 'source', text: String(value) };
    const values = this.floatsOn(node, pin, input);
    return values && { kind: 'floats', values };
  }

  private floatsOn(node: FlatNode, pin: string, input: Input): number[] | undefined {
    if (input?.kind !== 'literal') return undefined;
    const values = (Array.isArray(input.value) ? input.value : [input.value]).map(Number);
    const unspellable = values.find((number) => !Number.isFinite(Math.fround(number)));
    if (unspellable === undefined) return values;
    this.findings.at(node, pin, unspellableNumber, pin, unspellable);
    return undefined;
  }

  /** A parameter that was reported stands for its default, so that the rest of the material can still be previewed. */
  private parameterOperand(node: FlatNode, kind: ParameterKind): ShaderOperand {
    const inputs = new Map(node.signature.inputs.map(({ name }, index) => [name, node.inputs[index]]));
    for (const [pin, input] of inputs)
      if (input?.kind === 'wire') this.findings.at(node, pin, badParameter, 'wired', pin);
    const { unset, range } = PARAMETER_KINDS[kind];
    const floats = (pin: string): number[] | undefined => this.floatsOn(node, pin, inputs.get(pin));
    const [value, [min = range[0]] = [], [max = range[1]] = []] = [
      floats('value') ?? unset,
      floats('min'),
      floats('max'),
    ];
    const named = inputs.get('name');
    const name = named?.kind === 'literal' ? String(named.value).trim() : '';
    if (name === '') {
      if (named?.kind !== 'wire') this.findings.at(node, 'name', badParameter, 'unnamed', 'name');
      return { kind: 'floats', values: value };
    }
    const first = this.parameters.getOrInsert(name, { parameter: { name, kind, value, min, max }, node });
    const isSame = first.parameter.value.every(
      (part, at) => Math.fround(part) === Math.fround(value[at] ?? Number.NaN),
    );
    if (first.parameter.kind === kind && isSame) return { kind: 'parameter', name };
    this.findings.at(
      node,
      'name',
      conflictingParameter,
      name,
      first.node.id,
      first.parameter.kind === kind ? 'default' : 'type',
    );
    return { kind: 'floats', values: value };
  }
}

function sourcesOf({ inputs }: FlatNode): FlatNode[] {
  return inputs.flatMap((input) => (input?.kind === 'wire' && !input.broken ? input.source : []));
}

function defaultOperand(type: Type, declared: string | null): ShaderOperand {
  if (declared !== null) return { kind: 'source', text: declared };
  if (type === TEXTURE) return { kind: 'texture', name: '' };
  if (type.kind === 'int') return { kind: 'source', text: '0' };
  if (type.kind === 'bool') return { kind: 'source', text: 'false' };
  return { kind: 'floats', values: [0, 0, 0, 1].slice(0, vectorLength(type) ?? 1) };
}
