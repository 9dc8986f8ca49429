import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { TestProject } from '../support/project.ts';

/* Small classes, each with one kind of dependency. */

export function greeter(message = 'hello') {
  const g = new GraphBuilder();
  g.node('begin_play').next(g.node('println', { message }));
  return g.save();
}

export function broken() {
  const g = new GraphBuilder();
  g.node('begin_play').next(g.custom('printlm', { inputs: { exec: 'exec' } }));
  return g.save();
}

/** Has one warning: a fraction on an int pin. */
export function sloppy() {
  const g = new GraphBuilder().variable('count', 'i64', 0);
  g.node('begin_play').next(g.set('count', 1.5).named('setter'));
  return g.save();
}

/** Declares `opened`, and hears the same event of the other classes. */
export function announcer({ type = 'i64', message = 'opened', hears = [] as string[] } = {}) {
  const g = new GraphBuilder();
  g.event('opened', { by: type }).next(g.node('println', { message }));
  for (const other of hears) g.listen(`${other}.opened`, {}, 'global').next(g.node('println', { message: other }));
  return g.save();
}

const STEP = { inputs: { exec: 'exec' }, outputs: { done: 'exec' } };

/** Each macro prints its text, or calls the macro that `@name` names. */
export function library(macros: Record<string, string>) {
  const g = new GraphBuilder('Steps');
  for (const [id, text] of Object.entries(macros)) {
    const m = g.macro(id, STEP);
    m.entry.next(
      text.startsWith('@') ? m.custom(`macro:${text.slice(1)}`, STEP) : m.node('println', { message: text }),
      m.exit,
    );
  }
  return g.saveLibrary();
}

export function caller(type: string) {
  const g = new GraphBuilder();
  g.node('begin_play').next(g.custom(type, STEP));
  return g.save();
}

export function implementer(trait: string) {
  const g = new GraphBuilder('Blueprint', { traits: [trait] });
  g.event('open').next(g.node('println', { message: 'open' }));
  return g.save();
}

export function trait(id: string, methods: string[]) {
  return {
    schemaVersion: 1,
    typeKind: 'trait',
    id,
    name: id,
    methods: methods.map((name) => ({ name, signature: { params: [] } })),
  };
}

export function hostCaller(type: string) {
  const g = new GraphBuilder();
  g.node('begin_play').next(g.host('native::audio::play_jingle', { params: { volume: type } }, { volume: 1 }));
  return g.save();
}

/** The same meaning in other bytes: a header, CRLF, other positions, and every object's keys reversed. */
export function resaved(text: string, x = 777) {
  const saved = JSON.parse(text.slice(text.indexOf('{')), (key, value) => {
    if (key === 'position') return { x, y: 1 };
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isObject ? Object.fromEntries(Object.entries(value).reverse()) : value;
  });
  return `// Saved again\n\n${JSON.stringify(saved, null, 4)}`.replaceAll('\n', '\r\n');
}

export function projectOf(classes: Record<string, string>, files: Record<string, string | object> = {}) {
  const project = new TestProject(files);
  for (const [name, text] of Object.entries(classes)) project.writeClass(name, text);
  return project;
}

export const configOf = (config: object) => ({ 'pulsar.config.ts': `export default ${JSON.stringify(config)};` });

export const codesOf = ({ diagnostics }: { diagnostics: readonly { code: string }[] }) =>
  diagnostics.map(({ code }) => code);

export const snapshotOf = (project: TestProject) =>
  Object.fromEntries(project.list().map((file) => [file, project.read(file)]));
