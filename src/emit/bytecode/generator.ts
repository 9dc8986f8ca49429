import type { CodeGenerator } from '../code-generator.ts';
import { emitBytecode } from './emit.ts';

export const bytecodeGenerator: CodeGenerator = {
  generate: (program) => ({ files: { 'bytecode.json': emitBytecode(program) } }),
};
