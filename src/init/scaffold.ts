import glob from 'fast-glob';
import { ENGINE_SOURCES } from '../config/engine-project.ts';
import type { UserConfig } from '../config/types.ts';
import { GraphBuilder } from '../nodes/builder/graph-builder.ts';
import { UsageError } from '../platform/errors.ts';
import { childOf, nameOf } from '../platform/paths.ts';
import { GRAPH_FILE } from '../project/folder-names.ts';
import { withContents } from '../project/walk.ts';

/* The text of new files, by path from the project's root. `pulsar init` and the Nx generators write them. */

export type NewFiles = Record<string, string>;

export function configText(config: UserConfig): string {
  const keys = Object.entries(config).filter(([, value]) => value !== undefined);
  const body = keys.map(([key, value]) => `  ${key}: ${asSource(value)},\n`).join('');
  return `import { defineConfig } from 'pulsar-blueprints';\n\nexport default defineConfig({\n${body}});\n`;
}

function asSource(value: unknown): string {
  if (typeof value === 'string') return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
  if (Array.isArray(value)) return `[${value.map(asSource).join(', ')}]`;
  return `{ ${Object.entries(value as object)
    .map(([key, inner]) => `${key}: ${asSource(inner)}`)
    .join(', ')} }`;
}

/** Where a new class goes: the folder that the first of the sources starts from. */
export function classHome(sources: readonly string[]): string {
  if (String(sources) === String(ENGINE_SOURCES)) return 'classes';
  const patterns = sources.filter((pattern) => !pattern.startsWith('!')).slice(0, 1);
  const [task] = glob.generateTasks(patterns.flatMap(withContents));
  if (!task) throw new UsageError("The config's `sources` is empty, so a new class has nowhere to go.");
  return task.base;
}

/** A class that greets and counts frames, and a scenario that holds it to that. */
export function classFiles(home: string, name: string): NewFiles {
  if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) {
    throw new UsageError(`A class's name is a letter and then letters, digits and \`_\`, unlike \`${name}\`.`);
  }
  const greeting = `Hello from ${name}`;
  const graph = new GraphBuilder(name, { description: 'Says hello, and counts frames.' }).variable('frames', 'i64', 0);
  graph.node('begin_play').next(graph.node('println', { message: greeting }));
  graph.node('on_tick').next(graph.set('frames', graph.node('add', { a: graph.get('frames'), b: 1 })));
  const scenario = {
    description: 'It says hello once, and counts each frame.',
    spawn: { subject: name },
    steps: [{ frames: 3 }, { printed: [greeting] }, { expect: { 'subject.frames': 3 } }],
  };
  const folder = childOf(home, `${name}.class`);
  return {
    [`${folder}/${GRAPH_FILE}`]: graph.save(),
    [`${folder}/${name}.test.json`]: `${JSON.stringify(scenario, null, 2)}\n`,
  };
}

/** `macros` is the path from the crate to the generated `pulsar-macros`. */
export function nodeCrateFiles(folder: string, macros: string): NewFiles {
  const word =
    nameOf(folder)
      .toLowerCase()
      .match(/[a-z][a-z\d]*/g)
      ?.join('-') ?? 'nodes';
  return {
    [`${folder}/Cargo.toml`]: `[package]
name = "${word.includes('-') ? word : `game-${word}`}"
version = "0.1.0"
edition = "2024"
rust-version = "1.100"
publish = false

# Only for building this crate by itself. \`pulsar build --release\` writes that folder.
[dependencies]
pulsar-macros = { path = ${JSON.stringify(macros)} }
`,
    [`${folder}/src/lib.rs`]: `use pulsar_macros::blueprint;

/// What is left of a hit after armour: at least 1.
#[blueprint(type: NodeTypes::pure, category: "Game")]
pub fn damage_after_armour(damage: i64, armour: i64) -> i64 {
    damage.saturating_sub(armour).max(1)
}
`,
  };
}

/** What to append to a `.gitignore` so that it has the lines for our outputs. Empty if it has them all. */
export function missingIgnores(current: string, crateFolders: readonly string[], isEngine = false): string {
  const wanted = [
    '**/events/.build/',
    '**/*.material/.build/',
    ...crateFolders.map((folder) => `/${folder.replace(/[\\*?[]/g, '\\$&')}/`),
    ...(isEngine ? ['**/target/pulsar/'] : []),
  ];
  const bare = (line: string): string => line.trim().replace(/^\/|\/$/g, '');
  const present = new Set(current.split('\n').map(bare));
  const missing = wanted.filter((line) => !present.has(bare(line)));
  if (missing.length === 0) return '';
  const gap = current === '' ? '' : current.endsWith('\n') ? '\n' : '\n\n';
  const text = `${gap}# What pulsar builds\n${missing.join('\n')}\n`;
  return current.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
