import type { CodeGenerator, GeneratedCode } from '../code-generator.ts';
import { emitEngineModule } from './module.ts';

export const engineGenerator: CodeGenerator = {
  generate(program): GeneratedCode {
    const { text, diagnostics } = emitEngineModule(program);
    return { files: text === null ? {} : { language: 'blueprint', 'module.json': text }, diagnostics };
  },
};
