import type { BlueprintDocument, GraphDescription } from '../../graph/model.ts';
import { calledMacroId, EVENT_NODE, settingOf } from '../../graph/node-types.ts';
import type { Project } from '../../project/project.ts';
import { spreadOut } from '../document/graph-view.ts';
import type { DocumentEntry, GraphView, Hue, NodeStyle, NodeView, PinView, WireView } from '../model.ts';

/** What ties one document to the rest of its project. */
export interface Links {
  readonly publishes: ReadonlySet<string>;
  readonly hears: ReadonlySet<string>;
  /** Its own events that it has a handler for. They matter only if something publishes them. */
  readonly handles: ReadonlySet<string>;
  /** The ids of the library macros that it calls. */
  readonly macros: ReadonlySet<string>;
  readonly traits: readonly string[];
  readonly nodeCount: number;
}

export function linksOf(graphs: readonly GraphDescription[], document?: BlueprintDocument): Links {
  const [publishes, hears, handles, macros] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
  ];
  for (const node of graphs.flatMap(({ nodes }) => nodes)) {
    const type = node.node_type;
    const [, action, event] = EVENT_NODE.exec(type) ?? [];
    if (event) (action === 'on' ? hears : publishes).add(event);
    const macro = calledMacroId(type);
    if (macro !== undefined && !graphs.some(({ id }) => id === macro)) macros.add(macro);
    if (document && /^(on_|custom_event(:|$))/.test(type)) {
      const uid = type.replace(/^(on_|custom_event:?)/, '') || settingOf(node, 'event_uid');
      const declared = document.events.find((it) => it.uid === uid);
      if (declared) handles.add(`${document.name}.${declared.name}`);
    }
  }
  return {
    publishes,
    hears,
    handles,
    macros,
    traits: document?.traits ?? [],
    nodeCount: graphs.reduce((sum, { nodes }) => sum + nodes.length, 0),
  };
}

/**
 * The project as a graph: libraries and traits feed the classes that use them, and each event stands between those
 * that publish it and those that hear it, so that the wires grow with their sum and not their product.
 */
export function projectMap(
  project: Project,
  documents: readonly (readonly [DocumentEntry, Links | undefined])[],
): GraphView {
  const map = new MapBuilder();
  const libraryOf = new Map(project.libraries.flatMap(({ file, macros }) => macros.map(({ id }) => [id, file])));
  const published = new Set(documents.flatMap(([, links]) => [...(links?.publishes ?? [])]));
  for (const [{ key, kind, name }] of documents) map.add(key, name, kind, key);
  for (const { file, name } of project.traits) map.add(file, name, 'trait');

  const implement = (id: string, references: readonly string[], label: string): void => {
    for (const reference of references) {
      const trait = project.environment.trait(reference);
      if (trait) map.connect([trait.file, 'trait'], [id, label], 'float');
    }
  };
  for (const trait of project.traits) implement(trait.file, trait.extends, 'extends');
  for (const [{ key }, links] of documents) {
    if (!links) continue;
    implement(key, links.traits, 'implements');
    for (const file of new Set([...links.macros].flatMap((id) => libraryOf.get(id) ?? []))) {
      map.connect([file, 'macros'], [key, 'uses'], 'component');
    }
    const size = `${links.nodeCount} ${links.nodeCount === 1 ? 'node' : 'nodes'}`;
    map.nodes.get(key)?.inputs.unshift({ id: 'size', label: size, type: '', hue: 'any', isSetting: true });
    const signal = (event: string): [string, string] => [map.add(`event ${event}`, event, 'signal'), ''];
    const handled = [...links.handles].filter((event) => published.has(event));
    for (const event of new Set([...links.hears, ...handled])) map.connect(signal(event), [key, 'hears'], 'data');
    for (const event of links.publishes) map.connect([key, 'publishes'], signal(event), 'data');
  }
  return {
    id: 'main',
    title: 'Project',
    nodes: spreadOut([...map.nodes.values()], map.wires, true),
    wires: map.wires,
    comments: [],
  };
}

class MapBuilder {
  readonly nodes = new Map<string, NodeView & { inputs: PinView[]; outputs: PinView[] }>();
  readonly wires: WireView[] = [];

  add(id: string, title: string, style: NodeStyle, document?: string): string {
    const type = style === 'signal' ? 'event' : style;
    if (!this.nodes.has(id))
      this.nodes.set(id, { id, type, title, style, x: 0, y: 0, inputs: [], outputs: [], document });
    return id;
  }

  connect([source, sourcePin]: [string, string], [target, targetPin]: [string, string], hue: Hue): void {
    const [from, to] = [this.nodes.get(source), this.nodes.get(target)];
    if (!from || !to) return;
    const ensure = (pins: PinView[], id: string): void => {
      if (!pins.some((pin) => pin.id === id)) pins.push({ id, label: id, type: '', hue });
    };
    ensure(from.outputs, sourcePin);
    ensure(to.inputs, targetPin);
    this.wires.push({ source, sourcePin, target, targetPin });
  }
}
