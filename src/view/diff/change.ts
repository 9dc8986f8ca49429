import type { Mark } from '../model.ts';

export type ChangeKind =
  | 'file'
  | 'name'
  | 'description'
  | 'trait'
  | 'component'
  | 'variable'
  | 'event'
  | 'method'
  | 'macro'
  | 'node'
  | 'pin'
  | 'literal'
  | 'wire'
  | 'order';

export interface WireEnd {
  readonly node: string;
  readonly pin: string;
}

/** One entry of `{"changes": […]}`. See docs/guide/viewer.md. */
export interface Change {
  readonly change: Mark;
  readonly kind: ChangeKind;
  /** `main`, or a macro's id. */
  readonly graph?: string;
  readonly node?: string;
  readonly nodeType?: string;
  readonly pin?: string;
  readonly side?: 'input' | 'output';
  /** Of what is not in a graph. */
  readonly name?: string;
  readonly source?: WireEnd;
  readonly target?: WireEnd;
  readonly before?: string;
  readonly after?: string;
}

export const SIGNS: Readonly<Record<Mark, string>> = { added: '+', removed: '-', changed: '~' };

/** One line, without its sign and its graph. */
export function describeChange({
  change,
  kind,
  node,
  nodeType,
  pin,
  side,
  name,
  source,
  target,
  before,
  after,
}: Change): string {
  if (source && target) return `wire ${source.node}.${source.pin} -> ${target.node}.${target.pin}`;
  const subject = pin === undefined ? (node ?? name) : `${node}.${pin}${nodeType ? ` (${nodeType})` : ''}`;
  const noun =
    kind === 'pin'
      ? `${side} pin`
      : kind === 'order'
        ? `order of the wires ${side === 'input' ? 'into' : 'from'}`
        : kind;
  const value = change === 'changed' ? `${before} -> ${after}` : (before ?? after);
  return [noun, subject].filter(Boolean).join(' ') + (value ? `: ${value}` : '');
}
