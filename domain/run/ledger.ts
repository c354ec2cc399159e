// A wedding's ledger: which records count, and how they give the state back.
import type { Fact } from '../history/facts.ts';
import { apply, startState } from './apply.ts';
import { forgetHost } from './crew.ts';
import type { RunState } from './state.ts';

/** The next message to read on each of the organizer's input topics. */
export interface Offsets {
  inbox: number;
  reports: number;
}

export interface LedgerStep {
  kind: 'step';
  /** The offset of its writer's takeover. */
  epoch: number;
  /** Counts the steps of an epoch, from 1. */
  seq: number;
  run: string;
  now: number;
  offsets: Offsets;
  facts: Fact[];
}

export type LedgerRecord = { kind: 'takeover'; organizer: string } | LedgerStep;

/** How far a reader has come. */
export interface Position {
  offset: number;
  epoch: number;
  seq: number;
}

/** What the ledger says up to a position. */
export interface Books {
  position: Position;
  offsets: Offsets;
  state: RunState | undefined;
}

export const startPosition = (): Position => ({ offset: -1, epoch: -1, seq: 0 });

/** Moves the position on. Tells whether the record is a step that counts: no repeat, and no deposed writer's. */
export function admit(position: Position, record: LedgerRecord, offset: number): record is LedgerStep {
  if (offset <= position.offset) return false;
  position.offset = offset;
  const { epoch, seq } = record.kind === 'takeover' ? { epoch: offset, seq: 0 } : record;
  if (epoch > offset || epoch < position.epoch || (epoch === position.epoch && seq <= position.seq)) return false;
  position.epoch = epoch;
  position.seq = seq;
  return record.kind === 'step';
}

export function replay(before: RunState | undefined, { run, now, facts }: LedgerStep): RunState | undefined {
  let state = before;
  for (const fact of facts) {
    if (fact.type === 'started') state = startState(fact, now);
    if (state?.record.header.id !== run) break;
    state.now = now;
    apply(state, fact);
  }
  return state;
}

/** Ends a replay. No fact says that a host without workers has gone, so it must be heard again before it gets any. */
export function resume(state: RunState): void {
  for (const present of state.hosts.values()) if (present.workers.size === 0) forgetHost(state, present);
}
