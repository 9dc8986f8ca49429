#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';

/*
 * The tests' RUSTC_WRAPPER. Every temporary project compiles the same runtime and the same third-party crates, and sccache
 * misses them, because their paths differ. This stores what rustc made of those crates under a hash of all that it read.
 * Generated classes and the crates of a test's game are always compiled.
 */

const OUR_CRATES = /^(pulsar_runtime|pulsar_macros|runner_vm)$/;

const [rustc = 'rustc', ...given] = process.argv.slice(2);
// Node does not pass on the descriptors of cargo's job server.
const { CARGO_MAKEFLAGS: _, ...env } = process.env;
const after = (flag: string) => (given.includes(flag) ? given[given.indexOf(flag) + 1] : undefined);
const isOurs = OUR_CRATES.test(after('--crate-name') ?? '');
const isPublished = /[\\/]registry[\\/]src[\\/]/.test(env.CARGO_MANIFEST_DIR ?? '');
// Cargo derives this from the crate's path. No program links two copies of one of ours.
const args = given.map((arg) => (isOurs && arg.startsWith('metadata=') ? 'metadata=pulsar' : arg));
const suffix = args.find((arg) => arg.startsWith('extra-filename='))?.replace('extra-filename=', '') ?? '';
const outDir = after('--out-dir') ?? '';
/** What differs between two builds of the same crate. */
const places = { outDir, buildScriptOutput: env.OUT_DIR, crate: env.CARGO_MANIFEST_DIR, suffix };

function withoutPlaces(text: string) {
  return Object.entries(places).reduce((done, [name, it]) => (it ? done.replaceAll(it, `{${name}}`) : done), text);
}

function withPlaces(text: string) {
  return Object.entries(places).reduce((done, [name, it]) => done.replaceAll(`{${name}}`, it ?? ''), text);
}

function keyOfInputs() {
  const hash = createHash('sha1').update(`${rustc} ${fs.statSync(rustc, { throwIfNoEntry: false })?.mtimeMs}`);
  for (const [index, arg] of args.entries()) {
    const [name, library] = args[index - 1] === '--extern' ? arg.split('=') : [];
    if (library) hash.update(`\0${name}\0`).update(fs.readFileSync(library));
    else if (args[index - 1] !== '-L') hash.update(`\0${withoutPlaces(arg)}`);
  }
  // A published version never changes.
  if (isPublished) hash.update(`${env.CARGO_PKG_NAME} ${env.CARGO_PKG_VERSION}`);
  for (const cwd of [env.OUT_DIR, isOurs && `${env.CARGO_MANIFEST_DIR}/src`].filter((it) => typeof it === 'string')) {
    for (const file of fs.globSync('**', { cwd }).sort()) {
      if (fs.statSync(join(cwd, file)).isFile()) hash.update(`\0${file}\0`).update(fs.readFileSync(join(cwd, file)));
    }
  }
  return hash.digest('hex');
}

/** Only the list of sources, `*.d`, names places that cargo will look at. */
function copy(from: string, to: string, translate: (text: string) => string) {
  fs.rmSync(to, { force: true });
  if (from.endsWith('.d')) fs.writeFileSync(to, translate(fs.readFileSync(from, 'utf8')));
  else fs.copyFileSync(from, to);
}

async function compile(entry?: string) {
  const child = spawn(rustc, args, { env, stdio: ['inherit', 'inherit', 'pipe'] });
  let messages = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    messages += text;
    process.stderr.write(text);
  });
  process.exitCode = (await once(child, 'close'))[0] ?? 1;
  if (process.exitCode !== 0 || !entry) return;
  const draft = fs.mkdtempSync(`${entry}-`);
  fs.mkdirSync(join(draft, 'files'));
  fs.writeFileSync(join(draft, 'messages'), withoutPlaces(messages));
  for (const name of fs.readdirSync(outDir).filter((it) => it.includes(`${after('--crate-name')}${suffix}`))) {
    copy(join(outDir, name), join(draft, 'files', withoutPlaces(name)), withoutPlaces);
  }
  // Another test may have stored the same crate meanwhile.
  fs.rename(draft, entry, () => fs.rmSync(draft, { recursive: true, force: true }));
}

// A build script also runs rustc through this wrapper, to ask for its version, and then there is no output.
const isShared =
  outDir !== '' && (isOurs || isPublished) && !rustc.includes('clippy') && !/\s/.test(Object.values(places).join(''));
const entry = isShared ? join(env.PULSAR_RUSTC_CACHE ?? '', keyOfInputs()) : undefined;
if (entry && fs.existsSync(entry)) {
  for (const name of fs.readdirSync(join(entry, 'files'))) {
    copy(join(entry, 'files', name), join(outDir, withPlaces(name)), withPlaces);
  }
  process.stderr.write(withPlaces(fs.readFileSync(join(entry, 'messages'), 'utf8')));
} else await compile(entry);
