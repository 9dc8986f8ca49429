import { existsSync, readFileSync } from 'node:fs';
import glob from 'fast-glob';

/** Files that only an engine which loads script modules leaves behind. */
const SIGNS = ['target/pulsar/scripts', 'Pulsar/modules'];
const SIGNS_IN_CLASSES = '{src/classes/*,**/*.class}/{class.json,events/.build/module.json}';
const NEVER_SEARCHED = ['**/{node_modules,target,Content,build,dist}/**'];

/** Whether a repo was made by an engine that loads `module.json`, and so needs the `engine` target. */
export function needsEngineTarget(root: string): boolean {
  if (SIGNS.some((path) => existsSync(`${root}/${path}`))) return true;
  const namesScriptCrates = (file: string): boolean =>
    existsSync(`${root}/${file}`) &&
    /\bpulsar[_-]script[_-](vm|runtime)\b/.test(readFileSync(`${root}/${file}`, 'utf8'));
  if (['Cargo.toml', 'Cargo.lock'].some(namesScriptCrates)) return true;
  const options = { cwd: root, ignore: NEVER_SEARCHED, followSymbolicLinks: false, suppressErrors: true };
  return glob.sync(SIGNS_IN_CLASSES, options).length > 0;
}
