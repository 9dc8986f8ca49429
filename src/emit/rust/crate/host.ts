import { HOST_METHOD_CLASH } from '../../../diagnostics/catalogue/rust.ts';
import { type Diagnostic, diagnose } from '../../../diagnostics/diagnostic.ts';
import { parseType } from '../../../graph/type-parser.ts';
import type { Type } from '../../../graph/types.ts';
import { compareBytes } from '../../../ir/constants.ts';
import { hostFunction } from '../../../nodes/library/host-function.ts';
import type { NodeMetadata, NodeMetadataProvider } from '../../../nodes/library/metadata.ts';
import { hostMethodName, identifier, NameTable } from '../names.ts';
import type { HostFunction, RustClassSummary } from '../summary.ts';
import { commentText, stringLiteral } from '../text.ts';
import { type DataTypes, rustType } from '../types.ts';
import { fill, type Templates } from './templates.ts';

/** Clippy's limit, less `self`. */
const MAX_PARAMETERS = 6;

export interface HostFunctions {
  /** Sorted by name. */
  readonly nodes: readonly NodeMetadata[];
  readonly diagnostics: readonly Diagnostic[];
}

export function collectHostFunctions(
  classes: readonly RustClassSummary[],
  library: NodeMetadataProvider,
): HostFunctions {
  const nodes = new Map<string, NodeMetadata>();
  const methods = new Map<string, HostFunction>();
  const diagnostics: Diagnostic[] = [];
  for (const summary of classes) {
    for (const host of summary.hostFunctions) {
      if (nodes.has(host.name)) continue;
      const node = hostNode(host, library);
      nodes.set(host.name, node);
      const method = hostMethodName(node);
      const first = methods.get(method) ?? host;
      methods.set(method, first);
      if (first === host) continue;
      diagnostics.push(diagnose(HOST_METHOD_CLASH, { class: summary.name }, first.name, host.name, method));
    }
  }
  return { nodes: [...nodes.values()].sort((a, b) => compareBytes(a.name, b.name)), diagnostics };
}

function hostNode({ name, params, returns }: HostFunction, library: NodeMetadataProvider): NodeMetadata {
  const isDataType = (name: string): boolean => library.dataType(name) !== undefined;
  const read = (text: string): Type => (parseType(text, { generics: [], isDataType }) as Type).runtime;
  return hostFunction({
    name,
    params: params.map((param) => ({ name: param.name, type: read(param.type) })),
    returns: read(returns),
    outputs: [],
  });
}

/** `src/host.rs`: the `GameHost` trait, and its implementation over a scenario's stubs. */
export function emitHostTrait(templates: Templates, nodes: readonly NodeMetadata[], dataTypes: DataTypes): string {
  const written = new Set<string>();
  let methods = '';
  let stubs = '';
  for (const node of nodes) {
    const method = hostMethodName(node);
    if (written.has(method)) continue;
    written.add(method);
    const table = new NameTable();
    const params = node.params.map(({ name, type }) => {
      return { name: table.claim(identifier(name)), isText: type.kind === 'string', type };
    });
    const list = params.map(({ name, isText, type }) => `, ${name}: ${isText ? '&str' : rustType(type, dataTypes)}`);
    const values = params.map(({ name, isText }) => (isText ? `Value::from(${name})` : `${name}.to_value()`));
    const head = `fn ${method}(&mut self${list.join('')}) -> Fallible<${rustType(node.returns, dataTypes)}>`;
    const allow = params.length > MAX_PARAMETERS ? '    #[allow(clippy::too_many_arguments)]\n' : '';
    const answer = node.returns.kind === 'unit' ? '.map(drop)' : '?.to()';
    methods += `\n    /// The node ${commentText(node.name)}.\n${allow}    ${head};\n`;
    stubs += `\n    ${head} {\n        self.call_function(${stringLiteral(node.name)}, &[${values.join(', ')}])${answer}\n    }\n`;
  }
  const imports = `${nodes.length > 0 ? 'use pulsar_runtime::prelude::*;\n' : ''}use pulsar_runtime::Host;`;
  return fill(templates, 'host.rs', { imports, methods, stubs });
}
