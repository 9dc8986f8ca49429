import { type Diagnostic, hasErrors, type Place } from '../diagnostics/diagnostic.ts';
import type { GeneratedCode } from '../emit/code-generator.ts';
import { parseType } from '../graph/type-parser.ts';
import type { Type } from '../graph/types.ts';
import type { DataType, NodeMetadata, NodeMetadataProvider } from '../nodes/library/metadata.ts';
import { whyUnusable } from '../passes/class-context.ts';
import { callHook, classPlace } from '../passes/plugin-hooks.ts';
import { hostMetadata } from '../passes/types/declare-host-functions.ts';
import type { NodeDeclaration, Plugin, PluginTarget } from './plugin.ts';
import type { ReadPlugin } from './read-plugin.ts';

/** A project's plugins, as one thread has loaded them. */
export class PluginSet {
  readonly plugins: readonly Plugin[];
  private readonly read: readonly ReadPlugin[];

  constructor(read: readonly ReadPlugin[]) {
    this.read = read;
    this.plugins = read.map(({ plugin }) => plugin);
  }

  /** Adds the declared nodes. A node with a Rust function of the same name comes first. */
  extendNodes(base: NodeMetadataProvider): NodeMetadataProvider {
    const declared = new Map(this.read.flatMap(({ nodes }) => nodes.map((node) => [node.name, node] as const)));
    const owners = new Map(this.read.flatMap(({ plugin, nodes }) => nodes.map((node) => [node, plugin.name] as const)));
    const known = new Map([...declared].map(([name, node]) => [name, metadataOf(node, owners.get(node)!, base)]));
    return {
      node: (name): NodeMetadata | undefined => base.node(name) ?? known.get(name),
      dataType: (name): DataType | undefined => base.dataType(name),
      typeAlias: (name): Type | string | undefined => base.typeAlias?.(name),
      nodeNames: (): Set<string> => new Set([...base.nodeNames(), ...known.keys()]),
    };
  }

  /** A plugin's target, whose failures become diagnostics. */
  target(name: string): Required<Pick<PluginTarget, 'generate' | 'link'>> {
    const [found] = this.read.flatMap(({ plugin, targets }) =>
      targets.filter((target) => target.name === name).map((target) => ({ plugin, target })),
    );
    if (!found) throw new Error(`no plugin gives the target \`${name}\` any more`);
    const { plugin, target } = found;
    const guarded = (hook: string, place: Place, call: () => GeneratedCode): GeneratedCode => {
      let code: GeneratedCode = { files: {} };
      const fault = callHook(plugin.name, hook, place, () => {
        const result = call();
        if (!(result instanceof Promise)) code = checked(result);
        return result;
      });
      return fault ? { files: {}, diagnostics: [fault] } : code;
    };
    return {
      generate: (program, document): GeneratedCode =>
        guarded('generate', classPlace(document), () => target.generate(program, document)),
      link: (classes): GeneratedCode => guarded('link', {}, () => target.link?.(classes) ?? { files: {} }),
    };
  }
}

function checked({ files, summary, diagnostics = [] }: GeneratedCode): GeneratedCode {
  const isWhole = ({ code, message, severity }: Diagnostic): boolean =>
    typeof code === 'string' && typeof message === 'string' && ['warning', 'error'].includes(severity);
  if (!diagnostics.every(isWhole)) throw new Error('a diagnostic needs a `severity`, a `code` and a `message`');
  if (hasErrors(diagnostics)) return { files: {}, diagnostics };
  if (typeof files !== 'object' || files === null) throw new Error('it must give `{ files }`');
  for (const [path, text] of Object.entries(files)) {
    const isInside = path.split('/').every((part) => !/^\.{0,2}$|[\\:\p{Cc}]/u.test(part));
    if (!isInside) throw new Error(`\`${path}\` is not a path inside its folder`);
    if (typeof text !== 'string') throw new Error(`the file \`${path}\` is not text`);
  }
  // A summary is cached as JSON, so it must be the same with and without the cache.
  return { files, diagnostics, summary: summary === undefined ? undefined : JSON.parse(JSON.stringify(summary)) };
}

function metadataOf(node: NodeDeclaration, plugin: string, base: NodeMetadataProvider): NodeMetadata {
  const isDataType = (name: string): boolean => base.dataType(name) !== undefined;
  const typeOf = (text: string): Type => (parseType(text, { isDataType }) as Type).runtime;
  const inputs = Object.entries(node.inputs ?? {}).map(([name, text]) => ({ name, type: typeOf(text) }));
  const outputs = node.returns === undefined ? [] : [{ name: 'result', type: typeOf(node.returns) }];
  const problem = [...inputs, ...outputs].map(({ type }) => whyUnusable(type)).find(Boolean);
  return {
    ...hostMetadata({ name: node.name, inputs, outputs }),
    params: inputs,
    kind: node.pure ? 'pure' : 'fn',
    category: node.category ?? plugin,
    doc: node.doc ?? '',
    deprecated: node.deprecated ?? null,
    capability: node.capability ?? null,
    unavailable: problem ? `the plugin \`${plugin}\` declares it wrongly: ${problem}` : null,
  };
}
