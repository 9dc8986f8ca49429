import { type Config, compileOptionsOf } from '../config/config.ts';
import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { listBytecode } from '../emit/bytecode/listing.ts';
import { emitRustClass } from '../emit/rust/index.ts';
import { wgslFiles } from '../emit/wgsl/emit.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import { printProgram } from '../ir/print.ts';
import type { Program } from '../ir/program.ts';
import { compileMaterial } from '../passes/material/pipeline.ts';
import { compileProgram, IR_PASS_NAMES } from '../passes/pipeline.ts';
import { UsageError } from '../platform/errors.ts';
import { materialKind } from '../project/kinds/material.ts';
import { openProject } from '../project/project.ts';

export interface InspectOptions {
  readonly emit: keyof typeof PRINTERS | 'wgsl' | undefined;
  /** The pass after which to print the IR. */
  readonly after: string | undefined;
  readonly optimize: boolean;
}

const PRINTERS = {
  ir: printProgram,
  bytecode: listBytecode,
  rust: (program: Program): string => joinFiles(emitRustClass(program).files),
};

function joinFiles(files: Readonly<Record<string, string>>): string {
  return Object.entries(files)
    .map(([file, text]) => `// ---- ${file}\n${text}`)
    .join('\n');
}

/** Compiles one class or material afresh, and writes nothing. With errors, the text shows whatever could still be compiled. */
export async function inspectClass(
  config: Config,
  name: string,
  { emit: wanted, after, optimize }: InspectOptions,
): Promise<{ emit: string; text: string; diagnostics: Diagnostic[] }> {
  if (after !== undefined && !IR_PASS_NAMES.includes(after)) {
    throw new UsageError(`There is no pass \`${after}\`. The passes are ${IR_PASS_NAMES.join(', ')}.`);
  }
  const project = await openProject(config);
  const isMaterial = project.findClass(name).kind === materialKind.name;
  const emit = wanted ?? (isMaterial ? 'wgsl' : 'ir');
  if (isMaterial && (emit !== 'wgsl' || after !== undefined)) {
    throw new UsageError(`\`${name}\` is a material, so it has only WGSL to print.`);
  }
  if (!isMaterial && emit === 'wgsl') throw new UsageError(`\`${name}\` is a class, so it has no WGSL.`);
  const { document, diagnostics: readingFaults } = project.loadClass(name);
  const found = [...readingFaults];
  let text = '';
  if (document && emit === 'wgsl') {
    const { partial, diagnostics, graphs } = compileMaterial(document, project.environment, project.shaderNodes);
    text = joinFiles(wgslFiles(partial));
    found.push(...locateDiagnostics(diagnostics, graphs));
  } else if (document && emit !== 'wgsl') {
    const afterPass = (pass: string, program: Program): void => {
      if (pass === after) text = printProgram(program);
    };
    const options = compileOptionsOf(config, { optimize });
    const { partial, diagnostics, graphs } = compileProgram(document, project.environment, options, { afterPass });
    if (partial && after === undefined) text = PRINTERS[emit](partial);
    found.push(...locateDiagnostics(diagnostics, graphs));
  }
  return { emit, text, diagnostics: arrangeDiagnostics(found, { levels: config.diagnostics }) };
}
