import type { CodeGenerator } from '../code-generator.ts';
import { emitRustClass } from './class.ts';

export const rustGenerator: CodeGenerator = { generate: emitRustClass };
