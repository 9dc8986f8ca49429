export default {
  targets: ['bytecode', 'rust'],
  rust: { crateName: 'blueprints' },
  cargo: { manifestPath: 'Cargo.toml', args: ['--no-default-features'] },
};
