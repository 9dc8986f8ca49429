import type { Json } from '../../graph/model.ts';

/** A bigint keeps all 64 bits. NaN and the infinities are saved as text, since JSON has no such numbers. */
export type Literal = Json | bigint | readonly Literal[] | { readonly [key: string]: Literal };

/** What feeds an input: a literal, an output pin, or a node, which stands for its first data output. */
export type Input = Literal | DraftNode | DraftOutput;
export type Inputs = Readonly<Record<string, Input>>;

/** Types by pin id, in order: `{ exec: 'exec', amount: 'i64' }`. */
export type PinTypes = Readonly<Record<string, string>>;

export const EXEC = 'exec';

export interface DraftWire {
  readonly source: DraftNode;
  readonly sourcePin: string;
  readonly target: DraftNode;
  readonly targetPin: string;
}

/** Pins that a saved node may have although its definition lacks them. They appear when first used. */
const OPTIONAL_OUTPUTS = new Map<string, PinTypes>([
  ['for_loop', { index: 'i64', completed: EXEC }],
  ['for_each', { element: '?', index: 'i64', key: '?', value: '?' }],
  ['while_loop', { completed: EXEC }],
]);

/** A node of a graph that is being built. */
export class DraftNode {
  readonly inputs: Map<string, string>;
  readonly outputs: Map<string, string>;
  /** Literals and settings. Nothing checks what is put here directly. */
  readonly properties = new Map<string, Literal>();

  id: string;
  readonly type: string;
  private readonly wires: DraftWire[];

  constructor(
    id: string,
    type: string,
    pins: { readonly inputs?: PinTypes; readonly outputs?: PinTypes },
    wires: DraftWire[],
  ) {
    this.id = id;
    this.type = type;
    this.wires = wires;
    this.inputs = new Map(Object.entries(pins.inputs ?? {}));
    this.outputs = new Map(Object.entries(pins.outputs ?? {}));
  }

  /** Replaces the generated id. */
  named(id: string): this {
    this.id = id;
    return this;
  }

  /** Gives inputs their literals and wires. */
  with(inputs: Inputs): this {
    for (const [pin, input] of Object.entries(inputs)) {
      if (!this.inputs.has(pin)) throw this.lacks(`input \`${pin}\``, this.inputs);
      const source = input instanceof DraftNode ? input.out() : input;
      if (source instanceof DraftOutput) source.to(this, pin);
      else this.properties.set(pin, source);
    }
    return this;
  }

  /** An output by its id; without one, the first data output. */
  out(pin: string = this.first('outputs', false)): DraftOutput {
    if (!this.outputs.has(pin)) {
      const optional = OPTIONAL_OUTPUTS.get(this.type)?.[pin];
      if (typeof optional !== 'string') throw this.lacks(`output \`${pin}\``, this.outputs);
      this.outputs.set(pin, optional);
    }
    return new DraftOutput(this, pin, this.wires);
  }

  /** Runs the nodes in turn from the first exec output, and gives the last. */
  next(...chain: DraftNode[]): DraftNode {
    return chain.length === 0 ? this : this.out(this.first('outputs', true)).next(...chain);
  }

  /** Runs the nodes in turn from the named exec output, and gives this node, so that calls can follow for others. */
  on(pin: string, ...chain: DraftNode[]): this {
    this.out(pin).next(...chain);
    return this;
  }

  /** The id of the first exec pin, or data pin, on a side. */
  first(side: 'inputs' | 'outputs', exec: boolean): string {
    for (const [pin, type] of this[side]) if ((type === EXEC) === exec) return pin;
    throw this.lacks(`${exec ? 'exec' : 'data'} ${side}`, this[side]);
  }

  private lacks(what: string, pins: Map<string, string>): Error {
    return new Error(`The node \`${this.type}\` has no ${what}. It has: ${[...pins.keys()].join(', ') || 'none'}.`);
  }
}

export class DraftOutput {
  readonly node: DraftNode;
  readonly pin: string;
  private readonly wires: DraftWire[];

  constructor(node: DraftNode, pin: string, wires: DraftWire[]) {
    this.node = node;
    this.pin = pin;
    this.wires = wires;
  }

  /** Draws one wire. The target's pin is not checked. */
  to(target: DraftNode, targetPin: string): DraftNode {
    this.wires.push({ source: this.node, sourcePin: this.pin, target, targetPin });
    return target;
  }

  /** Runs the nodes in turn from this exec output, and gives the last. */
  next(...chain: DraftNode[]): DraftNode {
    let last: DraftNode | undefined;
    for (const node of chain) last = last ? last.next(node) : this.to(node, node.first('inputs', true));
    return last ?? this.node;
  }
}
