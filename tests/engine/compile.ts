import { expect } from 'vitest';
import { standaloneEnvironment } from '../../src/compiler/compile-source.ts';
import { emitEngineModule } from '../../src/emit/engine/module.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import type { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { NodeMetadataProvider } from '../../src/nodes/library/metadata.ts';
import { DEFAULT_COMPILE_OPTIONS } from '../../src/passes/environment.ts';
import { compileProgram } from '../../src/passes/pipeline.ts';
import { World } from '../reference/world.ts';
import { VERIFY_PASSES } from '../support/verify-passes.ts';
import { type Game, loadModules } from './checker/link.ts';
import { Machine, type NativeBody } from './machine.ts';

export const CAPABILITIES = ['fs', 'process', 'net', 'env'];

interface Options {
  optimize?: boolean;
  nodes?: NodeMetadataProvider;
}

/** Emits a class that the passes must accept. */
export function emit(name: string, text: string, { optimize = true, nodes }: Options = {}) {
  const { document } = readDocument(text, { name, file: 'graph_save.json' });
  const options = { ...DEFAULT_COMPILE_OPTIONS, optimize, capabilities: CAPABILITIES };
  const { program, diagnostics } = compileProgram(document!, standaloneEnvironment(nodes), options, VERIFY_PASSES);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return emitEngineModule(program!);
}

/** Emits a class, and puts the module through the checker. */
export function load(name: string, text: string, options: Options & { game?: Game } = {}) {
  const emitted = emit(name, text, options);
  expect(emitted.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return loadModules({ [name]: emitted.text! }, options.game)[name];
}

/** Also runs one instance's first frame. */
export function play(g: GraphBuilder, options: Options & { game?: Game; bodies?: Record<string, NativeBody> } = {}) {
  const module = load(g.name, g.save(0), options);
  const machine = new Machine(module, options.bodies);
  const world = new World();
  const instance = world.spawn(g.name, machine);
  world.frame(0.125);
  const imports = module.imports.map(({ name }) => name);
  return { module, machine, world, instance, imports, get: (name: string) => instance.variables.get(name)!.value };
}
