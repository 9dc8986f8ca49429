import { delimiter } from 'node:path';
import { execa } from 'execa';
import { TestProject } from '../support/project.ts';

export const TARBALL = process.env.PULSAR_TARBALL!;

/** Nx reaches for nothing outside the machine, and leaves nothing running. */
const QUIET_NX = {
  NX_DAEMON: 'false',
  NX_NO_CLOUD: 'true',
  NX_USE_LOCAL: 'true',
  NX_TUI: 'false',
  NX_DEFAULT_OUTPUT_STYLE: 'static',
  CI: 'true',
  NO_COLOR: '1',
  FORCE_COLOR: '0',
};

/** A repo outside the checkout that installs the package, and runs what it installed. */
export class Consumer extends TestProject {
  /** Without what `npm run` adds, which points at the checkout. */
  private get env() {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|INIT_CWD|NX_)/.test(name),
    );
    const folders = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes('node_modules'));
    return {
      ...Object.fromEntries(inherited),
      ...QUIET_NX,
      PATH: [this.path('node_modules/.bin'), ...folders].join(delimiter),
    };
  }

  launch(program: string, args: string[], env: Record<string, string> = {}) {
    return execa(program, args, {
      cwd: this.root,
      env: { ...this.env, ...env },
      extendEnv: false,
      all: true,
      stdin: 'ignore',
    });
  }

  /** Gives the output, and throws it if the program fails. */
  async exec(program: string, args: string[], env?: Record<string, string>) {
    return (await this.launch(program, args, env)).all;
  }

  install(...packages: string[]) {
    return this.exec('npm', ['install', '--save-dev', '--prefer-offline', '--no-audit', '--no-fund', ...packages]);
  }

  async commit() {
    await this.exec('git', ['add', '-A']);
    await this.exec('git', [
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      '-c',
      'commit.gpgsign=false',
      'commit',
      '-qm',
      'work',
    ]);
  }
}
