import type { SavedField } from '../../graph/model.ts';
import { readClassNode } from '../../graph/node-types.ts';
import { parseType } from '../../graph/type-parser.ts';
import { getterNode, nodesOfClass, spawnNode } from './class-nodes.ts';
import { BUILT_IN_ENUMS, nodesDerivedFrom, sourceTypeOf } from './derived.ts';
import type { Field, NodeMetadata, NodeMetadataProvider } from './metadata.ts';

/** What a project's further nodes follow from. */
export interface NodeSources {
  /** The types and the classes whose nodes are listed. Those of others can still be looked up. */
  readonly typeNames?: readonly string[];
  readonly classNames?: readonly string[];
  variablesOf(className: string): readonly SavedField[] | undefined;
}

/** The declared nodes, with those that follow from types and classes. It is for tools: the passes resolve those alone. */
export function withDerivedNodes(nodes: NodeMetadataProvider, sources: NodeSources): NodeMetadataProvider {
  const { typeNames = [], classNames = [], variablesOf } = sources;
  const dataType: NodeMetadataProvider['dataType'] = (name) => nodes.dataType(name);
  const typeAlias: NodeMetadataProvider['typeAlias'] = (name) => nodes.typeAlias?.(name);
  const fieldsOf = (className: string): Field[] | undefined =>
    variablesOf(className)?.flatMap(({ name, typeText }) => {
      const type = parseType(typeText, { isDataType: (each) => dataType(each) !== undefined, alias: typeAlias });
      return typeof type === 'string' ? [] : { name, type: type.runtime };
    });
  const classNode = (name: string): NodeMetadata | undefined => {
    const wanted = readClassNode(name);
    const fields = wanted && fieldsOf(wanted.className);
    if (!fields) return undefined;
    if (wanted.action !== 'get') return spawnNode(wanted.action, wanted.className, fields);
    const field = fields.find((each) => each.name === wanted.variable);
    return field && getterNode(wanted.className, field);
  };
  return {
    dataType,
    typeAlias,
    node(name): NodeMetadata | undefined {
      const data = sourceTypeOf(name, dataType);
      return nodes.node(name) ?? (data ? nodesDerivedFrom(data).get(name) : classNode(name));
    },
    nodeNames(): Set<string> {
      const types = [...BUILT_IN_ENUMS, ...typeNames.flatMap((name) => dataType(name) ?? [])];
      const ofClasses = classNames.flatMap((name) => nodesOfClass(name, fieldsOf(name) ?? []));
      const ofTypes = types.flatMap((data) => [...nodesDerivedFrom(data).keys()]);
      return new Set([...nodes.nodeNames(), ...ofTypes, ...ofClasses.map(({ name }) => name)]);
    },
  };
}
