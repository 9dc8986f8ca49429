import { NODE_NAME_CLASH, NOT_A_NODE } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { makeType, type Type } from '../../graph/types.ts';
import { packLibrary } from '../library/library.ts';
import { type StandardLibrary, systemOf } from '../library/systems.ts';
import { ancestorsOf, type ReadFile, readModules } from './modules.ts';
import { blueprintAttributeOf, type NodeFunction, readNodeFunction } from './node-function.ts';
import { RUNTIME_CRATE, TypeResolver } from './type-resolver.ts';

/**
 * Reads the standard nodes. `roots` are the runtime's `nodes/mod.rs`, and the files that only declare nodes, which no
 * module names.
 */
export function readStandardNodes(
  roots: readonly string[],
  readFile: ReadFile,
): { library: StandardLibrary; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const options = { readFile, hasFeature: (): undefined => undefined, diagnostics };
  const types = new TypeResolver({
    crates: new Map(),
    declared: (item): Type => makeType('opaque', item.name),
    foreign: (_path, onPin): Type => onPin,
  });
  const functions = new Map<string, NodeFunction>();
  for (const root of roots) {
    const { modules } = readModules(root, readFile(root) ?? '', `${RUNTIME_CRATE}::nodes`, options);
    for (const item of modules.flatMap((module) => module.items).filter(blueprintAttributeOf)) {
      const read = readNodeFunction(item, 'standard', types, diagnostics);
      const { name, rust } = read.node;
      const place = item.file.placeOf(item.node);
      const other = functions.get(name);
      if (other) diagnostics.push(diagnose(NODE_NAME_CLASH, place, 'node', name, `one in ${other.item.file.path}`));
      const way = [item, ...ancestorsOf(item.module).flatMap((module) => module.declaration ?? [])];
      if (rust && (root !== roots[0] || way.some(({ node }) => !node.getChild('Vis')))) {
        diagnostics.push(diagnose(NOT_A_NODE, place, name, 'generated code cannot reach it by public modules'));
      }
      functions.set(name, read);
    }
  }
  const nodes = [...functions.values()].map(({ node }) => node);
  const plain = nodes.filter((node) => !systemOf(node));
  const ofSystems = Object.groupBy(nodes.filter(systemOf), (node) => systemOf(node) ?? '');
  const systems = Object.entries(ofSystems).map(([system, own = []]) => {
    return [
      system,
      packLibrary(
        'standard',
        own.map((node) => ({ ...node, effects: 'world' })),
        [],
      ),
    ];
  });
  return { library: { ...packLibrary('standard', plain, []), systems: Object.fromEntries(systems) }, diagnostics };
}
