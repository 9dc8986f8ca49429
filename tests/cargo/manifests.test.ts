import { dirname } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { isWorkspaceMember, membersOf, openManifests } from '../../src/cargo/workspace.ts';
import { TestProject } from '../support/project.ts';
import { crate, library } from './crates.ts';

/* Our reader of manifests must say what cargo says. Nothing is compiled. */

async function metadata(cwd: string) {
  return JSON.parse((await execa({ cwd })`cargo metadata --format-version=1 --no-deps --offline`).stdout);
}

describe('members of a workspace', () => {
  const usesIt = '[dependencies]\ngenerated.path = "../crates/generated"';
  test.each([
    ['listed', 'members = ["crates/generated"]', '', true],
    ['listed with a dot and a slash', 'members = ["./crates/generated/"]', '', true],
    ['matched by a glob', 'members = ["crates/*"]', '', true],
    ['matched by a glob, but excluded', 'members = ["crates/*"]\nexclude = ["crates/generated"]', '', false],
    ['listed, though excluded', 'members = ["crates/generated"]\nexclude = ["crates"]', '', true],
    ['depended on', 'members = ["game"]', usesIt, true],
    ['depended on, but excluded', 'members = ["game"]\nexclude = ["crates"]', usesIt, false],
    ['depended on by an excluded crate', 'members = ["gam?", "crates/rules"]\nexclude = ["game"]', usesIt, false],
    ['excluded by a mere prefix', 'members = ["game"]\nexclude = ["crates/gen"]', usesIt, true],
    [
      'inherited',
      'members = ["game"]\ndependencies.generated.path = "crates/generated"',
      '[dependencies]\ngenerated.workspace = true',
      true,
    ],
    ['for a platform', 'members = ["game"]', usesIt.replace('[', '[target."cfg(windows)".'), true],
    ['for tests, in the old spelling', 'members = ["game"]', usesIt.replace('[', '[dev_'), true],
    ['unknown', 'members = ["game"]', '', false],
  ])('the generated crate, %s', async (_, table, dependencies, isMember) => {
    const { root } = new TestProject({
      'Cargo.toml': `\uFEFF[workspace]\nresolver = "3"\n${table}`.replaceAll('\n', '\r\n'),
      ...library('game', dependencies),
      ...library('crates/rules'),
      ...library('crates/generated'),
    });
    const { packages } = await metadata(root);
    const members = new Set(packages.map(({ manifest_path }) => dirname(manifest_path)));
    expect(membersOf(openManifests(root), root, `${root}/crates/generated`)).toEqual(members);
    expect(members.has(`${root}/crates/generated`)).toBe(isMember);
    expect(isWorkspaceMember(root, 'crates/generated', new Set())).toBe(isMember);
  });
});

test('a crate finds its workspace past one that excludes it, or by its pointer', async () => {
  const { root } = new TestProject({
    'Cargo.toml': '[workspace]\nmembers = ["inner/left"]\nexclude = ["alone"]',
    'inner/Cargo.toml': '[workspace]\nmembers = ["kept", "../beside"]\nexclude = ["left"]',
    ...library('inner/left'),
    ...library('inner/kept'),
    ...library('beside', 'workspace = "../inner"'),
    ...library('alone'),
  });
  for (const folder of ['inner/left', 'inner/kept', 'beside', 'alone'].map((name) => `${root}/${name}`)) {
    expect(openManifests(root).workspaceOf(folder), folder).toBe((await metadata(folder)).workspace_root);
  }
});

test.each(['2021', '2024'])('inherited dependencies, in edition %s', async (edition) => {
  const settings = ['', ', default-features = true', ', default-features = false'];
  const pairs = settings.flatMap((shared) => settings.map((own) => ({ shared, own })));
  const shared = pairs.map(({ shared }, n) => `d${n} = { path = "libs/d${n}", features = ["a"]${shared} }`);
  const own = pairs.map(({ own }, n) => `d${n} = { workspace = true, features = ["b"], optional = true${own} }`);
  const { root } = new TestProject({
    'Cargo.toml': `[workspace]\nmembers = ["nodes"]\nresolver = "3"\n[workspace.dependencies]\n${shared.join('\n')}`,
    'nodes/Cargo.toml': crate('nodes', `[target."cfg(unix)".build-dependencies]\n${own.join('\n')}`, edition),
    'nodes/src/lib.rs': '',
    ...Object.assign({}, ...pairs.map((_, n) => library(`libs/d${n}`, '[features]\na = []\nb = []'))),
  });
  const { dependencies } = (await metadata(root)).packages.find(({ name }) => name === 'nodes');
  const ours = openManifests(root).dependenciesOf(`${root}/nodes`);
  expect(ours).toHaveLength(pairs.length);
  expect(dependencies).toMatchObject(
    ours.map(({ key, kind, platform, spec }) => ({
      name: key,
      kind: kind.replace('-dependencies', ''),
      target: platform,
      path: spec.path,
      features: spec.features,
      optional: spec.optional,
      uses_default_features: spec['default-features'] ?? true,
    })),
  );
});
