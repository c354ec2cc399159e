// What each further wedding costs the parts that all share. The weddings are live, with people in every team.
import { setTimeout as sleep } from 'node:timers/promises';
import { startKafka } from '../tests/lab/kafka.ts';
import { startMongo } from '../tests/lab/mongo.ts';
import { post } from '../tests/platform/people.ts';
import { startPlatform } from '../tests/platform/platform.ts';
import { type LocalWedding, startWedding } from '../tests/platform/wedding.ts';
import { cpuOf, memoryOf } from './processes.ts';
import { median, percentile } from './statistics.ts';

const COUNTS = [10, 100];
/** About the pace of a standard wedding: 1,000 events in six hours. */
const EVENT_EVERY = 20_000;
const SPEC = {
  live: {},
  standardTeams: false,
  teams: [{ name: 'crew', staff: 'external' as const, handles: ['spill'] }],
};

const [kafka, mongo] = await Promise.all([startKafka({ jvm: ['-Xmx1g'] }), startMongo()]);
const platform = await startPlatform({ brokers: kafka.brokers, mongoUri: mongo.uri });
const { coordinator, recorder } = platform;
const shared = { coordinator, recorder, publisher: await platform.start('publisher'), kafka, mongo };
const weddings: LocalWedding[] = [];

/** Each wedding reports one event and reads it back from its organizer. Gives how long that took. */
const oneRound = (): Promise<number[]> =>
  Promise.all([
    ...weddings.map(async (wedding, index) => {
      await sleep((index * EVENT_EVERY) / weddings.length);
      const began = performance.now();
      const { id } = await post(wedding, '/events', { event_type: 'spill', priority: 'low' });
      const { status } = await wedding.call('GET', `/events/${id}`);
      if (status !== 200) throw new Error(`reading an event gave ${status}`);
      return [performance.now() - began];
    }),
    sleep(EVENT_EVERY, []),
  ]).then((times) => times.flat());

for (const count of COUNTS) {
  while (weddings.length < count) weddings.push(await startWedding(platform, `wedding-${weddings.length}`, SPEC));
  await oneRound();
  const pids = [...Object.values(shared), ...weddings.map(({ organizer }) => organizer)].map(({ pid }) => pid);
  const before = new Map(pids.map((pid) => [pid, cpuOf(pid)]));
  const times = await oneRound();
  const percentOf = (pid: number): number => (cpuOf(pid) - before.get(pid)!) / (EVENT_EVERY * 10);
  const costOf = (some: number[]): object => ({
    '% of a core': Number((some.reduce((sum, pid) => sum + percentOf(pid), 0) / some.length).toFixed(2)),
    MB: Math.round(median(some.map(memoryOf))),
  });
  console.log(`${count} weddings`);
  console.table({
    ...Object.fromEntries(Object.entries(shared).map(([name, { pid }]) => [name, costOf([pid])])),
    'each organizer': costOf(weddings.map(({ organizer }) => organizer.pid)),
  });
  console.log(
    `Report and read back: median ${median(times).toFixed(0)} ms, most ${percentile(times, 1).toFixed(0)} ms`,
  );
}
await platform.stop();
process.exit();
