import { badCoercion } from '../../diagnostics/catalogue/passes.ts';
import { findInType, type Type } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import type { NodeMetadata, NodeMetadataProvider } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { ProjectCoercion } from '../environment.ts';

export interface Coercion {
  /** A conversion of the rank `editor` can lose information, but is accepted because the editor accepts it. */
  readonly rank: 'exact' | 'lossless' | 'editor' | 'lossy';
  /** What does the work. Null if both types are the same at run time. */
  readonly by: 'built-in' | NodeMetadata | null;
}

const EXACT: Coercion = { rank: 'exact', by: null };
const WIDENED: Coercion = { rank: 'lossless', by: null };
const RESIZED: Coercion = { rank: 'editor', by: null };
const CONVERTED_WHOLE: Coercion = { rank: 'lossless', by: 'built-in' };
const CONVERTED: Coercion = { rank: 'editor', by: 'built-in' };

/** Finds how one type becomes another: exactly, by a built-in conversion, or by a node that the project names. */
export class CoercionRegistry {
  private readonly added: { from: Type; to: Type; coercion: Coercion }[] = [];
  private loaded = false;
  private readonly load: (registry: CoercionRegistry) => void;
  private readonly implicit;

  /**
   * `load` adds the project's coercions. It runs only when a wire needs one, so few classes depend on them. If they are
   * not `implicit`, a wire converts nothing, and they serve only as advice.
   */
  constructor(load: (registry: CoercionRegistry) => void = () => {}, implicit = true) {
    this.load = load;
    this.implicit = implicit;
  }

  register(from: Type, to: Type, node: NodeMetadata, lossless: boolean): void {
    this.added.push({
      from: from.runtime,
      to: to.runtime,
      coercion: { rank: lossless ? 'lossless' : 'lossy', by: node },
    });
  }

  find(from: Type, to: Type): Coercion | undefined {
    if (from === to) return EXACT;
    return this.implicit ? (builtInCoercion(from, to) ?? this.findAdded(from, to)) : undefined;
  }

  /** What to do about a wire that `find` refused, if there is more to say than the catalogue does. */
  advice(from: Type, to: Type): string | undefined {
    if (this.implicit) return undefined;
    const by = this.findAdded(from, to)?.by;
    return by && by !== 'built-in'
      ? `Put a \`${by.name}\` node between the two pins.`
      : 'Wire a value of the right type to the pin.';
  }

  private findAdded(from: Type, to: Type): Coercion | undefined {
    if (!this.loaded) {
      this.loaded = true;
      this.load(this);
    }
    const fitting = this.added.filter((entry) => entry.from === from.runtime && entry.to === to.runtime);
    return (fitting.find(({ coercion }) => coercion.rank === 'lossless') ?? fitting[0])?.coercion;
  }
}

function builtInCoercion(declaredFrom: Type, declaredTo: Type): Coercion | undefined {
  const from = declaredFrom.runtime;
  const to = declaredTo.runtime;
  if (from === to) return widens(declaredFrom, declaredTo) ? WIDENED : RESIZED;
  if (from.kind === 'int' && to.kind === 'float') return widens(declaredFrom, declaredTo) ? CONVERTED_WHOLE : CONVERTED;
  if (from.kind === 'set' && to.kind === 'list' && from.args[0] === to.args[0]) return CONVERTED;
  return to.kind === 'string' && from.kind !== 'value' && hasText(from) ? CONVERTED : undefined;
}

export function hasText(type: Type): boolean {
  return !findInType(type, ({ kind }) => kind === 'data' || kind === 'opaque');
}

function bitsOf(type: Type): number {
  return Number(type.name.slice(1)) || 64;
}

/** Whether `to` holds every value of `from`. Borrows and boxes make no difference. */
function widens(from: Type, to: Type): boolean {
  if (from === to) return true;
  if (from.kind === 'pointer') return from.args.every((target) => widens(target, to));
  if (to.kind === 'pointer') return to.args.every((target) => widens(from, target));
  if (from.kind === 'int' && to.kind === 'float') return bitsOf(from) <= 16;
  if (from.kind === 'int' || from.kind === 'float') return from.name[0] === to.name[0] && bitsOf(from) <= bitsOf(to);
  if (to.kind === 'array' && from.name !== to.name) return false;
  return from.args.every((arg, index) => widens(arg, to.args[index] ?? arg));
}

/** The config's coercions, then the game's nodes that are marked `conversion:`. */
export function projectCoercions(context: ClassContext): CoercionRegistry {
  return new CoercionRegistry((registry) => {
    for (const entry of context.options.coercions.custom) {
      const problem = registerConfigured(context, registry, entry);
      const place = { file: context.document.main.source.file };
      const source = entry.plugin === undefined ? '' : ` (it comes from the plugin \`${entry.plugin}\`)`;
      if (problem) context.findings.always(place, badCoercion, entry.from, entry.to, problem + source);
    }
    registerMarked(context.environment.nodes, registry);
  });
}

/** For graphs in which every conversion is a node that a person has placed. */
export function explicitConversions(nodes: NodeMetadataProvider): CoercionRegistry {
  return new CoercionRegistry((registry) => registerMarked(nodes, registry), false);
}

function registerMarked(nodes: NodeMetadataProvider, registry: CoercionRegistry): void {
  for (const name of [...nodes.nodeNames()].sort(compareBytes)) {
    const node = nodes.node(name);
    if (!node?.conversion || !converts(node, node.conversion.from, node.conversion.to)) continue;
    registry.register(node.conversion.from, node.conversion.to, node, node.conversion.lossless);
  }
}

function registerConfigured(context: ClassContext, registry: CoercionRegistry, entry: ProjectCoercion): string | null {
  const from = context.parseType(entry.from);
  const to = context.parseType(entry.to);
  if (typeof from === 'string' || typeof to === 'string') return 'names a type that cannot be read';
  const node = context.environment.nodes.node(entry.node);
  if (!node) return `names the node \`${entry.node}\`, which does not exist`;
  if (!converts(node, from, to)) return `names \`${entry.node}\`, which is not a pure node from the one to the other`;
  registry.register(from, to, node, entry.lossless ?? node.conversion?.lossless ?? false);
  return null;
}

function converts(node: NodeMetadata, from: Type, to: Type): boolean {
  const { kind, params, returns, intrinsic, unavailable, capability } = node;
  const isPlainFunction = kind === 'pure' && !intrinsic && unavailable === null && !capability;
  return (
    isPlainFunction && params.length === 1 && params[0]?.type.runtime === from.runtime && returns.runtime === to.runtime
  );
}
