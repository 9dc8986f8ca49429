import { unreachableFault } from '../diagnostics/catalogue/passes.ts';
import { type Diagnostic, diagnose, type Fault, type Place } from '../diagnostics/diagnostic.ts';
import { placeOf } from '../ir/origin.ts';
import type { FlatNode } from './flat-graph.ts';
import type { NodeView } from './plugin-contract.ts';

interface Finding {
  readonly diagnostic: Diagnostic;
  /** The fault matters only if one of these nodes can run. If the list is empty, it always matters. */
  readonly matters: FlatNode[];
}

/** Collects one class's diagnostics. A fault in a macro is reported once, however often the macro is called. */
export class Findings {
  private readonly found = new Map<string, Finding[]>();
  private readonly className: string;
  private readonly lowered: readonly string[];

  /** Errors whose codes are in `lowered` are reported as warnings. */
  constructor(className: string, lowered: readonly string[] = []) {
    this.className = className;
    this.lowered = lowered;
  }

  /** Reports a fault of a node. */
  at<Details extends unknown[]>(
    node: FlatNode,
    pin: string | undefined,
    fault: Fault<Details>,
    ...details: Details
  ): void {
    this.add(diagnose(fault, this.place(node, pin), ...details), [node]);
  }

  /** Reports a fault whether or not anything runs. */
  always<Details extends unknown[]>(place: Place, fault: Fault<Details>, ...details: Details): void {
    this.add(diagnose(fault, place, ...details), []);
  }

  add(diagnostic: Diagnostic, matters: FlatNode[]): void {
    const { code, graph, node, pin, path, message } = diagnostic;
    const key = JSON.stringify([code, graph, node, pin, path, message]);
    if (this.lowered.includes(code)) diagnostic.severity = 'warning';
    this.found.getOrInsert(key, []).push({ diagnostic, matters });
  }

  place(node: NodeView, pin?: string): Place {
    const { drawn } = node;
    return { file: drawn.description.source.file, ...placeOf(drawn, pin) };
  }

  /** Call this once reachability is known. An error that does not matter becomes the warning `leftOut`. */
  finish(leftOut: Fault<[message: string]> = unreachableFault): Diagnostic[] {
    const diagnostics: Diagnostic[] = [];
    for (const copies of this.found.values()) {
      const live = copies.filter(({ matters }) => matters.length === 0 || matters.some((node) => node.reachable));
      const diagnostic = { ...firstByCalls(live.length > 0 ? live : copies), class: this.className };
      if (live.length === 0 && diagnostic.severity === 'error') {
        diagnostic.severity = 'warning';
        diagnostic.code = leftOut.code;
        diagnostic.message = leftOut.message(diagnostic.message);
      }
      diagnostics.push(diagnostic);
    }
    return diagnostics;
  }
}

function firstByCalls(copies: readonly Finding[]): Diagnostic {
  const chain = ({ diagnostic }: Finding): string => diagnostic.calls?.map(({ node }) => node).join() ?? '';
  return copies.reduce((first, copy) => (chain(copy) < chain(first) ? copy : first)).diagnostic;
}
