import { randomReadTwice } from '../../diagnostics/catalogue/passes.ts';
import { ENTITY, FLOAT, INT, type Type } from '../../graph/types.ts';
import {
  assign,
  branch,
  convert,
  gosub,
  literal,
  makeLocal,
  operation,
  readLocal,
  readVariable,
} from '../../ir/construct.ts';
import type { Block, Expression, Local } from '../../ir/program.ts';
import { CALL_SIZE, LARGEST_EXPRESSION } from '../../ir/walk.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { FlatNode, Input, Wire } from '../flat-graph.ts';
import { positionOf } from '../saved-pins.ts';
import { hasSeparateOutputs, resultOf, type SignatureOf, signatureOf } from '../signature.ts';
import { lowerPeek } from './instances.ts';
import { lowerOperator } from './operators.ts';
import type { ProgramBuilder } from './program-builder.ts';

/**
 * Each exec node evaluates its pure nodes afresh, so widely shared ones could multiply the code. Once the pure nodes
 * have been lowered this many times each on average, the large shared ones are outlined: each becomes a routine.
 */
const REPEATS_BEFORE_OUTLINING = 8;
const REPEATS_ALWAYS_ALLOWED = 2_000;
const LARGEST_REPEATED_VALUE = 16;

/** The argument for a node's pin, or for its first pin. `args` has one for each of the signature's inputs. */
export function argumentFor(node: FlatNode, args: readonly Expression[], pin?: string): Expression {
  const arg = args[pin === undefined ? 0 : positionOf(node.signature.inputs, pin)];
  if (!arg) throw new Error(`Node ${node.label} has no input ${pin ?? 'at all'}.`);
  return arg;
}

/**
 * Lowers the pure nodes behind an exec node's inputs. Each is evaluated afresh for that exec node, once, in parameter
 * order. One with effects becomes a statement, one that is read twice becomes a temporary, and any other is inlined.
 */
export class ValueLowering {
  private evaluation = 0;
  private readonly stack: FlatNode[] = [];
  private allowance: number;
  private outlined: Set<FlatNode> | null = null;
  /** Counts evaluations at run time, so that an outlined value knows whether it is still fresh. */
  private counter: Local | null = null;
  private counterIsCurrent = false;
  /** The size of the expression that `input` gave last. */
  private inputSize = 0;
  private readonly builder: ProgramBuilder;
  private readonly pureOrder: readonly FlatNode[];

  constructor(builder: ProgramBuilder, pureOrder: readonly FlatNode[]) {
    this.builder = builder;
    this.pureOrder = pureOrder;
    this.allowance = REPEATS_ALWAYS_ALLOWED + REPEATS_BEFORE_OUTLINING * pureOrder.length;
  }

  /** All of an exec node's inputs. */
  inputs(node: FlatNode, block: Block): Expression[] {
    this.begin(node);
    return this.remainingInputs(node, block);
  }

  /** Starts a fresh evaluation of a node's inputs, to be taken one by one with `evaluate`. */
  begin(node: FlatNode): void {
    if (this.allowance < 0) this.outlined ??= chooseOutlined(this.pureOrder);
    const { stack, outlined } = this;
    const evaluation = ++this.evaluation;
    this.counterIsCurrent = false;
    for (let reader: FlatNode | undefined = node; reader; reader = stack.pop()) {
      for (const input of reader.inputs) {
        if (input?.kind !== 'wire' || input.broken || input.source.isExec) continue;
        const { source } = input;
        if (source.evaluation === evaluation) {
          source.uses++;
          continue;
        }
        if (
          source.evaluation !== 0 &&
          source.signature.role === 'call' &&
          source.signature.metadata.effects === 'random'
        ) {
          this.builder.context.findings.at(source, undefined, randomReadTwice, source.label);
        }
        source.evaluation = evaluation;
        source.uses = 1;
        source.cursor = -1;
        this.allowance--;
        if (!outlined?.has(source)) stack.push(source);
      }
    }
  }

  /** One input. What it needs is added to `block`, which must enclose the blocks given for later inputs. */
  evaluate(node: FlatNode, field: Field, index: number, block: Block): Expression {
    const input = node.inputs[index];
    if (isPending(input)) this.compute(input.source, block);
    return this.input(node, field, input, block);
  }

  /** A call as an expression. It is undefined if the call has effects or can fail, and so must be a statement. */
  expressionFor(node: FlatNode, signature: SignatureOf<'call'>, args: Expression[]): Expression | undefined {
    const { metadata } = signature;
    // The outputs of a break node are parts of its input.
    if (metadata.derived?.operation === 'break') return argumentFor(node, args);
    const operated = metadata.provider === 'standard' ? lowerOperator(node, metadata.name, args) : undefined;
    if (operated) return operated;
    if (metadata.name.startsWith('make_literal_') && metadata.provider === 'standard') {
      const value = argumentFor(node, args);
      const declared = metadata.returns;
      if (declared === declared.runtime) return value;
      // The type checker has held a literal on this pin to the narrow type's range.
      if (value.kind === 'literal' && node.inputs[0] === value) {
        return value.type === FLOAT ? literal(node, FLOAT, Math.fround(Number(value.value))) : value;
      }
    }
    if (signature.effectful || signature.outputs.length === 0) return undefined;
    const { typeArgs } = signature;
    return { kind: 'apply', type: resultOf(signature).type.runtime, origin: node, args, node: metadata, typeArgs };
  }

  private remainingInputs(node: FlatNode, block: Block): Expression[] {
    const args: Expression[] = [];
    for (const field of node.signature.inputs) args.push(this.evaluate(node, field, args.length, block));
    return args;
  }

  /** Lowers a pure node after all that it reads. Chains can be very long, so this keeps its own stack. */
  private compute(start: FlatNode, block: Block): void {
    const { stack } = this;
    start.cursor = 0;
    stack.push(start);
    for (let node = stack.at(-1); node; node = stack.at(-1)) {
      if (this.outlined?.has(node)) {
        stack.pop();
        this.callOutlined(node, block);
      } else if (node.cursor < node.inputs.length) {
        const input = node.inputs[node.cursor++];
        if (!isPending(input)) continue;
        input.source.cursor = 0;
        stack.push(input.source);
      } else {
        stack.pop();
        this.finish(node, block);
      }
    }
  }

  private finish(node: FlatNode, block: Block): void {
    node.value = null;
    node.local = null;
    node.size = 1;
    // A variable is simply read again by each of its readers.
    if (node.signature.role === 'get' && !this.builder.traces) return;
    const args: Expression[] = [];
    let size = 0;
    for (const field of node.signature.inputs) {
      args.push(this.input(node, field, node.inputs[args.length], block));
      size += this.inputSize;
    }
    const value = this.valueOf(node, this.builder.traceEntry(node, args, block), block);
    size += value.kind === 'apply' ? CALL_SIZE : 1;
    if (value.kind === 'local' && value.local.origin === node) {
      // A call has put it in a temporary already.
      node.local = value.local;
    } else if (this.builder.traces || size > LARGEST_EXPRESSION || (node.uses > 1 && !isFreeToRepeat(node, value))) {
      node.local = makeLocal(value.type, node, resultOf(node.signature).name);
      block.push(assign(node, node.local, value));
    } else {
      node.value = value;
      node.size = size;
    }
    if (node.local) this.builder.traceExit(node, [node.local], block);
  }

  /** What a node that is not a flow node gives, for these arguments. */
  valueOf(node: FlatNode, args: Expression[], block: Block): Expression {
    const { signature } = node;
    const type = resultOf(signature).type.runtime;
    switch (signature.role) {
      case 'get':
        return readVariable(node, signature.variable);
      case 'delta-time':
        return readVariable(node, this.builder.deltaTime());
      case 'convert':
        return convert(node, type, argumentFor(node, args));
      case 'slot':
        if (node.inputs[0]?.kind === 'wire') return convert(node, type, argumentFor(node, args));
        return signature.slot ? { kind: 'slot', type, origin: node, ...signature.slot } : ownComponent(node, type);
      case 'peek':
        return lowerPeek(this.builder, node, signature, argumentFor(node, args), block);
      case 'call':
        return this.call(node, signature, args, block);
      default:
        throw new Error(`Node ${node.label} gives no value.`);
    }
  }

  private call(node: FlatNode, signature: SignatureOf<'call'>, args: Expression[], block: Block): Expression {
    const expression = this.expressionFor(node, signature, args);
    if (expression) return expression;
    const { name, type } = resultOf(signature);
    const result = makeLocal(type.runtime, node, name);
    const { metadata, typeArgs } = signature;
    block.push({ kind: 'call', origin: node, node: metadata, typeArgs, args, result, fired: null });
    return readLocal(node, result);
  }

  /** An input whose source, if it is a pure node, has been computed. */
  private input(node: FlatNode, { type: declared }: Field, input: Input, block: Block): Expression {
    this.inputSize = 1;
    if (input?.kind === 'literal') return input;
    const { role } = node.signature;
    const type = declared.runtime;
    if (input?.kind !== 'wire' || input.broken) {
      return type.kind === 'component' && !type.isValue
        ? ownComponent(node, type)
        : literal(node, type, this.builder.context.defaultOf(role === 'call' ? declared : type));
    }
    const value = this.output(input);
    if (input.conversion === null) return value;
    this.inputSize++;
    if (input.conversion === 'built-in') return convert(node, type, value);
    return this.call(node, signatureOf(input.conversion), [value], block);
  }

  private output(wire: Wire): Expression {
    const { source, target, output } = wire;
    const { signature } = source;
    let whole: Expression;
    if (source.isExec) {
      whole = this.builder.readOutput(wire);
      if (hasSeparateOutputs(signature)) return whole;
    } else if (source.local) {
      whole = readLocal(target, source.local);
    } else {
      whole = source.value ?? this.valueOf(source, [], []);
      // The optimiser marks single reads, so no two readers may share one.
      if (whole.kind === 'local' || whole.kind === 'variable') whole = { ...whole };
      this.inputSize = source.size;
    }
    if (output === 0) return whole;
    this.inputSize++;
    return { kind: 'part', type: wire.carried.runtime, origin: source, args: [whole], index: output - 1 };
  }

  private callOutlined(node: FlatNode, block: Block): void {
    const { builder } = this;
    this.counter ??= builder.sharedLocal(INT, node, 'evaluation');
    const { counter } = this;
    if (!this.counterIsCurrent) {
      block.push(assign(node, counter, operation(node, 'add', [readLocal(node, counter), literal(node, INT, 1)])));
      this.counterIsCurrent = true;
    }
    if (!node.routine) {
      const { name, type } = resultOf(node.signature);
      const result = builder.sharedLocal(type.runtime, node, name);
      const computedAt = builder.sharedLocal(INT, node, 'evaluation');
      node.local = result;
      node.routine = builder.routine(node, (body) => {
        const refresh: Block = [assign(node, computedAt, readLocal(node, counter))];
        body.push(
          branch(node, operation(node, 'not_equals', [readLocal(node, computedAt), readLocal(node, counter)]), refresh),
        );
        this.begin(node);
        this.counterIsCurrent = true;
        const args = builder.traceEntry(node, this.remainingInputs(node, refresh), refresh);
        refresh.push(assign(node, result, this.valueOf(node, args, refresh)));
        builder.traceExit(node, [result], refresh);
      });
    }
    block.push(gosub(node, node.routine));
  }
}

function isPending(input: Input): input is Wire {
  return input?.kind === 'wire' && !input.broken && !input.source.isExec && input.source.cursor < 0;
}

/** Each reader of a break node takes its own field from the struct, so the struct is not copied for them. */
function isFreeToRepeat({ signature }: FlatNode, { kind }: Expression): boolean {
  const isBreak = signature.role === 'call' && signature.metadata.derived?.operation === 'break';
  return kind === 'literal' || (isBreak && (kind === 'local' || kind === 'variable'));
}

function ownComponent(node: FlatNode, type: Type): Expression {
  return convert(node, type, { kind: 'self', type: ENTITY, origin: node });
}

/** The shared values that are too large to repeat, or whose effects would be repeated within one evaluation. */
function chooseOutlined(pureOrder: readonly FlatNode[]): Set<FlatNode> {
  const outlined = new Set<FlatNode>();
  const weights = new Map<FlatNode, number>();
  for (const node of pureOrder) {
    const { signature } = node;
    let weight = signature.role === 'peek' || (signature.role === 'call' && signature.effectful) ? Infinity : 1;
    for (const input of node.inputs) if (input?.kind === 'wire') weight += weights.get(input.source) ?? 1;
    if (node.readers > 1 && weight > LARGEST_REPEATED_VALUE && node.signature.role !== 'broken') outlined.add(node);
    else weights.set(node, weight);
  }
  return outlined;
}
