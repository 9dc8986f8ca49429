import { beforeAll, describe, expect, it } from 'vitest';
import { observe } from '../reference/scenario.ts';
import { TestProject } from '../support/project.ts';
import { copyShared, hasShared, listShared, readShared, sharedClasses } from '../support/shared.ts';
import type { Module } from './checker/format.ts';
import { loadModules } from './checker/link.ts';
import { Machine } from './machine.ts';

const FOLDERS = ['corpus/basics', 'corpus/advanced', 'cases/valid'];

describe.skipIf(!hasShared).each([[[]], [['--no-optimize']]])("the engine's sample classes %j", (flags) => {
  let modules: Record<string, Module>;

  beforeAll(async () => {
    const project = new TestProject();
    for (const folder of FOLDERS) copyShared(folder, project.path(`assets/blueprints/${folder}`));
    expect(await project.json(['build', '--target', 'engine', ...flags])).toMatchObject({ exitCode: 0 });
    const texts = project.list('target/**/source.json').map((file) => {
      return [JSON.parse(project.read(file)).class_name, project.read(file.replace(/source.json$/, 'module.json'))];
    });
    modules = loadModules(Object.fromEntries(texts));
  });

  it('all pass the checker', () => {
    expect(Object.keys(modules).sort()).toEqual(
      FOLDERS.flatMap(sharedClasses)
        .map(({ name }) => name)
        .sort(),
    );
  });

  it.each(FOLDERS.flatMap((folder) => listShared(folder, '.test.json')))('pass %s', (file) => {
    const scenario = JSON.parse(readShared(file));
    const machines = Object.entries(modules).map(([name, module]) => [name, new Machine(module)]);
    expect(observe(scenario, Object.fromEntries(machines))).toEqual(scenario);
  });
});
