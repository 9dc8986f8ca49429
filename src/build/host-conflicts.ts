import type { HostCall } from '../cache/manifest.ts';
import { hostFunctionConflict } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import type { TrackedClass } from './plan.ts';

/** An error in each class that gives a host function other pins than the first class that calls it. */
export async function findHostConflicts(root: string, classes: readonly TrackedClass[]): Promise<Diagnostic[]> {
  const first = new Map<string, [className: string, call: HostCall]>();
  const conflicts: Diagnostic[] = [];
  for (const { source, entry } of classes) {
    for (const call of entry?.compilation?.hostCalls ?? []) {
      if (!first.has(call.name)) first.set(call.name, [source.name, call]);
      const [otherClass, other] = first.get(call.name)!;
      if (other.signature === call.signature) continue;
      const place = { class: source.name, graph: call.graph, node: call.node };
      const found = diagnose(hostFunctionConflict, place, call.name, call.signature, otherClass, other.signature);
      conflicts.push(await (await import('../project/read-source.ts')).locateInClass(root, source, found));
    }
  }
  return conflicts;
}
