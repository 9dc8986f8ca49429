import { INT } from '../../graph/types.ts';
import { assign, gosub, makeLocal, readLocal, store } from '../../ir/construct.ts';
import type { Block, Expression, Wait } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import { lowerFlowNode } from './flow-nodes.ts';
import type { ProgramBuilder } from './program-builder.ts';
import type { ValueLowering } from './values.ts';

/** Deeper than this, a chain moves to a routine. Flow nodes add a few levels of their own, within `MAX_BLOCK_DEPTH`. */
const DEEPEST_CHAIN = 32;

const WAITS: ReadonlyMap<string, Wait['until']> = new Map([
  ['native::wait::frames', 'frames'],
  ['native::wait::next_tick', 'frames'],
  ['native::wait::event', 'event'],
]);

/** Every exit of a node, whichever output it leaves by. */
export const ALL_OUTPUTS = -2;

/** Lowers exec chains depth first, as they run. */
export class ChainLowering {
  /** Nodes still to lower, the next one last. Each call of `run` owns those above where it began. */
  private readonly pending: FlatNode[] = [];
  /** Beside each pending node: it is to be lowered here, though it is a merge. */
  private readonly inPlace: boolean[] = [];
  readonly builder: ProgramBuilder;
  readonly values: ValueLowering;

  constructor(builder: ProgramBuilder, values: ValueLowering) {
    this.builder = builder;
    this.values = values;
  }

  /** Lowers a node and all that follows it. */
  lowerFrom(node: FlatNode, block: Block): void {
    const base = this.pending.length;
    this.pending.push(node);
    this.inPlace.push(true);
    this.run(base, block);
  }

  /** A new block that holds the given statements, then what one of a node's outputs runs. */
  arm(node: FlatNode, output: number, block: Block = [], prepare?: (block: Block) => void): Block {
    const { builder } = this;
    builder.openBlocks.push(block);
    prepare?.(block);
    if (builder.openBlocks.length <= DEEPEST_CHAIN) {
      this.lowerExits(node, output, block);
    } else if (node.exits.some((wire) => (output === ALL_OUTPUTS || wire.output === output) && !wire.target.isJoin)) {
      const routine = builder.routine(node, (body) => this.lowerExits(node, output, body));
      block.push(gosub(node, routine));
    }
    builder.openBlocks.pop();
    return block;
  }

  /** Goes on through an output, in the current block, once the node's own statements are in it. */
  follow({ exits }: FlatNode, output: number): void {
    for (let index = exits.length - 1; index >= 0; index--) {
      const wire = exits[index]!;
      if (output !== ALL_OUTPUTS && wire.output !== output) continue;
      this.pending.push(wire.target);
      this.inPlace.push(false);
    }
  }

  private lowerExits(node: FlatNode, output: number, block: Block): void {
    const base = this.pending.length;
    this.follow(node, output);
    this.run(base, block);
  }

  private run(base: number, block: Block): void {
    const { pending, inPlace } = this;
    while (pending.length > base) {
      const node = pending.pop()!;
      if (inPlace.pop() || node.arrivals <= 1) {
        this.lowerNode(node, block);
        if (!node.join) continue;
        pending.push(node.join);
        inPlace.push(true);
      } else if (!node.isJoin) {
        node.routine ??= this.builder.routine(node, (body) => this.lowerFrom(node, body));
        block.push(gosub(node.drawn, node.routine));
      }
    }
  }

  private lowerNode(node: FlatNode, block: Block): void {
    const { builder } = this;
    const { signature } = node;
    switch (signature.role) {
      case 'junction':
      case 'broken':
        break;
      case 'entry':
        builder.traceEntry(node, [], block);
        builder.traceExit(node, signature.handler!.params, block);
        break;
      case 'set':
        this.lowerSetter(node, block);
        break;
      case 'dispatch':
        block.push({ kind: 'dispatch', origin: node, handler: signature.handler!, args: this.inputs(node, block) });
        break;
      case 'publish': {
        const { event, channel } = signature;
        block.push({ kind: 'publish', origin: node, event: event!, channel, args: this.inputs(node, block) });
        break;
      }
      case 'intrinsic':
        if (signature.metadata!.kind === 'control_flow') {
          lowerFlowNode(this, node, block);
          return;
        }
        if (WAITS.has(signature.name)) this.lowerWait(node, block);
        else this.lowerValue(node, block);
        break;
      case 'call':
        if (signature.metadata!.template) {
          this.lowerTemplate(node, block);
          return;
        }
        this.lowerCall(node, block);
        break;
      default:
        this.lowerValue(node, block);
    }
    this.follow(node, ALL_OUTPUTS);
  }

  inputs(node: FlatNode, block: Block): Expression[] {
    return this.builder.traceEntry(node, this.values.inputs(node, block), block);
  }

  private isRead(node: FlatNode): boolean {
    return node.signature.outputs.length > 0 && (node.readers > 0 || this.builder.traces);
  }

  private lowerSetter(node: FlatNode, block: Block): void {
    let [value] = this.inputs(node, block) as [Expression];
    if (this.isRead(node)) {
      const output = this.builder.defineOutput(node);
      block.push(assign(node, output, value));
      value = readLocal(node, output);
    }
    block.push(store(node, node.signature.variable!, value));
    if (this.builder.traces) this.builder.traceExit(node, [node.local!], block);
  }

  private lowerWait(node: FlatNode, block: Block): void {
    const [value = { kind: 'literal', type: INT, origin: node, value: 1 }] = this.inputs(node, block);
    block.push({ kind: 'wait', origin: node, until: WAITS.get(node.signature.name)!, value });
  }

  /** A node that only gives a value, but that was saved with exec pins. */
  private lowerValue(node: FlatNode, block: Block): void {
    const value = this.values.valueOf(node, this.inputs(node, block), block);
    const output = this.builder.defineOutput(node);
    block.push(assign(node, output, value));
    this.builder.traceExit(node, [output], block);
  }

  private lowerCall(node: FlatNode, block: Block): void {
    const { builder } = this;
    const { signature } = node;
    const args = this.inputs(node, block);
    const value = this.values.expressionFor(node, signature, args);
    const result = value || this.isRead(node) ? builder.defineOutput(node) : null;
    const { metadata, typeArgs } = signature;
    if (value) block.push(assign(node, result!, value));
    else block.push({ kind: 'call', origin: node, node: metadata!, typeArgs, args, result, fired: null });
    if (result && builder.traces) builder.traceExit(node, [result], block);
  }

  private lowerTemplate(node: FlatNode, block: Block): void {
    const { builder } = this;
    const { typeArgs } = node.signature;
    const metadata = node.signature.metadata!;
    const args = this.inputs(node, block);
    if (metadata.template === 'callback') {
      builder.hasCallbacks = true;
      const outputs = metadata.execOutputs.map((_, output) => this.arm(node, output));
      const result = this.isRead(node) ? builder.defineOutput(node) : null;
      block.push({ kind: 'callback', origin: node, node: metadata, typeArgs, args, outputs, result });
      if (result) builder.traceExit(node, [result], block);
      return;
    }
    const result = this.isRead(node) ? builder.defineOutput(node) : null;
    const fired = makeLocal(INT, node, 'fired');
    block.push({ kind: 'call', origin: node, node: metadata, typeArgs, args, result, fired });
    if (result) builder.traceExit(node, [result], block);
    const cases = metadata.execOutputs.map((_, match) => ({ match, block: this.arm(node, match) }));
    block.push({ kind: 'switch', origin: node, value: readLocal(node, fired), cases, otherwise: [] });
  }
}
