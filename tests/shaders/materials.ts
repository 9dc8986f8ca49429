import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { compileSource } from '../../src/compiler/compile-source.ts';
import { temporaryFolder } from '../support/project.ts';

export class From {
  readonly node: string;
  readonly pin: string;

  constructor(node: string, pin: string) {
    this.node = node;
    this.pin = pin;
  }
}

export const from = (node: string, pin = 'result') => new From(node, pin);

/** By id: the node's type, and a wire or a literal for each input. */
export type Nodes = Record<string, [type: string, inputs?: Record<string, unknown>]>;

function tagged(value: unknown) {
  if (Array.isArray(value)) return { [['Vector2', 'Vector3', 'Color'][value.length - 2]!]: value };
  return { [typeof value === 'number' ? 'Number' : typeof value === 'string' ? 'String' : 'Boolean']: value };
}

/** A graph as the shader editor saves it. */
export function graphOf(nodes: Nodes) {
  const entries = Object.entries(nodes).map(([id, [type, inputs = {}]]) => ({
    id,
    type,
    inputs: Object.entries(inputs),
  }));
  const pin = (id: string) => ({
    id,
    pin: { id, name: id, pin_type: 'Input', data_type: { Typed: { type_string: 'f32' } } },
  });
  const saved = entries.map(({ id, type, inputs }) => {
    const literals = inputs.filter(([, value]) => !(value instanceof From));
    const properties = Object.fromEntries(literals.map(([name, value]) => [name, tagged(value)]));
    const pins = { inputs: inputs.map(([name]) => pin(name)), outputs: [] as object[] };
    return [id, { id, node_type: type, position: { x: 0, y: 0 }, ...pins, properties }] as const;
  });
  const connections = entries.flatMap(({ id, inputs }) =>
    inputs.flatMap(([target_pin, value]) =>
      value instanceof From ? { source_node: value.node, source_pin: value.pin, target_node: id, target_pin } : [],
    ),
  );
  return { nodes: Object.fromEntries(saved), connections, comments: [] };
}

export const materialOf = (nodes: Nodes) => ({ format_version: 1, main_graph: graphOf(nodes) });

export function compileText(text: string) {
  const { files, diagnostics } = compileSource(text, { name: 'Test', target: 'wgsl' });
  const faults = diagnostics.map(({ code, node, pin }) => [code, node, pin].filter(Boolean).join(' '));
  const [fragment, vertex] = [files['.build/fragment.wgsl']!, files['.build/vertex.wgsl']!];
  return { files, fragment, vertex, diagnostics, faults };
}

export const compile = (nodes: Nodes) => compileText(JSON.stringify(materialOf(nodes), null, 1));

/** The `let` and `return` lines of the entry point. */
export function statementsOf(shader: string) {
  const lines = shader.slice(shader.lastIndexOf('\nfn ')).split('\n');
  return lines.map((line) => line.trim()).filter((line) => /^(let|return) /.test(line));
}

const VALIDATOR = fileURLToPath(new URL('validator', import.meta.url));
/** Kept between runs, so that naga is compiled once. */
const TARGET = fileURLToPath(new URL('../../target/wgsl-validator', import.meta.url));

/** naga's reports on those that are not valid. */
export async function validate(shaders: readonly string[]) {
  // A copy, so that cargo leaves no lock file in the repository.
  const folder = temporaryFolder();
  for (const file of ['Cargo.toml', 'main.rs']) copyFileSync(join(VALIDATOR, file), join(folder, file));
  const files = shaders.map((_, index) => `${index}.wgsl`);
  for (const [index, file] of files.entries()) writeFileSync(join(folder, file), shaders[index]!);
  await execa('cargo', ['build', '--target-dir', TARGET], { cwd: folder });
  const result = await execa(join(TARGET, 'debug/wgsl-validator'), files, { cwd: folder, reject: false });
  return result.exitCode === 0 ? '' : result.stdout || result.message!;
}
