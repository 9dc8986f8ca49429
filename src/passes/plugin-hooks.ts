import { pluginBrokeProgram, pluginFailed } from '../diagnostics/catalogue/plugins.ts';
import { type Diagnostic, diagnose, type Place } from '../diagnostics/diagnostic.ts';
import type { BlueprintDocument } from '../graph/model.ts';
import type { Program } from '../ir/program.ts';
import { verifyProgram } from '../ir/verify.ts';
import type { Analysis } from './analyze.ts';
import type { ClassContext } from './class-context.ts';
import { linkBodies } from './lower/link-bodies.ts';
import { placeLocals } from './optimise/place-locals.ts';
import type { PassHooks, PluginFinding } from './plugin-contract.ts';

export const PLUGIN_NAME = /^[a-z][\w-]*$/i;

export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function classPlace({ main }: BlueprintDocument): Place {
  return { file: main.source.file, graph: main.id };
}

/** Runs a hook, and gives a diagnostic that names the plugin if it fails. */
export function callHook(plugin: string, hook: string, place: Place, call: () => unknown): Diagnostic | undefined {
  try {
    const result = call();
    if (!(result instanceof Promise)) return undefined;
    result.catch(() => {});
    return diagnose(pluginFailed, place, plugin, hook, 'it gave a promise, and hooks must be synchronous');
  } catch (error) {
    return diagnose(pluginFailed, place, plugin, hook, describeThrown(error));
  }
}

export function runGraphChecks(plugins: readonly PassHooks[], context: ClassContext, analysis: Analysis): void {
  const { document, findings } = context;
  for (const plugin of plugins) {
    const report = ({ rule, message, severity = 'warning', help, node, pin }: PluginFinding): void => {
      const isText = [rule, message, help ?? '', pin ?? ''].every((part) => typeof part === 'string');
      if (!isText || !PLUGIN_NAME.test(rule) || !['warning', 'error'].includes(severity)) {
        throw new Error(
          'a finding needs a `rule` that is one word, a `message`, and no `severity` but warning or error',
        );
      }
      const place = node ? findings.place(node, pin) : classPlace(document);
      findings.add({ severity, code: `${plugin.name}/${rule}`, pass: 'plugins', message, help, ...place }, []);
    };
    const { graph, variables, events, routing, dataFlow } = analysis;
    const check = { graph, variables, events, routing, dataFlow, document, report };
    const fault = callHook(plugin.name, 'checkGraph', classPlace(document), () => plugin.checkGraph?.(check));
    if (fault) findings.add(fault, []);
  }
}

interface Transformation {
  readonly document: BlueprintDocument;
  /** Runs the built-in passes that follow. */
  finish(program: Program): void;
  /** Compiles the class from the start, as far as the plugins' passes. */
  lowerAgain(): Program;
}

/** Transforms and finishes a program. Gives the diagnostic of the plugin that is to blame if it cannot. */
export function runTransforms(
  plugins: readonly PassHooks[],
  program: Program,
  { document, finish, lowerAgain }: Transformation,
): Diagnostic | undefined {
  const place = classPlace(document);
  const attempt = (count: number, subject: Program): Diagnostic | undefined => {
    let last = '';
    for (const plugin of plugins.slice(0, count)) {
      last = plugin.name;
      const fault = callHook(plugin.name, 'transform', place, () => plugin.transform?.(subject));
      if (fault) return fault;
    }
    try {
      // The optimiser trusts what each local says of its storage, and a plugin may have made that untrue.
      linkBodies(subject);
      placeLocals(subject);
      verifyProgram(subject);
      finish(subject);
      verifyProgram(subject);
      return undefined;
    } catch (error) {
      return diagnose(pluginBrokeProgram, place, last, describeThrown(error));
    }
  };
  const fault = attempt(plugins.length, program);
  // An earlier plugin may have done the damage that a later one, or the verifier, ran into.
  for (let count = 1; fault && count < plugins.length; count++) {
    const earlier = attempt(count, lowerAgain());
    if (earlier) return earlier;
  }
  return fault;
}
