import type { GeneratedCode } from '../emit/code-generator.ts';
import type { BlueprintDocument } from '../graph/model.ts';
import { printConstant } from '../ir/print.ts';
import type { Program } from '../ir/program.ts';
import { bodiesOf, forEachStatement } from '../ir/walk.ts';
import type { Field } from '../nodes/library/metadata.ts';
import type { Plugin, PluginTarget } from './plugin.ts';

export interface MarkdownOptions {
  /** @default 'docs/classes' */
  readonly outDir?: string;
}

/** Adds the target `markdown`, which writes a reference page for each class. */
export default function markdown({ outDir = 'docs/classes' }: MarkdownOptions = {}): Plugin {
  return { name: 'markdown', targets: (): PluginTarget[] => [{ name: 'markdown', outDir, generate }] };
}

function generate(program: Program, document: BlueprintDocument): GeneratedCode {
  const variables = program.variables.filter(({ purpose }) => purpose === null);
  const hostFunctions = program.nodes.filter(({ provider }) => provider === 'host');
  const parts = [
    `# ${asText(program.name)}`,
    asText(document.description),
    table(
      'Traits',
      ['Trait'],
      document.traits.map((id) => [id]),
    ),
    table(
      'Variables',
      ['Name', 'Type', 'Default'],
      variables.map(({ name, type, initial }) => [name, type.text, printConstant(initial)]),
    ),
    table(
      'Entry points',
      ['Name', 'Parameters', 'Can wait'],
      program.handlers.map(({ name, eventName, params, waits }) => [
        eventName ?? name,
        spell(params.map(({ pin, type }) => ({ name: pin, type }))),
        waits ? 'yes' : 'no',
      ]),
    ),
    table(
      'Declares',
      ['Event', 'Fields'],
      program.events.map(({ name, fields }) => [name, spell(fields)]),
    ),
    table(
      'Listens to',
      ['Event', 'Scope'],
      program.subscriptions.map(({ event, scope }) => [event.name, scope]),
    ),
    table(
      'Publishes',
      ['Event'],
      publishedEvents(program).map((name) => [name]),
    ),
    table(
      'Needs from the game',
      ['Function', 'Parameters', 'Result'],
      hostFunctions.map(({ name, params, returns }) => [name, spell(params), returns.text]),
    ),
  ];
  return { files: { 'README.md': `${parts.filter(Boolean).join('\n\n')}\n` } };
}

function publishedEvents(program: Program): string[] {
  const names = new Set<string>();
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      if (statement.kind === 'publish') names.add(statement.event.name);
    });
  }
  return [...names].sort();
}

function spell(fields: readonly Field[]): string {
  return fields.map(({ name, type }) => `${name}: ${type.text}`).join(', ');
}

function table(title: string, heads: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return '';
  const lines = [heads, heads.map(() => '---'), ...rows.map((cells) => cells.map(asText))];
  return `## ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`;
}

/** An underscore within a word means nothing to Markdown, and is easier to read unescaped. */
function asText(text: string): string {
  return text
    .replace(/[\\`*[\]<>|#&~]|\b_|_\b/g, '\\$&')
    .replace(/\s+/g, ' ')
    .trim();
}
