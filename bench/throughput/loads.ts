// The three kinds of work, the same for each contender.
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { type BenchEvent, type Contender, preciseNow } from './contender.ts';

const PRIORITIES = ['high', 'medium', 'low'] as const;

const eventNumber = (index: number): BenchEvent => ({
  event_type: 'broken_glass',
  priority: PRIORITIES[index % 3]!,
  description: `broken glass at table ${index % 20}`,
});

export type Load = (contender: Contender, count: number) => Promise<void>;

export const inBatches: Load = async (contender, count) => {
  const batch = Array.from({ length: 1000 }, (_, index) => eventNumber(index));
  let left = count / batch.length;
  const sendAll = async (): Promise<void> => {
    while (left-- > 0) await contender.submit(batch);
  };
  await Promise.all([sendAll(), sendAll()]);
};

export const oneByOne = async ({ endpoint }: Pick<Contender, 'endpoint'>, amount: number): Promise<void> => {
  const { non2xx, errors } = await autocannon({
    url: endpoint.url,
    method: 'POST',
    headers: { ...endpoint.headers, 'content-type': 'application/json' },
    requests: PRIORITIES.map((_, index) => ({ body: JSON.stringify(eventNumber(index)) })),
    connections: 100,
    amount,
  });
  if (non2xx + errors > 0) throw new Error(`${non2xx} requests were refused, and ${errors} failed`);
};

export const at200PerSecond: Load = async (contender, count) => {
  const start = preciseNow();
  const submissions: Promise<void>[] = [];
  for (let index = 0; index < count; index++) {
    await sleep(Math.max(0, start + index * 5 - preciseNow()));
    submissions.push(contender.submit([{ ...eventNumber(index), input: preciseNow() }]));
  }
  await Promise.all(submissions);
};
