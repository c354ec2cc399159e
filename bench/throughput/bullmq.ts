// BullMQ on Redis with an append-only file. Batches and timed events go straight to Redis, as its users would send them.
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { type Daemon, freePort, listening, startDaemon, stateFolder } from '../../tests/lab/daemon.ts';
import { tool } from '../../tests/lab/tools.ts';
import { until } from '../../tests/platform/until.ts';
import { jobOf } from './bullmq-job.ts';
import type { Contender } from './contender.ts';

async function startOnFreePort(
  name: string,
  program: string,
  args: (port: string) => string[],
): Promise<[Daemon, number]> {
  const port = await freePort();
  return [
    await startDaemon(program, args(String(port)), { folder: stateFolder(name), ready: () => listening(port) }),
    port,
  ];
}

const SCRIPT = join(import.meta.dirname, 'bullmq-process.ts');

export const startRole = (role: 'worker' | 'api' | 'bare', redisPort = 0): Promise<[Daemon, number]> =>
  startOnFreePort(role, process.execPath, (port) => [SCRIPT, role, String(redisPort), port]);

export async function startBullMq(): Promise<Contender> {
  const redisArgs = (port: string): string[] => [
    '--bind',
    '127.0.0.1',
    '--port',
    port,
    '--appendonly',
    'yes',
    '--save',
    '',
  ];
  const [redis, redisPort] = await startOnFreePort('redis', await tool('redis-server'), redisArgs);
  const [[worker, workerPort], [api, apiPort]] = await Promise.all([
    startRole('worker', redisPort),
    startRole('api', redisPort),
  ]);
  const queue = new Queue('events', { connection: { host: '127.0.0.1', port: redisPort } });
  const askWorker = async <Answer>(path: string): Promise<Answer> =>
    (await fetch(`http://127.0.0.1:${workerPort}${path}`)).json() as Promise<Answer>;

  const finished = (count: number): Promise<number> =>
    until(
      'BullMQ to finish',
      async () => {
        const seen = await askWorker<{ count: number; at: number }>('/seen');
        return seen.count >= count ? seen.at : undefined;
      },
      600_000,
    );

  return {
    pids: () => ({ redis: redis.pid, worker: worker.pid, api: api.pid }),
    endpoint: { url: `http://127.0.0.1:${apiPort}/events`, headers: {} },
    async submit(events) {
      const jobs = events.map(jobOf);
      await (jobs.length > 1 ? queue.addBulk(jobs) : queue.add(jobs[0]!.name, jobs[0]!.data, jobs[0]!.opts));
    },
    finished,
    rested: finished,
    withoutRecorder: (work) => work(),
    latencies: () => askWorker('/latencies'),
    async stop() {
      await queue.close();
      await Promise.all([worker.kill(), api.kill(), redis.kill()]);
    },
  };
}
