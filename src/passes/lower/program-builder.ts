import { BOOL, FLOAT, INT, type Type } from '../../graph/types.ts';
import { assign, makeLocal, makeRoutine, readLocal } from '../../ir/construct.ts';
import type {
  Block,
  Expression,
  Handler,
  Local,
  Program,
  ReadLocal,
  Routine,
  StatePurpose,
  Variable,
} from '../../ir/program.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode, Wire } from '../flat-graph.ts';
import { hasSeparateOutputs, resultOf } from '../signature.ts';

const STATE_TYPES: Partial<Record<StatePurpose, Type>> = {
  do_n: INT,
  multi_gate_index: INT,
  retrigger_deadline: FLOAT,
  delta_time: FLOAT,
};

/** One output of a node that sets its outputs one by one, and the block for which it was last set. */
interface SeparateOutput {
  readonly local: Local;
  setIn: Block | null;
  setAtDepth: number;
}

/** The program as it grows: its routines, hidden state and the locals that hold exec nodes' outputs. */
export class ProgramBuilder {
  readonly traces: boolean;
  readonly routines: Routine[] = [];
  /** The blocks around the statement being lowered, outermost first. */
  readonly openBlocks: Block[] = [];
  /** The reads of an output that are not inside the block that sets it. `checkOutputs` looks into each. */
  readonly doubtfulReads = new Map<ReadLocal, Wire>();
  /** The variables that are read from other instances, each once. */
  readonly watched = new Map<string, Program['watches'][number]>();
  hasCallbacks = false;
  deltaTimeVariable: Variable | null = null;
  /** The handler whose own body is being lowered, if it is not a routine's. */
  handler: Handler | null = null;
  private readonly separateOutputs = new Map<FlatNode, SeparateOutput[]>();
  private readonly unfilled: (() => void)[] = [];
  readonly context: ClassContext;
  readonly variables: Variable[];

  constructor(context: ClassContext, variables: Variable[]) {
    this.context = context;
    this.variables = variables;
    this.traces = context.options.trace;
  }

  /** Makes a routine now and fills it later, so that lowering does not recurse through routines. */
  routine(node: FlatNode, fill: (block: Block) => void): Routine {
    const routine = makeRoutine(node.drawn, []);
    this.routines.push(routine);
    this.unfilled.push(() => this.within(routine.block, fill));
    return routine;
  }

  fillRoutines(): void {
    this.handler = null;
    for (const fill of this.unfilled) fill();
  }

  within(block: Block, fill: (block: Block) => void): Block {
    this.openBlocks.push(block);
    fill(block);
    this.openBlocks.pop();
    return block;
  }

  /** Hidden state of a flow node, under the engine's name and id for it. */
  state(purpose: StatePurpose, node: FlatNode | null): Variable {
    const type = STATE_TYPES[purpose] ?? BOOL;
    const variable: Variable = {
      index: this.variables.length,
      id: node ? `bp-state:${purpose}:${node.id}` : `bp-state:${purpose}`,
      name: node ? `__bp_${purpose}_${node.id}` : `__bp_${purpose}`,
      type,
      initial: type === BOOL ? false : 0,
      purpose,
      origin: node,
    };
    this.variables.push(variable);
    return variable;
  }

  deltaTime(): Variable {
    this.deltaTimeVariable ??= this.state('delta_time', null);
    return this.deltaTimeVariable;
  }

  /** A local that is set more than once. */
  sharedLocal(type: Type, node: FlatNode, pin: string): Local {
    const local = makeLocal(type, node, pin);
    local.storage = 'shared';
    return local;
  }

  /** The local for an exec node's output, which the innermost open block is about to set. */
  defineOutput(node: FlatNode): Local {
    node.setAtDepth = this.openBlocks.length - 1;
    node.setIn = this.openBlocks[node.setAtDepth] ?? null;
    return this.outputOf(node);
  }

  outputOf(node: FlatNode): Local {
    const { name, type } = resultOf(node.signature);
    node.local ??= makeLocal(type.runtime, node, name);
    return node.local;
  }

  /** As `defineOutput`, for one output of a node that `hasSeparateOutputs`. */
  defineSeparateOutput(node: FlatNode, output: number): Local {
    const separate = this.separateOutput(node, output);
    separate.setAtDepth = this.openBlocks.length - 1;
    separate.setIn = this.openBlocks[separate.setAtDepth] ?? null;
    return separate.local;
  }

  private separateOutput(node: FlatNode, output: number): SeparateOutput {
    const all = this.separateOutputs.getOrInsertComputed(node, () =>
      node.signature.outputs.map(({ name, type }) => ({
        local: makeLocal(type.runtime, node, name),
        setIn: null,
        setAtDepth: 0,
      })),
    );
    const found = all[output];
    if (!found) throw new Error(`Node ${node.label} has no output ${output}.`);
    return found;
  }

  readOutput(wire: Wire): Expression {
    const { source, target } = wire;
    const handler = source.signature.role === 'entry' ? source.signature.handler : null;
    const separate = !handler && hasSeparateOutputs(source.signature) ? this.separateOutput(source, wire.output) : null;
    const local = handler?.params[wire.output] ?? separate?.local ?? this.outputOf(source);
    const read = readLocal(target, local);
    const { setIn, setAtDepth } = separate ?? source;
    const follows = handler ? handler === this.handler : setIn !== null && this.openBlocks[setAtDepth] === setIn;
    if (!follows) {
      local.storage = 'body';
      this.doubtfulReads.set(read, wire);
    }
    return read;
  }

  /** When tracing, records a node's inputs and gives them back. */
  traceEntry(node: FlatNode, args: Expression[], block: Block): Expression[] {
    if (!this.traces) return args;
    const locals = args.map((arg, index) => {
      const local = makeLocal(arg.type, node, node.signature.inputs[index]?.name ?? '');
      block.push(assign(node, local, arg));
      return local;
    });
    const pins = locals.map(({ pin }) => pin);
    const read = (): Expression[] => locals.map((local) => readLocal(node, local));
    block.push({ kind: 'trace', origin: node, phase: 'enter', pins, args: read() });
    return read();
  }

  traceExit(node: FlatNode, outputs: readonly Local[], block: Block): void {
    if (!this.traces || outputs.length === 0) return;
    const args = outputs.map((local) => readLocal(node, local));
    block.push({ kind: 'trace', origin: node, phase: 'exit', pins: outputs.map(({ pin }) => pin || 'result'), args });
  }
}
