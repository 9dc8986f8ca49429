import { emitEngineModule } from '../../emit/engine/module.ts';
import type { Program } from '../../ir/program.ts';
import type { Emitted } from '../emitters.ts';

export function emitForEngine(program: Program): Emitted {
  const { text, diagnostics } = emitEngineModule(program);
  return { files: text === null ? {} : { language: 'blueprint', 'module.json': text }, diagnostics };
}
