import { defineFault } from '../diagnostic.ts';

const pass = 'reporting';

export const tooManyErrors = defineFault({
  code: 'E0190',
  pass,
  title: 'More errors were left out',
  explanation: 'Only the first hundred errors of a file are listed. So many usually have a few causes between them.',
  help: 'Mend those that are shown, and build again.',
  message: (count: number) => `This file has ${count} more error${count === 1 ? '' : 's'}.`,
});

export const tooManyWarnings = defineFault({
  code: 'W0190',
  pass,
  title: 'More warnings were left out',
  explanation: 'Only the first hundred warnings of a file are listed.',
  help: 'Mend those that are shown, or turn a warning off by its code under `diagnostics` in the config.',
  message: (count: number) => `This file has ${count} more warning${count === 1 ? '' : 's'}.`,
});
