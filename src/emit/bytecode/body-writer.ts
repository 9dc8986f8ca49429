import { BOOL, findInType, INT, STRING } from '../../graph/types.ts';
import type {
  Block,
  Body,
  Call,
  Callback,
  Dispatch,
  For,
  Handler,
  If,
  Local,
  Origin,
  Scope,
  Statement,
  Switch,
  While,
} from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { Slot } from './arena.ts';
import type { Code, LocalCall } from './code.ts';
import { bytesOf } from './constants.ts';
import { callStartOf, ExpressionWriter } from './expression-writer.ts';

/** How portable code reaches a body that is copied into its program. */
interface Entrance {
  readonly label: number;
  /** Holds the label to come back to. */
  readonly link: Slot;
  /** A handler's arguments wait here while it saves the locals that it shares with its caller. */
  readonly inbox: readonly Slot[];
  saved: readonly (readonly [local: Slot, copy: Slot])[] | null;
}

const NO_OUTPUT = '],"output_offset":0,"has_output":false,"type_slot_offsets":[]';

const quotedId = (origin: Origin): string => JSON.stringify(origin.id);

/** Writes statements. Labels are numbered across the class, so that a body's text fits in any program. */
export class BodyWriter extends ExpressionWriter {
  private labels = 0;
  private calls: LocalCall[] = [];
  private readonly lasting = new Map<Scope, readonly Local[]>();
  private readonly entrances = new Map<Body, Entrance>();

  body(body: Body): Code {
    this.scope = this.arena.scope(body.scope);
    this.block(body.block);
    return this.finish();
  }

  /** What portable code runs before a handler that the engine starts: the arena keeps the last call's locals. */
  start(handler: Handler): Code {
    this.scope = this.arena.scope(handler.scope);
    this.resetLocals(handler);
    return this.finish();
  }

  /** What precedes a body that portable code jumps to. */
  prologue(body: Body): Code {
    const entrance = this.entrance(body);
    this.scope = this.arena.scope(body.scope);
    this.label(entrance.label, body.origin);
    if (body.kind === 'handler') {
      entrance.saved ??= (body.scope.handlers.length > 1 ? this.lastingLocals(body.scope) : [])
        .filter((local) => local.storage === 'shared')
        .map((local) => [this.local(local), this.arena.scratch(this.scope, local.type)]);
      for (const [local, copy] of entrance.saved) this.read(local, false, copy, body.origin);
      this.resetLocals(body);
      for (const [index, param] of body.params.entries()) {
        this.read(entrance.inbox[index]!, false, this.local(param), body.origin, param.pin);
      }
    }
    return this.finish();
  }

  /** What follows such a body: a binary search for its caller among `labels`, which are sorted. */
  epilogue(body: Body, labels: readonly number[]): Code {
    const { link, saved } = this.entrance(body);
    const { origin } = body;
    for (const [local, copy] of saved ?? []) this.read(copy, false, local, origin);
    const search = (start: number, end: number): void => {
      if (end - start === 1) {
        this.jump(labels[start]!, origin);
        return;
      }
      const middle = (start + end) >> 1;
      const lower = this.labels++;
      const upper = this.labels++;
      const pivot = this.literal(INT, labels[middle]!, origin);
      this.branch(this.operate('less_than', true, link, pivot, null, BOOL, origin), lower, upper, origin);
      this.label(lower, origin);
      search(start, middle);
      this.label(upper, origin);
      search(middle, end);
    };
    search(0, labels.length);
    return this.finish();
  }

  /** One instruction that needs no slots. */
  single(instruction: string, origin: Origin): Code {
    this.line(`${instruction},\n`, origin);
    return this.finish();
  }

  private finish(): Code {
    const code = { text: this.text, sites: this.sites, calls: this.calls };
    this.text = '';
    this.sites = [];
    this.calls = [];
    return code;
  }

  private resetLocals(handler: Handler): void {
    for (const local of this.lastingLocals(handler.scope)) {
      if (!handler.params.includes(local)) this.literal(local.type, 0, handler.origin, this.local(local));
    }
  }

  /** Those that may be read before they are set. Many handlers can share a scope, so they are found once. */
  private lastingLocals(scope: Scope): readonly Local[] {
    let locals = this.lasting.get(scope);
    if (!locals) {
      locals = scope.locals.filter((local) => local.storage !== 'block' && local.reads > 0);
      this.lasting.set(scope, locals);
    }
    return locals;
  }

  private block(block: Block): void {
    for (let index = 0; index < block.length; index++) this.statement(block[index]!);
  }

  private statement(statement: Statement): void {
    const { origin } = statement;
    switch (statement.kind) {
      case 'store':
        this.value(statement.value, this.arena.variables[statement.variable.index]!);
        break;
      case 'assign':
        this.value(statement.value, this.local(statement.local), statement.local.pin);
        break;
      case 'call':
        this.call(statement);
        break;
      case 'if':
        this.conditional(statement);
        break;
      case 'switch':
        this.selection(statement);
        break;
      case 'for':
        this.countedLoop(statement);
        break;
      case 'while':
        this.waitingLoop(statement);
        break;
      case 'wait':
        this.line(`{"Wait":{"until":"${statement.until}","input_offset":${this.input(statement.value)}}},\n`, origin);
        break;
      case 'dispatch':
        this.dispatch(statement);
        break;
      case 'gosub':
        if (this.portable) this.localCall(statement.routine, '', origin);
        else this.line(`{"Gosub":${statement.routine.index}},\n`, origin);
        break;
      case 'publish': {
        const { event, channel, args } = statement;
        const start = `{"Publish":{"event":${JSON.stringify(event.name)},"channel":"${channel}"`;
        this.line(`${start},"input_offsets":[${this.inputs(args)}],"node":${quotedId(origin)}}},\n`, origin);
        break;
      }
      case 'callback':
        this.callback(statement);
        break;
      case 'trace': {
        const { phase, pins, args } = statement;
        const start = `{"Trace":{"phase":"${phase}","pins":${JSON.stringify(pins)}`;
        this.line(`${start},"input_offsets":[${this.inputs(args)}],"node":${quotedId(origin)}}},\n`, origin);
        break;
      }
      default:
        statement satisfies never;
    }
  }

  private call({ node, args, result, fired, origin }: Call): void {
    const start = callStartOf(node) + this.inputs(args, node);
    let end = this.output(result);
    if (fired) end += `,"fired_offset":${this.local(fired).offset}`;
    if (node.provider === 'host') end += ',"host":true';
    if (canFail(node)) end += `,"node":${quotedId(origin)}`;
    this.line(`${start}${end}}},\n`, origin, result?.pin);
  }

  private output(result: Local | null): string {
    if (result === null) return NO_OUTPUT;
    return `],"output_offset":${this.local(result).offset},"has_output":true,"type_slot_offsets":[]`;
  }

  private callback({ node, args, outputs, result, origin }: Callback): void {
    const start = `{"Callback":{"node_type":${JSON.stringify(node.name)},"input_offsets":[${this.inputs(args, node)}`;
    const labels = outputs.map(() => this.labels++);
    const after = this.labels++;
    this.line(`${start}${this.output(result)},"labels":[${labels}],"node":${quotedId(origin)}}},\n`, origin);
    this.jump(after, origin);
    for (const [index, block] of outputs.entries()) {
      this.label(labels[index]!, origin);
      this.block(block);
      this.line('"EndOutput",\n', origin);
    }
    this.label(after, origin);
  }

  private conditional({ condition, whenTrue, whenFalse, origin }: If): void {
    const first = this.labels++;
    const second = this.labels++;
    const value = this.value(condition);
    if (whenTrue.length === 0) this.branch(value, second, first, origin);
    else this.branch(value, first, second, origin);
    this.label(first, origin);
    this.block(whenTrue.length === 0 ? whenFalse : whenTrue);
    if (whenTrue.length === 0 || whenFalse.length === 0) {
      this.label(second, origin);
      return;
    }
    const after = this.labels++;
    this.jump(after, origin);
    this.label(second, origin);
    this.block(whenFalse);
    this.label(after, origin);
  }

  /** Every test runs before any case does, so a variable or a local can be tested where it lies. */
  private selection({ value, cases, otherwise, origin }: Switch): void {
    let subject: Slot;
    if (value.kind === 'variable') subject = this.arena.variables[value.variable.index]!;
    else if (value.kind === 'local') subject = this.local(value.local);
    else subject = this.value(value, this.arena.scratch(this.scope, value.type));
    const after = this.labels++;
    for (const { match, block } of cases) {
      const hit = this.labels++;
      const miss = this.labels++;
      const expected = this.literal(value.type, match, origin);
      const equal = this.operate('equals', value.type !== STRING, subject, expected, null, BOOL, origin);
      this.branch(equal, hit, miss, origin);
      this.label(hit, origin);
      this.block(block);
      this.jump(after, origin);
      this.label(miss, origin);
    }
    this.block(otherwise);
    this.label(after, origin);
  }

  /** Tests at the bottom as well as the top, so that a pass takes one jump. */
  private countedLoop({ count, index, block, origin }: For): void {
    const limit = this.value(count, this.arena.scratch(this.scope, INT));
    // A shared index keeps the last pass's value after the loop, so it cannot be the counter.
    const counter = index.storage === 'block' ? this.local(index) : this.arena.scratch(this.scope, INT);
    const pass = this.labels++;
    const after = this.labels++;
    const spend = `,"spend":${quotedId(origin)}`;
    this.literal(INT, 0, origin, counter);
    this.branch(this.operate('less_than', true, counter, limit, null, BOOL, origin), pass, after, origin, spend);
    this.label(pass, origin);
    if (index.storage !== 'block') this.read(counter, false, this.local(index), origin, index.pin);
    this.block(block);
    this.operate('add', true, counter, this.literal(INT, 1, origin), counter, INT, origin);
    this.branch(this.operate('less_than', true, counter, limit, null, BOOL, origin), pass, after, origin, spend);
    this.label(after, origin);
  }

  private waitingLoop({ head, condition, block, busy, origin }: While): void {
    const top = this.labels++;
    const pass = this.labels++;
    const after = this.labels++;
    if (busy) this.line(`{"BeginBusy":{"offset":${this.arena.variables[busy.index]!.offset}}},\n`, origin);
    this.label(top, origin);
    this.block(head);
    this.branch(this.value(condition), pass, after, origin);
    this.label(pass, origin);
    this.block(block);
    this.jump(top, origin);
    this.label(after, origin);
    if (busy) this.line('"EndBusy",\n', origin);
  }

  private dispatch({ handler, args, origin }: Dispatch): void {
    if (this.portable) {
      const { inbox } = this.entrance(handler);
      for (const [index, arg] of args.entries()) this.value(arg, inbox[index]!);
      this.localCall(handler, `,"spend":${quotedId(origin)}`, origin);
      return;
    }
    const start = `{"Dispatch":{"program":${JSON.stringify(handler.name)}`;
    this.line(`${start},"input_offsets":[${this.inputs(args)}],"node":${quotedId(origin)}}},\n`, origin);
  }

  private localCall(callee: Body, spend: string, origin: Origin): void {
    const entrance = this.entrance(callee);
    const label = this.labels++;
    this.line(`${entrance.link.initStart}${bytesOf(INT, label)}]${spend}}},\n`, origin);
    this.jump(entrance.label, origin);
    this.label(label, origin);
    this.calls.push({ callee, label });
  }

  private entrance(body: Body): Entrance {
    let entrance = this.entrances.get(body);
    if (!entrance) {
      const scope = this.arena.scope(body.scope);
      const link = this.arena.scratch(scope, INT);
      const inbox = body.kind === 'handler' ? body.params.map((param) => this.arena.scratch(scope, param.type)) : [];
      entrance = { label: this.labels++, link, inbox, saved: null };
      this.entrances.set(body, entrance);
    }
    return entrance;
  }

  private local(local: Local): Slot {
    return this.arena.local(this.scope, local);
  }

  private branch(condition: Slot, whenTrue: number, whenFalse: number, origin: Origin, spend = ''): void {
    const start = `{"JumpIf":{"condition_offset":${this.arena.consume(condition)},"true_label":${whenTrue}`;
    this.line(`${start},"false_label":${whenFalse}${spend}}},\n`, origin);
  }

  private jump(label: number, origin: Origin): void {
    this.line(`{"Jump":${label}},\n`, origin);
  }

  private label(label: number, origin: Origin): void {
    this.line(`{"Label":${label}},\n`, origin);
  }
}

const failing = new WeakMap<NodeMetadata, boolean>();

/** Only a call that can fail carries its node's id. */
function canFail(node: NodeMetadata): boolean {
  let fails = failing.get(node);
  if (fails === undefined) {
    const narrows = node.params.some(({ type }) =>
      findInType(type, (part) => part.kind === 'array' || (part.kind === 'int' && part !== INT)),
    );
    fails = node.fails || node.provider !== 'standard' || narrows;
    failing.set(node, fails);
  }
  return fails;
}
