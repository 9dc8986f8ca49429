import type { GraphCheck } from '../passes/plugin-contract.ts';
import type { Plugin } from './plugin.ts';

export interface HouseRules {
  /** Node types that no class may run, each with what to use instead. */
  readonly forbidden?: Readonly<Record<string, string>>;
  /** Node types that must not run every frame. Default: the searches of the world, by name and by stable id. */
  readonly notInTick?: readonly string[];
  /** The most nodes that one graph may show. Default: 150. */
  readonly maxNodes?: number;
  /** A regular expression that each variable's name must match. */
  readonly variableNames?: string;
}

const SEARCHES = [
  'find_object_by_name',
  'find_object_by_stable_id',
  'native::world::find_by_name',
  'native::world::find_by_stable_id',
];

/** Holds classes to a team's own rules. */
export default function houseRules(rules: HouseRules = {}): Plugin {
  const { forbidden = {}, notInTick = SEARCHES, maxNodes = 150, variableNames = '', ...unknown } = rules;
  const [stray] = Object.keys(unknown);
  if (stray !== undefined) throw new Error(`there is no option \`${stray}\`.`);
  const goodName = new RegExp(variableNames, 'u');
  return {
    name: 'house-rules',
    checkGraph(check): void {
      const { document, graph, report } = check;
      for (const node of graph.nodes) {
        if (!node.reachable || !Object.hasOwn(forbidden, node.nodeType)) continue;
        const message = `This project does not use \`${node.nodeType}\`.`;
        report({ rule: 'forbidden-node', severity: 'error', node, message, help: forbidden[node.nodeType] });
      }
      checkTick(check, notInTick);
      for (const { id, nodes } of [document.main, ...document.macros.map((macro) => macro.graph)]) {
        if (nodes.length <= maxNodes) continue;
        const message = `The graph \`${id}\` has ${nodes.length} nodes, and the limit is ${maxNodes}.`;
        report({ rule: 'large-graph', message, help: 'Move a part of it into a macro.' });
      }
      for (const { name } of document.variables) {
        if (goodName.test(name)) continue;
        report({ rule: 'variable-name', message: `The variable name \`${name}\` does not match /${variableNames}/.` });
      }
    },
  };
}

function checkTick({ graph, report }: GraphCheck, slow: readonly string[]): void {
  const everyFrame = new Set(graph.nodes.filter(({ nodeType }) => nodeType === 'on_tick'));
  // A set's iterator also visits what is added on the way.
  for (const node of everyFrame) {
    for (const { target } of node.exits) everyFrame.add(target);
    for (const input of node.inputs) if (input?.kind === 'wire' && !input.source.isExec) everyFrame.add(input.source);
    if (!slow.includes(node.nodeType)) continue;
    const message = `\`${node.nodeType}\` can run every frame.`;
    report({ rule: 'slow-tick', node, message, help: 'Run it once, and keep its result in a variable.' });
  }
}
