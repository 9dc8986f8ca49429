/** The name of the class whose folder a path leads to or into, such as `classes/Door.class/graph_save.json`. */
export function classNameIn(path: string): string {
  const parts = path.split(/[\\/]+/).filter((part) => part !== '' && !part.endsWith('.json') && part !== 'class.ts');
  return (parts.findLast((part) => part.endsWith('.class')) ?? parts.at(-1) ?? '').replace(/\.class$/, '');
}
