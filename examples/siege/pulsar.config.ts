import { defineConfig } from 'pulsar-blueprints';

export default defineConfig({
  nodes: ['nodes'],
  // The game depends on generated/ on the VM too, for the runtime and the bindings of its nodes.
  targets: ['bytecode', 'rust'],
  rust: { crateName: 'blueprints' },
  // `pulsar build --release` builds the game itself, on generated code.
  cargo: { manifestPath: 'Cargo.toml', package: 'siege', args: ['--no-default-features'] },
});
