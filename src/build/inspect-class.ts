import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { listBytecode } from '../emit/bytecode/listing.ts';
import { emitRustClass } from '../emit/rust/index.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import { printProgram } from '../ir/print.ts';
import type { Program } from '../ir/program.ts';
import { compileProgram, IR_PASS_NAMES } from '../passes/pipeline.ts';
import { type Config, compileOptionsOf } from './config.ts';
import { UsageError } from './errors.ts';
import { openProject } from './project.ts';

export interface InspectOptions {
  readonly emit: keyof typeof PRINTERS;
  /** The pass after which to print the IR. */
  readonly after: string | undefined;
  readonly optimize: boolean;
}

const PRINTERS = {
  ir: printProgram,
  bytecode: listBytecode,
  rust: (program: Program): string =>
    Object.entries(emitRustClass(program).files)
      .map(([file, text]) => `// ---- ${file}\n${text}`)
      .join('\n'),
};

/** Compiles one class afresh, and writes nothing. With errors, the text shows whatever could still be compiled. */
export async function inspectClass(
  config: Config,
  name: string,
  { emit, after, optimize }: InspectOptions,
): Promise<{ text: string; diagnostics: Diagnostic[] }> {
  if (after !== undefined && !IR_PASS_NAMES.includes(after)) {
    throw new UsageError(`There is no pass \`${after}\`. The passes are ${IR_PASS_NAMES.join(', ')}.`);
  }
  const project = await openProject(config);
  const { document, diagnostics: readingFaults } = project.loadClass(name);
  const found = [...readingFaults];
  let text = '';
  if (document) {
    const afterPass = (pass: string, program: Program): void => {
      if (pass === after) text = printProgram(program);
    };
    const options = compileOptionsOf(config, { optimize });
    const { partial, diagnostics, graphs } = compileProgram(document, project.environment, options, { afterPass });
    if (partial && after === undefined) text = PRINTERS[emit](partial);
    found.push(...locateDiagnostics(diagnostics, graphs));
  }
  return { text, diagnostics: arrangeDiagnostics(found, { levels: config.diagnostics }) };
}
