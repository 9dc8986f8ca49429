import { BOOL, findInType, INT, listOf, STRING, type Type } from '../../graph/types.ts';
import { convert } from '../../ir/construct.ts';
import { walksInPlace } from '../../ir/loops.ts';
import type {
  Block,
  Body,
  Call,
  Callback,
  Dispatch,
  Each,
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
import { ClassLayout } from '../layout.ts';
import type { Slot } from './arena.ts';
import type { Code, LocalCall } from './code.ts';
import { fieldReader, variantReader } from './data-access.ts';
import { ExpressionWriter } from './expression-writer.ts';
import * as instruction from './instructions.ts';

/** How portable code reaches a body that is copied into its program. */
interface Entrance {
  readonly label: number;
  /** Holds the label to come back to. */
  readonly link: Slot;
  /** A handler's arguments wait here while it saves the locals that it shares with its caller. */
  readonly inbox: readonly { readonly param: Local; readonly slot: Slot }[];
  /** The shared locals, each with the slot that keeps its caller's value. Null until the prologue is written. */
  saved: readonly (readonly [local: Slot, copy: Slot])[] | null;
}

interface WalkedList {
  readonly local: Local;
  readonly list: Slot;
}

/** Writes statements. Labels are numbered across the class, so that a body's text fits in any program. */
export class BodyWriter extends ExpressionWriter {
  readonly layout = new ClassLayout(this.program);
  /** The id and the slot of each counter of the loops around the present statement. */
  private readonly counters: (readonly [string, Slot])[] = [];
  private labels = 0;
  private calls: LocalCall[] = [];
  private readonly defaulted = new Map<Scope, readonly Local[]>();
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
      entrance.saved ??= (body.scope.handlers.length > 1 ? this.defaultedLocals(body.scope) : [])
        .filter((local) => local.storage === 'shared')
        .map((local) => [this.local(local), this.arena.scratch(this.scope, local.type)]);
      for (const [local, copy] of entrance.saved) this.read(local, false, copy, body.origin);
      this.resetLocals(body);
      for (const { param, slot } of entrance.inbox) this.read(slot, false, this.local(param), body.origin, param.pin);
    }
    return this.finish();
  }

  /** What follows such a body: a binary search for its caller among `labels`, which are sorted. */
  epilogue(body: Body, labels: readonly number[]): Code {
    const { link, saved } = this.entrance(body);
    const { origin } = body;
    for (const [local, copy] of saved ?? []) this.read(copy, false, local, origin);
    this.jumpToOneOf(labels, link, origin);
    return this.finish();
  }

  private jumpToOneOf(labels: readonly number[], link: Slot, origin: Origin): void {
    const half = labels.length >> 1;
    const middle = labels[half];
    if (middle === undefined) return;
    if (half === 0) {
      this.jump(middle, origin);
      return;
    }
    const lower = this.labels++;
    const upper = this.labels++;
    this.branch(this.isBelow(link, this.literal(INT, middle, origin), origin), lower, upper, origin);
    this.label(lower, origin);
    this.jumpToOneOf(labels.slice(0, half), link, origin);
    this.label(upper, origin);
    this.jumpToOneOf(labels.slice(half), link, origin);
  }

  /** One instruction that needs no slots. */
  single(line: string, origin: Origin): Code {
    this.line(line, origin);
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
    for (const local of this.defaultedLocals(handler.scope)) {
      if (!handler.params.includes(local)) this.literal(local.type, 0, handler.origin, this.local(local));
    }
  }

  /** Those that may be read before they are set. Many handlers can share a scope, so they are found once. */
  private defaultedLocals(scope: Scope): readonly Local[] {
    return this.defaulted.getOrInsertComputed(scope, ({ locals }) =>
      locals.filter((local) => local.storage !== 'block' && local.reads > 0),
    );
  }

  private block(block: Block): void {
    for (const statement of block) this.statement(statement);
  }

  private statement(statement: Statement): void {
    const { origin } = statement;
    switch (statement.kind) {
      case 'store':
        this.store(statement);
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
      case 'each':
        this.collectionLoop(statement);
        break;
      case 'while':
        this.waitingLoop(statement);
        break;
      case 'wait':
        this.line(instruction.wait(statement.until, this.input(statement.value), this.point(statement)), origin);
        break;
      case 'dispatch':
        this.dispatch(statement);
        break;
      case 'gosub':
        if (this.portable) this.localCall(statement.routine, null, origin);
        else this.line(instruction.gosub(statement.routine.index, this.point(statement)), origin);
        break;
      case 'publish':
        this.line(instruction.publish(statement, this.inputs(statement.args)), origin);
        break;
      case 'callback':
        this.callback(statement);
        break;
      case 'limit':
        this.line(instruction.limit(statement, this.inputs(statement.args)), origin);
        break;
      case 'trace':
        this.line(instruction.trace(statement, this.inputs(statement.args)), origin);
        break;
      default:
        statement satisfies never;
    }
  }

  private point(statement: Statement): instruction.Point | undefined {
    const point = this.layout.pointOf(statement);
    return point && { ...point, counters: this.counters };
  }

  private call({ node, args, result, fired, origin }: Call): void {
    const line = instruction.call(node.name, this.inputs(args, node), {
      output: result && this.local(result),
      fired: fired && this.local(fired),
      isHost: node.provider === 'host',
      blamed: canFail(node) ? origin : null,
    });
    this.line(line, origin, result?.pin);
  }

  private callback({ node, args, outputs, result, origin }: Callback): void {
    const inputs = this.inputs(args, node);
    const first = this.labels;
    const labels = outputs.map(() => this.labels++);
    const after = this.labels++;
    this.line(instruction.callback(node.name, inputs, result && this.local(result), labels, origin), origin);
    this.jump(after, origin);
    for (const [index, block] of outputs.entries()) {
      this.label(first + index, origin);
      this.block(block);
      this.line(instruction.endOutput(), origin);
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
    const subject = this.lasting(value);
    const after = this.labels++;
    const { type } = value;
    const isFlagged = type.kind === 'option' || type.kind === 'result';
    const tested = isFlagged || type.kind === 'data' ? this.arena.scratch(this.scope, isFlagged ? BOOL : INT) : subject;
    if (isFlagged) this.line(instruction.part(0, false, subject, tested), origin);
    else if (type.kind === 'data') this.line(instruction.pureCall(variantReader(type), [subject], tested), origin);
    for (const { match, bindings = [], block } of cases) {
      const hit = this.labels++;
      const miss = this.labels++;
      if (!isFlagged) {
        const expected = this.literal(type === STRING ? STRING : INT, match, origin);
        this.branch(this.operate('equals', type !== STRING, [tested, expected], null, BOOL, origin), hit, miss, origin);
      } else if (match === 0) this.branch(tested, hit, miss, origin);
      else this.branch(tested, miss, hit, origin);
      this.label(hit, origin);
      for (const [field, local] of bindings.entries()) {
        if (local.reads === 0) continue;
        const [variant, output] = [Number(match), this.local(local)];
        const read = isFlagged
          ? instruction.part(variant + 1, false, subject, output)
          : instruction.pureCall(fieldReader(type, variant, field), [subject], output);
        this.line(read, origin, local.pin);
      }
      this.block(block);
      this.jump(after, origin);
      this.label(miss, origin);
    }
    this.block(otherwise);
    this.label(after, origin);
  }

  private countedLoop(loop: For): void {
    const limit = this.value(loop.count, this.arena.scratch(this.scope, INT));
    const [indexId, passesId] = this.layout.countersOf(loop);
    this.repeat(limit, loop.index, loop.origin, (counter) => {
      this.counters.push([indexId, counter], [passesId, limit]);
      this.block(loop.block);
      this.counters.length -= 2;
    });
  }

  private collectionLoop(loop: Each): void {
    const { index, block, stop, origin } = loop;
    const lists = this.listsToWalk(loop);
    const [{ list: first }] = lists;
    const limit = this.callNode('array_length', [first], this.arena.scratch(this.scope, INT), origin);
    this.repeat(limit, index, origin, (counter, after) => {
      for (const { list, local } of lists) {
        if (local.reads > 0) this.line(instruction.element(list, counter, this.local(local)), origin, local.pin);
      }
      this.block(block);
      if (!stop) return;
      const goOn = this.labels++;
      this.branch(this.value(stop), after, goOn, origin);
      this.label(goOn, origin);
    });
  }

  /** The list that each of a loop's locals takes its values from. A map gives one for its keys and one for its values. */
  private listsToWalk(loop: Each): [WalkedList, ...WalkedList[]] {
    const { collection, key, element, origin } = loop;
    const listFor = ({ type }: Local): Slot => this.arena.scratch(this.scope, listOf(type));
    if (collection.type.kind === 'list') {
      const list = walksInPlace(loop) ? this.lasting(collection) : this.value(collection, listFor(element));
      return [{ local: element, list }];
    }
    if (!key)
      return [
        { local: element, list: this.value(convert(origin, listOf(element.type), collection), listFor(element)) },
      ];
    const map = this.lasting(collection);
    const column = (node: string, local: Local): WalkedList => ({
      local,
      list: this.callNode(node, [map], listFor(local), origin),
    });
    if (key.reads === 0) return [column('hashmap_values', element)];
    return element.reads === 0
      ? [column('hashmap_keys', key)]
      : [column('hashmap_keys', key), column('hashmap_values', element)];
  }

  /** Counts up to a limit. It tests at the bottom as well as the top, so that a pass takes one jump. */
  private repeat(limit: Slot, index: Local, origin: Origin, writePass: (counter: Slot, after: number) => void): void {
    // A shared index keeps the last pass's value after the loop, so it cannot be the counter.
    const counter = index.storage === 'block' ? this.local(index) : this.arena.scratch(this.scope, INT);
    const pass = this.labels++;
    const after = this.labels++;
    this.literal(INT, 0, origin, counter);
    this.branch(this.isBelow(counter, limit, origin), pass, after, origin, origin);
    this.label(pass, origin);
    if (index.storage !== 'block') this.read(counter, false, this.local(index), origin, index.pin);
    writePass(counter, after);
    this.operate('add', true, [counter, this.literal(INT, 1, origin)], counter, INT, origin);
    this.branch(this.isBelow(counter, limit, origin), pass, after, origin, origin);
    this.label(after, origin);
  }

  private waitingLoop({ head, condition, block, busy, origin }: While): void {
    const top = this.labels++;
    const pass = this.labels++;
    const after = this.labels++;
    if (busy) this.line(instruction.beginBusy(this.arena.variable(busy)), origin);
    this.label(top, origin);
    this.block(head);
    this.branch(this.value(condition), pass, after, origin);
    this.label(pass, origin);
    this.block(block);
    this.jump(top, origin);
    this.label(after, origin);
    if (busy) this.line(instruction.endBusy(), origin);
  }

  private dispatch(dispatch: Dispatch): void {
    const { handler, args, origin } = dispatch;
    if (this.portable) {
      const { inbox } = this.entrance(handler);
      for (const [index, arg] of args.entries()) this.value(arg, inbox[index]?.slot);
      this.localCall(handler, origin, origin);
      return;
    }
    this.line(instruction.dispatch(handler.name, this.inputs(args), origin, this.point(dispatch)), origin);
  }

  private localCall(callee: Body, spender: Origin | null, origin: Origin): void {
    const entrance = this.entrance(callee);
    const label = this.labels++;
    this.line(instruction.initBytes(entrance.link, INT, label, spender), origin);
    this.jump(entrance.label, origin);
    this.label(label, origin);
    this.calls.push({ callee, label });
  }

  private entrance(body: Body): Entrance {
    return this.entrances.getOrInsertComputed(body, () => {
      const scope = this.arena.scope(body.scope);
      const link = this.arena.scratch(scope, INT);
      const params = body.kind === 'handler' ? body.params : [];
      const inbox = params.map((param) => ({ param, slot: this.arena.scratch(scope, param.type) }));
      return { label: this.labels++, link, inbox, saved: null };
    });
  }

  private isBelow(left: Slot, right: Slot, origin: Origin): Slot {
    return this.operate('less_than', true, [left, right], null, BOOL, origin);
  }

  private branch(
    condition: Slot,
    whenTrue: number,
    whenFalse: number,
    origin: Origin,
    spender: Origin | null = null,
  ): void {
    this.line(instruction.jumpIf(this.arena.consume(condition), whenTrue, whenFalse, spender), origin);
  }

  private jump(label: number, origin: Origin): void {
    this.line(instruction.jump(label), origin);
  }

  private label(label: number, origin: Origin): void {
    this.line(instruction.label(label), origin);
  }
}

const failing = new WeakMap<NodeMetadata, boolean>();

/** Only a call that can fail carries its node's id. An argument fails if it does not fit a narrower parameter. */
function canFail(node: NodeMetadata): boolean {
  return failing.getOrInsertComputed(node, ({ fails, provider, params }) => {
    const isNarrow = (part: Type): boolean => part.kind === 'array' || (part.kind === 'int' && part !== INT);
    return fails || provider !== 'standard' || params.some(({ type }) => findInType(type, isNarrow));
  });
}
