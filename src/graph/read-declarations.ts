import { duplicateVariableName, garbledVariableType } from '../diagnostics/catalogue/files.ts';
import type { At, JsonFile } from './json-file.ts';
import {
  type GraphDescription,
  type InterfacePin,
  isValueReturned,
  type LocalEvent,
  type Macro,
  type SavedVariable,
} from './model.ts';
import { EXEC_TYPE_TEXT, isExecPin, readTypeText, readTypeTree } from './pins.ts';
import { readGraph } from './read-graph.ts';
import { readDefault } from './read-literal.ts';

/** The key that holds a variable's type, which tells the editor's asset, `vars_save.json` and Graphy's document apart. */
type TypeKey = 'data_type' | 'var_type' | 'type_string';

export function readVariables(file: JsonFile, saved: readonly At[], typeKey: TypeKey): SavedVariable[] {
  const ids = new Set<string>();
  const names = new Set<string>();
  return saved.flatMap((variable) => {
    const name = file.name(variable, 'name');
    if (name === undefined) return [];
    const hasId = typeKey !== 'var_type' || Boolean(variable.value.id);
    const id = hasId ? file.name(variable, 'id') : name;
    let typeText = readType(file, variable, typeKey);
    if (id === undefined || (hasId && !file.claimId(ids, id, 'variables', variable.path))) return [];
    if (names.has(name)) {
      file.report(duplicateVariableName, [...variable.path, 'name'], name);
      return [];
    }
    names.add(name);
    if (typeKey === 'var_type' && /\bTypeInfo\b/.test(typeText)) {
      file.report(garbledVariableType, [...variable.path, typeKey], name);
      typeText = 'String';
    }
    const defaultValue = readDefault(file, variable, 'default_value', typeKey !== 'type_string');
    return { id, name, typeText, defaultValue, file: file.source.file, path: variable.path };
  });
}

export function readEvents(file: JsonFile, saved: readonly At[]): LocalEvent[] {
  const uids = new Set<string>();
  return saved.flatMap((event) => {
    const uid = file.name(event, 'uid');
    const name = file.name(event, 'name');
    const fields = file
      .objects(event, 'fields')
      .map((field) => ({ name: file.name(field, 'name') ?? '', typeText: readType(file, field, 'type_name') }));
    if (uid === undefined || name === undefined || !file.claimId(uids, uid, 'custom events', event.path)) return [];
    const returnsValue = isValueReturned(readTypeText(event.value.return_type));
    return { uid, name, fields, returnsValue, path: event.path };
  });
}

/** The `subgraphs` of an editor asset or a library. */
export function readSubgraphs(file: JsonFile, saved: readonly At[], events: readonly LocalEvent[]): Macro[] {
  const ids = new Set<string>();
  return saved.flatMap((subgraph) => {
    const id = file.name(subgraph, 'id');
    const body = file.object(subgraph, 'graph');
    if (id === undefined || !body || !file.claimId(ids, id, 'macros', subgraph.path)) return [];
    return readMacro(file, subgraph, file.optionalText(subgraph, 'name'), readGraph(file, body, id, events));
  });
}

export function readMacro(file: JsonFile, owner: At, name: string | undefined, graph: GraphDescription): Macro {
  const pins = file.optionalObject(owner, 'interface');
  return {
    id: graph.id,
    name: name || graph.id,
    graph,
    inputs: readInterface(file, file.objects(pins, 'inputs'), () => boundaryExecPins(graph, 'outputs')),
    outputs: readInterface(file, file.objects(pins, 'outputs'), () => boundaryExecPins(graph, 'inputs')),
    isCollapsed: /^collapsed/i.test(String(owner.value.kind)),
  };
}

function readInterface(file: JsonFile, saved: readonly At[], findExecPins: () => Set<string>): InterfacePin[] {
  let execPins: Set<string> | undefined;
  return saved.flatMap((pin) => {
    const id = file.name(pin, 'id');
    if (id === undefined) return [];
    const { ty } = pin.value;
    let typeText: string;
    if (ty === undefined) {
      typeText = readType(file, pin, 'data_type');
    } else {
      // A BlueprintDocument gives exec pins the wildcard type, so the boundary node has to say which they are.
      execPins ??= findExecPins();
      const text = execPins.has(id) ? EXEC_TYPE_TEXT : readTypeTree(ty);
      typeText = text ?? file.expected('a type', ty, [...pin.path, 'ty']) ?? '?';
    }
    const defaultValue = readDefault(file, pin, 'default_value', ty === undefined);
    return { id, name: file.optionalText(pin, 'name') ?? id, typeText, defaultValue };
  });
}

function boundaryExecPins(graph: GraphDescription, side: 'inputs' | 'outputs'): Set<string> {
  const boundaries = graph.nodes.filter((node) => /^(macro|subgraph)_(entry|exit|input|output)$/.test(node.node_type));
  return new Set(boundaries.flatMap((node) => node[side].filter(isExecPin).map((pin) => pin.id)));
}

function readType(file: JsonFile, parent: At, key: string): string {
  const saved = parent.value[key];
  return readTypeText(saved) ?? file.expected('a type', saved, [...parent.path, key]) ?? '?';
}
