import { type BuiltInTarget, isBuiltInTarget, type TargetName } from '../config/types.ts';
import type { CodeGenerator } from '../emit/code-generator.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';

const GENERATORS: Readonly<Record<BuiltInTarget, () => Promise<CodeGenerator>>> = {
  bytecode: async () => (await import('../emit/bytecode/generator.ts')).bytecodeGenerator,
  rust: async () => (await import('../emit/rust/generator.ts')).rustGenerator,
  engine: async () => (await import('../emit/engine/generator.ts')).engineGenerator,
};

/** The half of a target that runs for each class, perhaps in a worker. The other half is in `targets/`. */
export async function loadGenerator(name: TargetName, plugins: PluginSet | undefined): Promise<CodeGenerator> {
  return isBuiltInTarget(name) ? GENERATORS[name]() : plugins!.generator(name);
}
