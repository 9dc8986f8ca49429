import type { ClassExplanation, Dependency } from '../../build/explain-class.ts';
import { printable } from '../../diagnostics/printable.ts';
import { UsageError } from '../../platform/errors.ts';
import { defineCommand } from '../command.ts';
import { printJson } from '../report.ts';

export default defineCommand({
  describe:
    'Say why a class or a material was last rebuilt and what it depends on, or what a node, an event or a code means',
  positionals: {
    subject: { describe: 'A class, a material, a node, an event, or a code such as E0001', required: true },
  },
  examples: [
    ['pulsar explain Door', 'Why Door was last compiled, what it uses, and who uses it'],
    ['pulsar explain E0001', 'What this error means, and what to do'],
  ],
  async run(args): Promise<number> {
    const { subject, format } = args;
    if (/^[EW]\d{4}$/i.test(subject)) {
      const explanation = (await import('../../diagnostics/explain.ts')).explainCode(subject);
      if (explanation === undefined) throw new UsageError(`There is no diagnostic with the code ${subject}.`);
      if (format === 'json') printJson({ ok: true, code: subject.toUpperCase(), explanation });
      else process.stdout.write(explanation);
      return 0;
    }
    const { loadConfig } = await import('../../config/config.ts');
    const { explainClass } = await import('../../build/explain-class.ts');
    const project = await (await import('../../project/project.ts')).openProject(await loadConfig(args));
    const definition = (await import('../definition.ts')).definitionOf(project, subject);
    if (definition !== undefined) {
      if (format === 'json') printJson({ ok: true, name: subject, explanation: definition });
      else process.stdout.write(definition);
      return 0;
    }
    const explanation = explainClass(project, subject);
    if (format === 'json') printJson({ ok: true, ...explanation });
    else process.stdout.write(`${describe(explanation).map(printable).join('\n')}\n`);
    return 0;
  },
});

function describe({ class: name, reason, failed, inputs, outputs, dependsOn, dependents }: ClassExplanation): string[] {
  const section = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? ['', `${title}:`, ...items.map((item) => `  ${item}`)] : ['', `${title}: nothing`];
  return [
    `${name} was last compiled because ${reason}.${failed ? ' It has errors.' : ''}`,
    ...section('It depends on', [...inputs, ...dependsOn.map(describeDependency)]),
    ...section(
      'What depends on it',
      dependents.map((user) => `${user.class}, through ${user.events.join(', ')}`),
    ),
    ...section(failed ? 'Its last good outputs' : 'Its outputs', outputs),
  ];
}

function describeDependency({ kind, name, found, file }: Dependency): string {
  if (kind === 'names') return `the list of ${name} names, for a near match`;
  return `the ${kind === 'shader' ? 'shader node' : kind} ${name}${found ? (file ? `, in ${file}` : '') : ', which does not exist'}`;
}
