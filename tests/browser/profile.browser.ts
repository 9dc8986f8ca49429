import { beforeAll, expect, test } from 'vitest';
import { smith } from '../run/smith.ts';
import { classFile, TestProject } from '../support/project.ts';
import { open, served, written } from './browser.ts';

const PROFILE = '.pulsar-cache/profiles/run.vm.profile';
let project: TestProject;

beforeAll(async () => {
  project = new TestProject({ [classFile('Smith')]: smith().save() });
  expect(await project.json(['run', '--profile', '--frames', '300'])).toMatchObject({ ok: true });
});

test('opens at the costliest node, with its share drawn on it and its calls beside it', async () => {
  const { textOf, texts, rows, violations } = await open(await written(project, ['graph', '--profile', PROFILE]));
  await expect.poll(textOf('.identity')).toBe('string_replace · hot');
  expect(await textOf('.cost')()).toContain('Calls1,200');
  expect((await texts()).filter((text) => /^(100|[6-9]\d)(\.\d)?%$/.test(text))).toHaveLength(1);
  expect((await rows('dock')())[0]).toContain('Smith › strike › hot');
  expect(await textOf('.banners')()).toContain('Profile of 300 frames');
  expect(await violations()).toEqual([]);
});

test('stops shading a class that is edited', async () => {
  const { textOf } = await open(await served(project, '--profile', project.path(PROFILE)));
  await expect.poll(textOf('.cost')).toContain('Calls');
  const edited = smith();
  edited.node('begin_play').next(edited.node('println', { message: 'new' }));
  project.write(classFile('Smith'), edited.save());
  await expect.poll(textOf('.banner.warning')).toContain('older than the graph of Smith');
  expect(await textOf('.cost')()).toBe('');
});
