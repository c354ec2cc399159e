// The floor for single requests: Express parses each body, answers, and does nothing else.
import { cpuOf } from '../processes.ts';
import { startRole } from './bullmq.ts';
import { oneByOne } from './loads.ts';

export async function timeBareExpress(count: number): Promise<string> {
  const [server, port] = await startRole('bare');
  const endpoint = { url: `http://127.0.0.1:${port}/events`, headers: {} };
  await oneByOne({ endpoint }, count / 2);
  const pids = [server.pid, process.pid];
  const before = pids.map(cpuOf);
  await oneByOne({ endpoint }, count);
  const [express, client] = pids.map((pid, index) => ((cpuOf(pid) - before[index]!) / count).toFixed(1));
  await server.kill();
  return `${express} µs of CPU a request, and ${client} µs in the client`;
}
