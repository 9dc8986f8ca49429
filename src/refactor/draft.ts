import type { JsonText } from '../graph/edit/json-text.ts';
import { graphsIn } from '../graph/edit/saved-file.ts';
import { type Members, membersAt, type Value } from '../graph/edit/value.ts';
import { UserError } from '../platform/errors.ts';
import type { Changes } from './changes.ts';
import type { Mention } from './mentions.ts';
import type { FoundUse, Sources } from './sources.ts';
import { type Query, search } from './use-index.ts';

/** A node that has a use, ready to be edited. */
export interface UsingNode {
  readonly use: FoundUse;
  readonly graph: Members;
  readonly node: Members;
}

/** The files of a project, as a rename edits them in memory. */
export class Draft {
  readonly sources: Sources;
  readonly moves: Changes['moves'][number][] = [];
  private readonly files = new Map<string, { before: string; text: JsonText; graphs: Map<string, Members> }>();

  constructor(sources: Sources) {
    this.sources = sources;
  }

  root(file: string): Value {
    return this.open(file).text.root;
  }

  /** Each node that has a matching use, once, and every mention in the other files that have one. */
  find(query: Query): { nodes: UsingNode[]; mentions: Mention[] } {
    const { bySource, unreadable } = search(this.sources, query);
    if (unreadable.length > 0) throw cannotRead(unreadable);
    const nodes = new Map<string, UsingNode>();
    const mentions: Mention[] = [];
    for (const [source, uses] of bySource) {
      if (source.kind === 'data') for (const mention of source.mentions(this.root(source.file))) mentions.push(mention);
      for (const use of uses) {
        const graph = use.graph === undefined ? undefined : this.open(use.file).graphs.get(use.graph);
        const key = JSON.stringify([use.file, use.graph, use.node, use.pin]);
        if (graph) nodes.set(key, { use, graph, node: membersAt(graph, 'nodes', use.node ?? '') });
      }
    }
    return { nodes: [...nodes.values()], mentions };
  }

  changes(): Changes {
    const edits = [...this.files].map(([file, { before, text }]) => ({ file, before, after: text.print() }));
    const changed = edits.filter(({ before, after }) => before !== after);
    return { edits: changed.sort((a, b) => (a.file < b.file ? -1 : 1)), moves: this.moves };
  }

  private open(file: string): { text: JsonText; graphs: Map<string, Members> } {
    return this.files.getOrInsertComputed(file, () => {
      const before = this.sources.textOf(file);
      const text = this.sources.parse(file, before);
      if (before === undefined || !text) throw cannotRead([file]);
      return { before, text, graphs: graphsIn(text.root) };
    });
  }
}

function cannotRead(files: readonly string[]): UserError {
  return new UserError(
    `Nothing was renamed, because ${files.join(', ')} may need it too, and cannot be read. \`pulsar check\` says why.`,
  );
}
