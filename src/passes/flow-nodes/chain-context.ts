import type { Block, Expression } from '../../ir/program.ts';
import type { FlatNode } from '../flat-graph.ts';
import type { ProgramBuilder } from '../lower/program-builder.ts';
import type { ValueLowering } from '../lower/values.ts';

/** Stands for every exit of a node, whichever output it leaves by. */
export const ALL_OUTPUTS = -2;

/** What a flow node needs in order to lower its inputs and the chains that leave it. */
export interface ChainContext {
  readonly builder: ProgramBuilder;
  readonly values: ValueLowering;
  /** Evaluates all of a node's inputs into the block, and returns a function that gives each one by its pin. */
  evaluate(node: FlatNode, block: Block): (pin: string) => Expression;
  /** Returns `block`, after adding to it what `prepare` writes and then what one of a node's outputs runs. */
  arm(node: FlatNode, output: number, block?: Block, prepare?: (block: Block) => void): Block;
  /** Goes on through an output in the present block, once the node's own statements are in it. */
  follow(node: FlatNode, output: number): void;
}

/** Turns one flow node into plain statements at the end of the block. */
export type Lowering = (chains: ChainContext, node: FlatNode, block: Block) => void;
