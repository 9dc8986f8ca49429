import { duplicateClass, graphBesideScript } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import type { ClassSource } from './scan.ts';

/** The classes that cannot be built as they lie, and one error for each cause. */
export function findClashes(classes: readonly ClassSource[]): { refused: Set<ClassSource>; diagnostics: Diagnostic[] } {
  const refused = new Set<ClassSource>();
  const diagnostics: Diagnostic[] = [];
  const byName = new Map<string, ClassSource[]>();
  for (const source of classes) {
    // As Windows and macOS compare names.
    const key = source.name.normalize().toLowerCase();
    const namesakes = byName.get(key);
    if (namesakes) namesakes.push(source);
    else byName.set(key, [source]);
    if (!source.hasScript) continue;
    refused.add(source);
    diagnostics.push(diagnose(graphBesideScript, { file: source.file, class: source.name }, source.name));
  }
  for (const namesakes of byName.size < classes.length ? byName.values() : []) {
    if (namesakes.length === 1) continue;
    for (const source of namesakes) refused.add(source);
    const { name, file, isMaterial } = namesakes[1]!;
    const files = namesakes.map((source) => source.file);
    diagnostics.push(diagnose(duplicateClass, { file, class: name }, name, files, isMaterial));
  }
  return { refused, diagnostics };
}
