import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { uncoverEngineFolder } from '../build/outputs/engine-folder.ts';
import { CONFIG_FILES, type ConfigLocation, findRoot, loadConfig, resolveConfig } from '../config/config.ts';
import { systemReason, UsageError, UserError } from '../platform/errors.ts';
import { isWithin, parentOf, projectPath } from '../platform/paths.ts';
import { DEFAULT_CONFIG_FILE } from '../project/layout.ts';
import { findClasses, listProject } from '../project/scan.ts';
import { lacksMergeDriver, missingAttributes, registerMergeDriver } from './merge-driver.ts';
import { classFiles, classHome, configText, missingIgnores, type NewFiles, nodeCrateFiles } from './scaffold.ts';
import { holdsOthersFiles, surveyRepo } from './survey.ts';

export interface InitOptions extends ConfigLocation {
  /** The name of a first class to make. */
  readonly class?: string;
  /** The folder of a nodes crate to make. */
  readonly nodes?: string;
  /** Have git merge graphs with `pulsar merge`. */
  readonly gitMerge?: boolean;
}

/** Paths are relative to the root. */
export interface InitResult {
  readonly written: string[];
  /** What was there already, and has been left as it is. */
  readonly kept: string[];
  /** What is left for a person to do. */
  readonly notes: string[];
}

/** Sets a repo up. It only adds: new files, and lines at the end of `.gitignore` and `.gitattributes`. */
export async function init(options: InitOptions): Promise<InitResult> {
  const root = findRoot(options.config ? options : { root: options.root ?? '.' });
  const exists = (path: string): boolean => existsSync(resolve(root, path));
  const configFile = options.config
    ? projectPath(root, resolve(options.config))
    : (CONFIG_FILES.find(exists) ?? DEFAULT_CONFIG_FILE);
  const crate = options.nodes === undefined ? undefined : projectPath(root, options.nodes);
  if (crate !== undefined && (crate === '.' || !isWithin(crate, '.'))) {
    throw new UsageError(`--nodes needs a folder inside the project, not \`${options.nodes}\`.`);
  }

  const result: InitResult = { written: [], kept: [], notes: [] };
  const files: NewFiles = {};
  const fitting = exists(configFile) ? undefined : surveyRepo(root);
  if (fitting && crate) fitting.nodes = [...new Set([...(fitting.nodes ?? []), crate])];
  const config = fitting
    ? await resolveConfig(root, [], fitting)
    : await loadConfig({ root, config: resolve(root, configFile) });
  if (fitting) files[configFile] = configText(fitting);
  else result.kept.push(configFile);

  /** A class or a crate is made whole or not at all. */
  const add = (group: NewFiles, present = Object.keys(group).find(exists)): void => {
    if (present === undefined) Object.assign(files, group);
    else result.kept.push(present);
  };
  if (options.class !== undefined) {
    const classes = findClasses(await listProject(config, null, false));
    const namesake = classes.find(({ name }) => name.toLowerCase() === options.class?.toLowerCase());
    add(classFiles(classHome(config.sources), options.class), namesake?.file);
  }
  if (crate !== undefined) {
    add(
      nodeCrateFiles(
        crate,
        projectPath(root, relative(resolve(root, crate), resolve(root, config.rust.outDir, 'macros'))),
      ),
    );
    if (!config.nodes.includes(crate)) result.notes.push(`Add '${crate}' to \`nodes\` in ${configFile}.`);
  }

  if (options.gitMerge) await registerMergeDriver(root);
  else if (await lacksMergeDriver(root))
    result.notes.push('To have git merge graphs by meaning, run `pulsar init --git-merge`.');

  const write = (path: string, action: (absolute: string) => void): void => {
    try {
      mkdirSync(resolve(root, parentOf(path)), { recursive: true });
      action(resolve(root, path));
      result.written.push(path);
    } catch (error) {
      throw new UserError(`\`${path}\` cannot be written: ${systemReason(error)}.`);
    }
  };
  for (const [path, text] of Object.entries(files)) write(path, (file) => writeFileSync(file, text, { flag: 'wx' }));
  const ignored = exists('.gitignore') ? readFileSync(`${root}/.gitignore`, 'utf8') : '';
  uncoverEngineFolder(root);
  // The line would hide a folder's other files from git too.
  const crateFolders = holdsOthersFiles(root, config.rust.outDir) ? [] : [config.rust.outDir];
  const lines = missingIgnores(ignored, crateFolders, config.targets.includes('engine'));
  if (lines !== '') write('.gitignore', (file) => appendFileSync(file, lines));
  if (options.gitMerge) {
    const lone = findClasses(await listProject(config, null, false)).flatMap(({ isLone, file }) =>
      isLone ? file : [],
    );
    const present = exists('.gitattributes') ? readFileSync(`${root}/.gitattributes`, 'utf8') : '';
    const attributes = missingAttributes(present, config, lone);
    if (attributes !== '') write('.gitattributes', (file) => appendFileSync(file, attributes));
  }
  return result;
}
