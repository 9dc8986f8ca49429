import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { Scenario, Step } from '../reference/scenario.ts';
import { Dice } from './dice.ts';

/**
 * A gene is a number from which all the choices for one piece of a graph follow. Any lists of genes give a valid
 * project, so a failing recipe is shrunk by leaving genes out.
 */
export interface Recipe {
  layout: number;
  parts: number[][];
  main: number[];
}

export interface Generator {
  /** The greatest lengths of `parts`, of each part, and of `main`. */
  sizes: { parts: number; part: number; main: number };
  /** Gives the text of each class, whose names start with `name`, and a scenario whose expectations are blank. */
  generate(name: string, recipe: Recipe): { classes: Record<string, string>; script: Scenario };
}

/** Each list has from half to all of its greatest length. */
export function rollRecipe({ sizes }: Generator, dice: Dice): Recipe {
  const list = <T>(most: number, item: () => T) => Array.from({ length: most - dice.below((most >> 1) + 1) }, item);
  const gene = () => dice.below(2 ** 31);
  return { layout: gene(), parts: list(sizes.parts, () => list(sizes.part, gene)), main: list(sizes.main, gene) };
}

/** Most classes get UUIDs for ids, as the editor gives, so that nothing can lean on ids that count up. */
export function newClass(name: string, dice: Dice) {
  const ids = new Dice(dice.below(2 ** 31));
  const hex = (digits: number) =>
    ids
      .below(16 ** digits)
      .toString(16)
      .padStart(digits, '0');
  const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(6)}${hex(6)}`;
  return new GraphBuilder(name, dice.chance(75) ? { nodeId: uuid } : {});
}

/** Marks the place from which the real back ends play the rest of a scenario a second time. */
export const SAVE: Step[] = [{ printed: [] }, { errors: 0 }, { save: 'here' }];

/** The steps that compare all that has happened, and these variables of these instances. */
export function lookAt(instances: string[], variables: string[]): Step[] {
  const paths = instances.flatMap((instance) => variables.map((variable) => [`${instance}.${variable}`, null]));
  return [{ printed: [] }, { errors: 0 }, { expect: Object.fromEntries(paths) }];
}
