// One wedding's view of the ledger: recovering from it, taking it over, and adding to it.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Books,
  type LedgerRecord,
  type LedgerStep,
  admit,
  replay,
  resume,
  startPosition,
} from '../../domain/run/ledger.ts';
import { restore } from '../../domain/run/snapshot.ts';
import { MINUTE } from '../../domain/time.ts';
import { decode, encode } from '../shared/format.ts';
import type { KafkaConnection } from '../shared/kafka.ts';
import { ledgerMessage } from '../shared/messages.ts';
import { PartitionReader } from '../shared/partition.ts';
import type { Registration } from '../shared/registry-messages.ts';
import { persist } from '../shared/resilience.ts';
import { ledgerPartition, platformTopics } from '../shared/topics.ts';
import { loadSnapshot } from './snapshots.ts';

/** Allows for clocks that disagree about when the Wedding was created. */
const CLOCK_MARGIN = 5 * MINUTE;
const KEEP_UP_EVERY = 2000;

/** Another organizer has taken over. Nothing that this one decided since its last step counts. */
export class Deposed extends Error {}

export class Ledger {
  readonly #kafka: KafkaConnection;
  readonly #signal: AbortSignal;
  readonly #uid: string;
  readonly #reader: PartitionReader;
  readonly books: Books = { position: startPosition(), offsets: { inbox: 0, reports: 0 }, state: undefined };

  constructor(kafka: KafkaConnection, signal: AbortSignal, uid: string) {
    this.#kafka = kafka;
    this.#signal = signal;
    this.#uid = uid;
    this.#reader = new PartitionReader(kafka, signal, platformTopics(kafka.prefix).ledger.name, ledgerPartition(uid));
  }

  /** Catches up while a predecessor may still be at work, and only then deposes it and reads its last steps. */
  async takeOver({ createdAt }: Registration): Promise<void> {
    const { books } = this;
    const snapshot = await loadSnapshot(this.#kafka, this.#signal, this.#uid);
    if (snapshot) {
      Object.assign(books, { position: snapshot.position, offsets: snapshot.offsets, state: restore(snapshot.run) });
    } else {
      books.position.offset = (await this.#reader.since(createdAt - CLOCK_MARGIN)) - 1;
    }
    await this.#replayUntil(await this.#reader.end());
    const epoch = await this.#write({ kind: 'takeover', organizer: hostname() });
    await this.#replayUntil(epoch);
    books.position = { offset: epoch, epoch, seq: 0 };
    if (books.state) resume(books.state);
  }

  /**
   * Returns once the step is safe and certain to count. Kafka does not fence this writer, but the offset tells whether
   * anyone wrote in between, and only then is there anything to check.
   */
  async append(step: Omit<LedgerStep, 'kind' | 'epoch' | 'seq'>): Promise<void> {
    const { position } = this.books;
    const offset = await this.#write({ kind: 'step', epoch: position.epoch, seq: position.seq + 1, ...step });
    await this.#expectNoTakeoverUntil(offset);
    position.offset = offset;
    position.seq += 1;
  }

  /**
   * Reads on while there is nothing to write, until the signal aborts. So an idle organizer notices a successor, and
   * neither its next step nor a recovery has to wade through what other weddings wrote meanwhile.
   */
  async keepUp(): Promise<void> {
    const { position } = this.books;
    try {
      for (;;) {
        const before = position.offset;
        await sleep(KEEP_UP_EVERY, undefined, { signal: this.#signal });
        if (position.offset !== before) continue;
        const end = await this.#reader.end();
        await this.#expectNoTakeoverUntil(end);
        position.offset = Math.max(position.offset, end - 1);
      }
    } catch (error) {
      if (!this.#signal.aborted) throw error;
    }
  }

  close(): void {
    this.#reader.close();
  }

  #write(record: LedgerRecord): Promise<number> {
    const { topic, partition } = this.#reader;
    const messages = [{ key: this.#uid, partition, value: encode(record) }];
    return persist('write the ledger', () => this.#kafka.write([{ topic, messages }]), { signal: this.#signal });
  }

  /** Other weddings share the partition. Unreadable records are the recorder's to report. */
  async *#recordsUntil(until: number): AsyncGenerator<[LedgerRecord, number]> {
    for await (const { key, value, offset } of this.#reader.between(this.books.position.offset + 1, until)) {
      const record = String(key) === this.#uid && decode(ledgerMessage, value);
      if (typeof record === 'object') yield [record, offset];
    }
  }

  async #expectNoTakeoverUntil(until: number): Promise<void> {
    for await (const [record] of this.#recordsUntil(until)) if (record.kind === 'takeover') throw new Deposed();
  }

  async #replayUntil(until: number): Promise<void> {
    const { books } = this;
    for await (const [record, offset] of this.#recordsUntil(until)) {
      if (!admit(books.position, record, offset)) continue;
      books.state = replay(books.state, record);
      books.offsets = record.offsets;
    }
    books.position.offset = until - 1;
  }
}
