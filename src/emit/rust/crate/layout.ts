import { compareBytes } from '../../../ir/constants.ts';
import { classModuleName, classStructName, NameTable, nameHash } from '../names.ts';

export const CLASSES_FOLDER = 'src/classes';

/**
 * How many shard crates a project of up to so many classes has. Few steps, because each one moves every class; wide
 * shards at first, because each crate costs a run of rustc.
 */
const SHARD_STEPS: readonly (readonly [classes: number, shards: number])[] = [
  [32, 0],
  [256, 16],
  [2048, 128],
  [Number.POSITIVE_INFINITY, 512],
];

export interface ClassPlace {
  readonly module: string;
  readonly struct: string;
  /** What `classes` re-exports the struct as. */
  readonly alias: string;
}

/** Each class's names in the crate, in the byte order of the classes' own. */
export function placeClasses(names: readonly string[]): Map<string, ClassPlace> {
  const modules = new NameTable();
  const aliases = new NameTable([], '');
  return new Map(
    names.toSorted(compareBytes).map((name) => {
      const struct = classStructName(name);
      return [name, { module: modules.claim(classModuleName(name)), struct, alias: aliases.claim(struct) }];
    }),
  );
}

/** Where each class's files go, from the crate's root. Sharding does not move them. */
export function classFolders(names: readonly string[]): Map<string, string> {
  return new Map([...placeClasses(names)].map(([name, { module }]) => [name, `${CLASSES_FOLDER}/${module}`]));
}

export interface ShardPlace<Class> {
  readonly package: string;
  readonly folder: string;
  readonly classes: Class[];
}

/** The shards that hold these classes, in a project of `classCount`. A small project has none. */
export function shardsOf<Class extends { readonly name: string }>(
  crateName: string,
  classes: readonly Class[],
  classCount: number,
): ShardPlace<Class>[] {
  const count = shardCount(classCount);
  if (count === 0) return [];
  const shards = Array.from({ length: count }, (_, index): ShardPlace<Class> => {
    const number = `${index}`.padStart(`${count}`.length, '0');
    return { package: `${crateName}-shard-${number}`, folder: `shards/${number}`, classes: [] };
  });
  for (const placed of classes) shards[shardOf(placed.name, count)]!.classes.push(placed);
  return shards.filter((shard) => shard.classes.length > 0);
}

function shardCount(classes: number): number {
  return SHARD_STEPS.find(([limit]) => classes <= limit)![1];
}

/** By the name alone, so that adding or removing a class changes one shard. */
function shardOf(name: string, shards: number): number {
  return nameHash(name) % shards;
}
