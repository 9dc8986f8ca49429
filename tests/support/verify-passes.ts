import { verifyProgram } from '../../src/ir/verify.ts';
import type { PipelineHooks } from '../../src/passes/pipeline.ts';

/** Hooks for `compileProgram` that verify the IR after every pass, and name the pass that broke it. */
export const VERIFY_PASSES: PipelineHooks = {
  afterPass(name, program, stage) {
    try {
      verifyProgram(program, stage);
    } catch (cause) {
      throw new Error(`After the pass ${name}: ${(cause as Error).message}`, { cause });
    }
  },
};
