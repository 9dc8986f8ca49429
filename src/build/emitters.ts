import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Program } from '../ir/program.ts';
import type { TargetName } from './config-types.ts';
import { BYTECODE_FILE } from './targets/bytecode.ts';

export interface Emitted {
  /** By path within the folder that the target gave the class. */
  readonly files: Readonly<Record<string, string>>;
  readonly summary?: unknown;
  /** What only this target cannot translate. After an error its files are not written. */
  readonly diagnostics?: readonly Diagnostic[];
}

export type Emitter = (program: Program) => Emitted;

/** The half of each target that runs for each class, perhaps in a worker. The other half is in `targets/`. */
export const EMITTERS: Readonly<Record<TargetName, () => Promise<Emitter>>> = {
  async bytecode(): Promise<Emitter> {
    const { emitBytecode } = await import('../emit/bytecode/emit.ts');
    return (program) => ({ files: { [BYTECODE_FILE]: emitBytecode(program) } });
  },
  async rust(): Promise<Emitter> {
    return (await import('../emit/rust/index.ts')).emitRustClass;
  },
  async engine(): Promise<Emitter> {
    const { emitEngineModule } = await import('../emit/engine/module.ts');
    return (program): Emitted => {
      const { text, diagnostics } = emitEngineModule(program);
      return text === null
        ? { files: {}, diagnostics }
        : { files: { language: 'blueprint', 'module.json': text }, diagnostics };
    };
  },
};
