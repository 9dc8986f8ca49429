import { BOOL, INT } from '../../graph/types.ts';
import { BRANCH_MARK } from '../../ir/branch-mark.ts';
import { assign, gosub, literal, makeLocal, readLocal, store } from '../../ir/construct.ts';
import type { Block, Expression, Local, Variable } from '../../ir/program.ts';
import { halvesOf } from '../../nodes/library/async-nodes.ts';
import type { FlatNode } from '../flat-graph.ts';
import { ALL_OUTPUTS, type ChainContext } from '../flow-nodes/chain-context.ts';
import { FLOW_NODES } from '../flow-nodes/table.ts';
import { lowerMatch } from '../flow-nodes/variants.ts';
import type { SignatureOf } from '../signature.ts';
import { lowerSpawn } from './instances.ts';
import type { ProgramBuilder } from './program-builder.ts';
import { argumentFor, type ValueLowering } from './values.ts';

/** Deeper than this, a chain moves to a routine. Flow nodes add a few levels of their own, within `MAX_BLOCK_DEPTH`. */
const DEEPEST_CHAIN = 32;

/** Lowers exec chains depth first, in the order in which they run. */
export class ChainLowering implements ChainContext {
  /** The nodes still to lower, with the next one last. Each call of `run` takes only those that it was given. */
  private readonly pending: FlatNode[] = [];
  /** For each pending node, whether it is to be lowered right here even if several wires lead to it. */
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

  arm(node: FlatNode, output: number, block: Block = [], prepare?: (block: Block) => void): Block {
    const { builder } = this;
    builder.openBlocks.push(block);
    const pin = builder.traces ? node.signature.execOutputs?.[output] : undefined;
    if (pin !== undefined) {
      block.push({
        kind: 'trace',
        origin: node,
        phase: 'exit',
        pins: [BRANCH_MARK + pin],
        args: [literal(node, BOOL, true)],
      });
    }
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

  follow({ exits }: FlatNode, output: number): void {
    for (let index = exits.length - 1; index >= 0; index--) {
      const wire = exits[index];
      if (!wire || (output !== ALL_OUTPUTS && wire.output !== output)) continue;
      this.pending.push(wire.target);
      this.inPlace.push(false);
    }
  }

  evaluate(node: FlatNode, block: Block): (pin: string) => Expression {
    const args = this.inputs(node, block);
    return (pin): Expression => argumentFor(node, args, pin);
  }

  private inputs(node: FlatNode, block: Block): Expression[] {
    return this.builder.traceEntry(node, this.values.inputs(node, block), block);
  }

  private lowerExits(node: FlatNode, output: number, block: Block): void {
    const base = this.pending.length;
    this.follow(node, output);
    this.run(base, block);
  }

  private run(base: number, block: Block): void {
    const { pending, inPlace } = this;
    const next = (): FlatNode | undefined => (pending.length > base ? pending.pop() : undefined);
    for (let node = next(); node; node = next()) {
      if (inPlace.pop() || node.arrivals <= 1) {
        this.lowerNode(node, block);
        if (!node.join) continue;
        pending.push(node.join);
        inPlace.push(true);
      } else if (!node.isJoin) {
        this.callMerge(node, block);
      }
    }
  }

  private callMerge(node: FlatNode, block: Block): void {
    node.routine ??= this.builder.routine(node, (body) => this.lowerFrom(node, body));
    block.push(gosub(node.drawn, node.routine));
  }

  private lowerNode(node: FlatNode, block: Block): void {
    const { builder } = this;
    const { signature } = node;
    switch (signature.role) {
      case 'junction':
      case 'broken':
      case 'event':
      case 'host':
        break;
      case 'entry':
        builder.traceEntry(node, [], block);
        builder.traceExit(node, signature.handler.params, block);
        break;
      case 'set':
        this.lowerSetter(node, signature.variable, block);
        break;
      case 'dispatch':
        block.push({ kind: 'dispatch', origin: node, handler: signature.handler, args: this.inputs(node, block) });
        break;
      case 'publish': {
        const { event, channel, relays } = signature;
        block.push({ kind: 'publish', origin: node, event, channel, relays, args: this.inputs(node, block) });
        break;
      }
      case 'spawn':
        lowerSpawn(builder, node, signature, this.inputs(node, block), block);
        break;
      case 'match':
        lowerMatch(this, node, signature.data, block);
        return;
      case 'flow':
        FLOW_NODES.get(signature.name)?.lower(this, node, block);
        return;
      case 'call':
        if (signature.metadata.template) {
          this.lowerTemplate(node, signature, block);
          return;
        }
        this.lowerCall(node, signature, block);
        break;
      default:
        this.lowerValue(node, block);
    }
    this.follow(node, ALL_OUTPUTS);
  }

  /** The local for a node's output, if anything reads it. */
  private outputIfRead(node: FlatNode): Local | null {
    const isRead = node.signature.outputs.length > 0 && (node.readers > 0 || this.builder.traces);
    return isRead ? this.builder.defineOutput(node) : null;
  }

  private lowerSetter(node: FlatNode, variable: Variable, block: Block): void {
    const value = argumentFor(node, this.inputs(node, block));
    const output = this.outputIfRead(node);
    if (output) {
      block.push(assign(node, output, value), store(node, variable, readLocal(node, output)));
      this.builder.traceExit(node, [output], block);
    } else {
      block.push(store(node, variable, value));
    }
  }

  /** Lowers a node that only gives a value, but that was saved with exec pins. */
  private lowerValue(node: FlatNode, block: Block): void {
    const value = this.values.valueOf(node, this.inputs(node, block), block);
    const output = this.builder.defineOutput(node);
    block.push(assign(node, output, value));
    this.builder.traceExit(node, [output], block);
  }

  private lowerCall(node: FlatNode, signature: SignatureOf<'call'>, block: Block): void {
    const { builder } = this;
    const args = this.inputs(node, block);
    const value = this.values.expressionFor(node, signature, args);
    const result = value ? builder.defineOutput(node) : this.outputIfRead(node);
    const { metadata, typeArgs } = signature;
    if (value && result) block.push(assign(node, result, value));
    else if (metadata.waits) {
      const { start, finish } = halvesOf(metadata);
      block.push(
        { kind: 'call', origin: node, node: start, typeArgs, args, result: null, fired: null },
        { kind: 'wait', origin: node, until: 'task', value: literal(node, INT, 0) },
        {
          kind: 'call',
          origin: node,
          node: finish,
          typeArgs: [metadata.returns.runtime],
          args: [],
          result,
          fired: null,
        },
      );
    } else block.push({ kind: 'call', origin: node, node: metadata, typeArgs, args, result, fired: null });
    if (result && builder.traces) builder.traceExit(node, [result], block);
  }

  private lowerTemplate(node: FlatNode, { metadata, typeArgs }: SignatureOf<'call'>, block: Block): void {
    const { builder } = this;
    const args = this.inputs(node, block);
    if (metadata.template === 'callback') {
      builder.hasCallbacks = true;
      const outputs = metadata.execOutputs.map((_, output) => this.arm(node, output));
      const result = this.outputIfRead(node);
      block.push({ kind: 'callback', origin: node, node: metadata, typeArgs, args, outputs, result });
      if (result) builder.traceExit(node, [result], block);
      return;
    }
    const result = this.outputIfRead(node);
    const fired = makeLocal(INT, node, 'fired');
    block.push({ kind: 'call', origin: node, node: metadata, typeArgs, args, result, fired });
    if (result) builder.traceExit(node, [result], block);
    const cases = metadata.execOutputs.map((_, match) => ({ match, block: this.arm(node, match) }));
    block.push({ kind: 'switch', origin: node, value: readLocal(node, fired), cases, otherwise: [] });
  }
}
