import { defineFault } from '../diagnostic.ts';

export const HOST_METHOD_CLASH = defineFault({
  code: 'E0801',
  pass: 'emit-rust',
  title: 'Two host functions need one method',
  explanation:
    'The game implements each host function as a method of `GameHost`, named after the node in snake case. Two nodes ' +
    'whose names differ only in case or punctuation would need the same method.',
  help: 'Rename one of the functions, or use the same node in both places.',
  message: (first: string, second: string, method: string) =>
    `The host functions \`${first}\` and \`${second}\` would both be the method \`${method}\`.`,
});
