/** The standard nodes that the engine, and so the editor's own compiler, does not have. */
export const ADDED_NODES: ReadonlySet<string> = new Set([
  ...['negate', 'select', 'truncate_to_int', 'floor_to_int', 'ceil_to_int', 'round_to_int'],
  ...['for_each', 'array_remove', 'hashset_remove', 'hashset_len'],
]);
