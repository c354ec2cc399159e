// A compacted topic as a table by key that stays current.
import type * as z from 'zod';
import { decode } from './format.ts';
import { log } from './log.ts';
import type { PartitionReader, Stored } from './partition.ts';

export interface Table<Row> {
  readonly rows: ReadonlyMap<string, Row>;
  /** The keys of rows that an unreadable message has followed. Compaction will drop them, unless they are rewritten. */
  readonly spoiled: ReadonlySet<string>;
  /** Resolves once everything written before the start has been read. */
  readonly loaded: Promise<void>;
  /** The rows hold everything written before this real time. 0 until loaded. */
  freshAt: number;
}

export type OnChange = (key: string) => void;

export function followTable<Row extends object>(
  reader: PartitionReader,
  schema: z.ZodType<Row>,
  onChange?: OnChange,
  isStale?: (row: Row, known: Row) => boolean,
): Table<Row> {
  const rows = new Map<string, Row>();
  const spoiled = new Set<string>();
  const loaded = Promise.withResolvers<void>();
  const table = { rows, spoiled, loaded: loaded.promise, freshAt: 0 };

  function take({ key: bytes, value, offset }: Stored): void {
    const key = String(bytes);
    const row = value === null ? undefined : decode(schema, value);
    const known = rows.get(key);
    if (typeof row === 'string') {
      log.warn({ topic: reader.topic, offset, cause: row }, 'unreadable row');
      if (!known) return;
      spoiled.add(key);
    } else {
      if (row && known && isStale?.(row, known)) return;
      spoiled.delete(key);
      if (row) rows.set(key, row);
      else rows.delete(key);
    }
    onChange?.(key);
  }

  void reader.follow(0, 1000, ({ messages, next, end, askedAt }) => {
    messages.forEach(take);
    if (next < end) return;
    table.freshAt = askedAt;
    loaded.resolve();
  });
  return table;
}
