// `ROLE REDIS_PORT PORT` runs BullMQ's `worker`, its `api`, or that API `bare`, with no queue behind it.
import { Queue, Worker } from 'bullmq';
import express from 'express';
import { jobOf } from './bullmq-job.ts';
import { type BenchEvent, WORKERS, preciseNow } from './contender.ts';

const [role, redisPort, port] = process.argv.slice(2);
const connection = { host: '127.0.0.1', port: Number(redisPort) };
const app = express();

if (role === 'worker') {
  const seen = { count: 0, at: 0 };
  const latencies: number[] = [];
  const start = async ({ data }: { data: BenchEvent }): Promise<void> => {
    if (data.input !== undefined) latencies.push(preciseNow() - data.input);
  };
  new Worker<BenchEvent>('events', start, { connection, concurrency: WORKERS }).on('completed', () => {
    seen.count += 1;
    seen.at = Date.now();
  });
  app.get('/seen', (_request, response) => response.json(seen));
  app.get('/latencies', (_request, response) => response.json(latencies.splice(0)));
} else if (role === 'bare') {
  app.post('/events', express.json(), (_request, response) => response.status(202).json({ id: '1' }));
} else {
  const queue = new Queue('events', { connection });
  app.post('/events', express.json(), async (request, response) => {
    const { name, data, opts } = jobOf(request.body as BenchEvent);
    response.status(202).json({ id: (await queue.add(name, data, opts)).id });
  });
}

app.disable('etag').listen(Number(port), '127.0.0.1');
