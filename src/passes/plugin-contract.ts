import type { Severity } from '../diagnostics/diagnostic.ts';
import type { BlueprintDocument, GraphDescription, GraphNode } from '../graph/model.ts';
import type { EventSignature, Handler, Literal, Origin, Program, Variable } from '../ir/program.ts';
import type { Signature } from './signature.ts';

/** The part of a plugin that the passes call. */
export interface PassHooks {
  /** Letters, digits, `-` and `_`. It starts the code of each of the plugin's diagnostics. */
  readonly name: string;
  /** Looks at a class after macros are expanded and types are checked. */
  checkGraph?(check: GraphCheck): void;
  /** Changes the IR of a class that has no errors, in place, after lowering and before the optimiser. */
  transform?(program: Program): void;
}

/** A read-only view of a class's analysis. It leaves out what the passes note on the graph for their own use. */
export interface GraphCheck {
  readonly document: BlueprintDocument;
  readonly graph: {
    readonly nodes: readonly NodeView[];
    /** In saved order. */
    readonly wires: readonly WireView[];
    /** The main graph and every macro that it reaches. */
    readonly graphs: readonly GraphDescription[];
  };
  readonly variables: { readonly list: readonly Variable[] };
  readonly events: {
    /** Each handler, with the event nodes that run in it. */
    readonly entryPoints: readonly { readonly handler: Readonly<Handler>; readonly nodes: readonly NodeView[] }[];
    readonly declared: readonly EventSignature[];
  };
  readonly routing: {
    /** The exec nodes that can run, each after all that it leads to. */
    readonly order: readonly NodeView[];
    /** The nodes that an exec output leads to, in the order in which they run. */
    connectedNodes(node: NodeView, pin: string): NodeView[];
  };
  /** The pure nodes that are needed, each after those that it reads. */
  readonly dataFlow: { readonly pureOrder: readonly NodeView[] };
  report(finding: PluginFinding): void;
}

/** One copy of a saved node. A node in a macro has a copy for each call. */
export interface NodeView extends Origin {
  readonly kind: 'node';
  readonly saved: GraphNode;
  readonly description: GraphDescription;
  readonly call: NodeView | null;
  /** The node that a person sees. It is this one, unless this one stands for a pin of a macro call. */
  readonly drawn: NodeView;
  /** The node's id and type, for messages. */
  readonly label: string;
  readonly signature: Signature;
  /** It runs when an exec wire reaches it, not on demand. */
  readonly isExec: boolean;
  /** Some event leads to it, or needs its value. */
  readonly reachable: boolean;
  /** For each of the signature's inputs: a wire, a checked literal, or nothing for the type's default. */
  readonly inputs: readonly (WireView | Literal | NodeView | undefined)[];
  /** Its exec wires, in the order in which they run. */
  readonly exits: readonly WireView[];
}

export interface WireView {
  readonly kind: 'wire';
  readonly source: NodeView;
  readonly sourcePin: string;
  readonly target: NodeView;
  readonly targetPin: string;
  readonly isExec: boolean;
  /** It has been reported. */
  readonly broken: boolean;
}

export interface PluginFinding {
  /** The diagnostic's code is `<plugin>/<rule>`. */
  readonly rule: string;
  readonly message: string;
  /** @default 'warning' */
  readonly severity?: Severity;
  readonly help?: string;
  /** Without one, the finding is about the whole class. */
  readonly node?: NodeView;
  readonly pin?: string;
}
