import { duplicateClass, graphBesideScript } from '../../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import type { AssetSource } from './asset-source.ts';

/** The assets of one kind that cannot be built as they lie, and one error for each cause. */
export function findClashes(sources: readonly AssetSource[]): { refused: Set<AssetSource>; diagnostics: Diagnostic[] } {
  const refused = new Set<AssetSource>();
  const diagnostics: Diagnostic[] = [];
  for (const source of sources.filter(({ hasScript }) => hasScript)) {
    refused.add(source);
    diagnostics.push(diagnose(graphBesideScript, { file: source.file, class: source.name }, source.name));
  }
  // This is how Windows and macOS compare names.
  for (const namesakes of Map.groupBy(sources, ({ name }) => name.normalize().toLowerCase()).values()) {
    const second = namesakes[1];
    if (!second) continue;
    for (const source of namesakes) refused.add(source);
    const files = namesakes.map(({ file }) => file);
    diagnostics.push(
      diagnose(duplicateClass, { file: second.file, class: second.name }, second.name, files, second.kind),
    );
  }
  return { refused, diagnostics };
}
