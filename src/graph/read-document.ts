import { missingEntryGraph } from '../diagnostics/catalogue/files.ts';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { nearMatch } from '../diagnostics/near-match.ts';
import { findTypeUsage } from './engine/type-usage.ts';
import { kindOf, rootOfKind } from './file-kind.ts';
import { type At, JsonFile } from './json-file.ts';
import {
  type BlueprintDocument,
  type ClassDeclarations,
  declaredEvents,
  type GraphDescription,
  type LocalEvent,
  type Macro,
  NO_DECLARATIONS,
  type SavedVariable,
} from './model.ts';
import { readEvents, readMacro, readSubgraphs, readVariables } from './read-declarations.ts';
import { readGraph } from './read-graph.ts';
import { readClassId, readPrefab, readSlotAliases, readVariableSidecar } from './read-sidecars.ts';

const NEWEST_FORMAT_VERSION = 2;

export interface Sidecar {
  readonly file: string;
  readonly text: string;
}

export interface ReadOptions {
  /** The class's name, which the file does not hold. */
  readonly name: string;
  readonly file: string;
  /** `vars_save.json`. It is read only if the graph file has no list of variables. */
  readonly vars?: Sidecar | undefined;
  /** `prefab.json`. */
  readonly prefab?: Sidecar | undefined;
  /** `class.json`, for the class's id and the old ids of the prefab's slots. */
  readonly identity?: Sidecar | undefined;
}

/** Its declarations are as many as could be read, also when there is no document. */
export interface ReadResult extends ClassDeclarations {
  /** Null if the file or a sidecar has an error, since the passes would only report its echoes. */
  readonly document: BlueprintDocument | null;
  /** False for JSON that is something else, which has an error that says what. Text that is not JSON may be a graph. */
  readonly isGraph: boolean;
  /** Already located. */
  readonly diagnostics: Diagnostic[];
}

/** What the graph file itself holds. */
interface Content {
  readonly main: GraphDescription | undefined;
  readonly macros: readonly Macro[];
  readonly variables: readonly SavedVariable[] | undefined;
  readonly events: readonly LocalEvent[];
  readonly metadata: At;
}

/** Reads a class or a material in any saved form. */
export function readDocument(text: string, options: ReadOptions): ReadResult {
  const { name } = options;
  const file = new JsonFile(text, options.file, { class: name });
  const identity = options.identity && new JsonFile(options.identity.text, options.identity.file);
  const classId = identity && readClassId(identity);
  const root = rootOfKind(file, 'asset');
  if (!root || !file.supportsVersion(root, 'format_version', NEWEST_FORMAT_VERSION)) {
    const isGraph = root !== undefined || file.root === undefined;
    return { document: null, isGraph, ...NO_DECLARATIONS, classId, diagnostics: file.diagnostics };
  }
  const { main, macros, variables: ownVariables, events, metadata } = readContent(file, root);
  const traitIds = file.texts(metadata, 'implemented_trait_ids');
  const traits = traitIds.length > 0 ? traitIds : file.texts(metadata, 'implemented_traits');
  const namesTraitsByPath = traits.length > traitIds.length;
  const description = file.optionalText(metadata, 'description') ?? '';

  const files = [file];
  const open = (sidecar: Sidecar): JsonFile => {
    const opened = new JsonFile(sidecar.text, sidecar.file, { class: name });
    files.push(opened);
    file.source.sidecars.push(opened.source);
    return opened;
  };
  const failed = (): boolean => files.some((read) => hasErrors(read.diagnostics));
  const declared = ownVariables ?? (options.vars ? readVariableSidecar(open(options.vars)) : []);
  const aliases = identity && readSlotAliases(identity);
  // After an error some variables may be missing, and the prefab's defaults for them would be false alarms.
  const { slots, variables } =
    options.prefab && !failed()
      ? readPrefab(open(options.prefab), declared, aliases)
      : { slots: [], variables: declared };

  return {
    document:
      main && !failed()
        ? { name, main, macros, variables, events, traits, namesTraitsByPath, slots, description }
        : null,
    isGraph: true,
    events: declaredEvents({ name, events }),
    traits,
    variables: variables.map(({ name, typeText }) => ({ name, typeText })),
    classId,
    typeUsage: main ? findTypeUsage([main, ...macros.map(({ graph }) => graph)], slots) : [],
    diagnostics: files.flatMap((read) => read.diagnostics),
  };
}

function readContent(file: JsonFile, root: At): Content {
  const kind = kindOf(root.value);
  if (kind === 'asset') return readEditorAsset(file, root);
  if (kind === 'document') return readGraphyDocument(file, root);
  const metadata = file.optionalObject(root, 'metadata');
  return { main: readGraph(file, root, 'main'), macros: [], variables: undefined, events: [], metadata };
}

function readEditorAsset(file: JsonFile, root: At): Content {
  const events = readEvents(file, file.objects(root, 'local_events'));
  const graph = file.object(root, 'main_graph');
  const subgraphs = [...file.objects(root, 'subgraphs'), ...file.objects(root, 'local_macros')];
  return {
    main: graph && readGraph(file, graph, 'main', events),
    macros: readSubgraphs(file, subgraphs, events),
    variables:
      root.value.variables == null ? undefined : readVariables(file, file.objects(root, 'variables'), 'data_type'),
    events,
    metadata: file.optionalObject(root, 'blueprint_metadata'),
  };
}

function readGraphyDocument(file: JsonFile, root: At): Content {
  const entry = file.name(root, 'entry_graph');
  const graphs = file.object(root, 'graphs');
  let main: GraphDescription | undefined;
  const macros: Macro[] = [];
  if (graphs && entry !== undefined) {
    const keys = Object.keys(graphs.value).sort();
    if (!keys.includes(entry)) file.report(missingEntryGraph, ['entry_graph'], entry, nearMatch(entry, keys));
    const ids = new Set<string>();
    for (const key of keys) {
      const graph = file.object(graphs, key);
      const id = key.replace(/^(macro|collapsed):/, '');
      if (graph && key === entry) {
        main = readGraph(file, graph, 'main');
      } else if (graph && file.claimId(ids, id, 'macros', graph.path)) {
        const name = file.optionalText(file.optionalObject(graph, 'metadata'), 'name');
        macros.push(readMacro(file, graph, name, readGraph(file, graph, id)));
      }
    }
  }
  const variables =
    root.value.variables == null ? undefined : readVariables(file, file.objects(root, 'variables'), 'type_string');
  return { main, macros, variables, events: [], metadata: file.optionalObject(root, 'metadata') };
}
