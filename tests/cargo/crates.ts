export const crate = (name: string, rest = '', edition = '2021') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "${edition}"\n${rest}\n`;

/** The files of a library crate that is named after its folder. */
export const library = (folder: string, rest = '', edition = '2021') => ({
  [`${folder}/Cargo.toml`]: crate(folder.replace(/.*\//, ''), rest, edition),
  [`${folder}/src/lib.rs`]: '',
});
