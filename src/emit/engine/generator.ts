import type { CodeGenerator, GeneratedCode } from '../code-generator.ts';
import { emitEngineModule } from './module.ts';

export const engineGenerator: CodeGenerator = {
  generate(program, document, options): GeneratedCode {
    const { text, diagnostics } = emitEngineModule(program, document, options?.engine);
    return { files: text === null ? {} : { language: 'blueprint', 'module.json': text }, diagnostics };
  },
};
