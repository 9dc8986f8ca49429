import type { Macro } from '../../graph/model.ts';
import { standardNodes } from '../../nodes/library/standard.ts';
import { standardShaderNodes } from '../../nodes/library/standard-shaders.ts';
import type { Content } from '../document/content.ts';
import { declarationsOf, graphView } from '../document/graph-view.ts';
import { nodesFor } from '../document/node-heading.ts';
import type { DocumentKind, DocumentView } from '../model.ts';

/** One version of a file as the viewer shows it. It stands in no project, so only the standard nodes are known. */
export function drawnContent(content: Content, kind: DocumentKind): Pick<DocumentView, 'graphs' | 'declarations'> {
  const { name, main, macros } = content;
  const vocabulary = {
    ...content,
    nodes: nodesFor(kind, standardNodes, standardShaderNodes),
    macro: (id: string): Macro | undefined => macros.find((it) => it.id === id),
  };
  const graphs = [
    ...(main ? [graphView(main, name, vocabulary)] : []),
    ...macros.map((macro) => graphView(macro.graph, macro.name, vocabulary)),
  ];
  return { graphs, declarations: declarationsOf(content) };
}
