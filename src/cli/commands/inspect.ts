import { hasErrors } from '../../diagnostics/diagnostic.ts';
import { printable } from '../../diagnostics/printable.ts';
import { UsageError } from '../../platform/errors.ts';
import { BUILD_FLAGS } from '../build-flags.ts';
import { defineCommand } from '../command.ts';
import { printDiagnostics, printJson } from '../report.ts';

export default defineCommand({
  describe:
    'Print what a class compiles to: its IR, its bytecode as a listing, or its Rust. A material prints its WGSL',
  positionals: { class: { describe: 'The class or the material', required: true } },
  flags: {
    emit: {
      type: 'string',
      describe: 'What to print (default: ir for a class, wgsl for a material)',
      choices: ['ir', 'bytecode', 'rust', 'wgsl'],
    },
    after: { type: 'string', describe: 'Print the IR as it is after this pass, such as `lower` (default: the last)' },
    optimize: BUILD_FLAGS.optimize,
  },
  examples: [
    ['pulsar inspect Door', 'The optimised IR'],
    ['pulsar inspect Door --after lower', 'The IR before any optimisation'],
    ['pulsar inspect Door --emit bytecode', 'The instructions, each with its node'],
    ['pulsar inspect Lava.material', 'The WGSL of each stage'],
  ],
  async run(args): Promise<number> {
    if (args.after !== undefined && (args.emit ?? 'ir') !== 'ir')
      throw new UsageError('--after only applies to `--emit ir`.');
    const { loadConfig } = await import('../../config/config.ts');
    const { inspectClass } = await import('../../build/inspect-class.ts');
    const config = await loadConfig(args);
    const { emit, text, diagnostics } = await inspectClass(config, args.class, args);
    const ok = !hasErrors(diagnostics);
    if (args.format === 'json') {
      printJson({ ok, class: args.class, emit, text, diagnostics });
    } else {
      await printDiagnostics(diagnostics, config.root);
      process.stdout.write(text.split('\n').map(printable).join('\n'));
    }
    return ok ? 0 : 1;
  },
});
