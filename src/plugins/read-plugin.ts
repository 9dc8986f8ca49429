import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { parseType } from '../graph/type-parser.ts';
import type { ProjectCoercion } from '../passes/environment.ts';
import { PLUGIN_NAME } from '../passes/plugin-hooks.ts';
import type { NodeDeclaration, Plugin, PluginTarget } from './plugin.ts';

const HOOKS = ['nodes', 'coercions', 'checkGraph', 'transform', 'targets'];

/** A plugin, with the answers of the hooks that are asked only once. */
export interface ReadPlugin {
  readonly plugin: Plugin;
  readonly nodes: readonly NodeDeclaration[];
  readonly coercions: readonly ProjectCoercion[];
  readonly targets: readonly PluginTarget[];
}

/** Throws an error that says what is wrong, unless the value is a plugin. */
export function readPlugin(value: unknown): ReadPlugin {
  const plugin = value as Plugin;
  ensure(isWord(plugin?.name), 'it must export an object with a `name` of letters, digits, `-` and `_`.');
  for (const [key, hook] of Object.entries(plugin)) {
    if (key === 'name' || hook === undefined) continue;
    ensure(HOOKS.includes(key), `there is no hook \`${key}\`.${didYouMean(nearMatch(key, HOOKS))}`);
    ensure(typeof hook === 'function', `its \`${key}\` hook must be a function.`);
  }
  const nodes = listFrom('nodes', plugin.nodes?.() ?? []);
  for (const node of nodes) checkNode(node);
  const coercions = listFrom('coercions', plugin.coercions?.() ?? []).map((coercion) => {
    ensure([coercion?.from, coercion?.to, coercion?.node].every(isText), 'a coercion needs `from`, `to` and `node`.');
    return { ...coercion, plugin: plugin.name };
  });
  const targets = listFrom('targets', plugin.targets?.() ?? []);
  for (const target of targets) {
    const isWhole = isWord(target?.name) && isText(target.outDir) && typeof target.generate === 'function';
    ensure(isWhole, 'a target needs a `name` that is one word, an `outDir` and a `generate` function.');
  }
  return { plugin, nodes, coercions, targets };
}

function checkNode(node: NodeDeclaration): void {
  ensure(/^native(::[a-z_]\w*)+$/i.test(node?.name), `the node \`${node?.name}\` must be named \`native::<path>\`.`);
  ensure(!node.pure || node.returns !== undefined, `the pure node \`${node.name}\` needs \`returns\`.`);
  for (const [pin, text] of Object.entries({ ...node.inputs, result: node.returns ?? '()' })) {
    const type = isText(text) ? parseType(text) : 'it must be text';
    ensure(typeof type !== 'string', `the type of the pin \`${pin}\` of \`${node.name}\` cannot be read: ${type}.`);
  }
}

function listFrom<Item>(hook: string, answer: readonly Item[]): readonly Item[] {
  ensure(Array.isArray(answer), `its \`${hook}\` hook must give a list.`);
  return answer;
}

function isText(value: unknown): boolean {
  return typeof value === 'string' && value !== '';
}

function isWord(value: unknown): boolean {
  return typeof value === 'string' && PLUGIN_NAME.test(value);
}

function ensure(holds: boolean, problem: string): void {
  if (!holds) throw new Error(problem);
}
