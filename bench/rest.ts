// What a service costs at rest, against the budget that all of them have.
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuOf, memoryOf } from './processes.ts';

const SPAN = 30_000;
const BUDGET = { percent: 1, megabytes: 100 };

export async function measureAtRest(name: string, pid: number): Promise<void> {
  const before = cpuOf(pid);
  await sleep(SPAN);
  const percent = (cpuOf(pid) - before) / (SPAN * 10);
  const megabytes = memoryOf(pid);
  const missed = percent >= BUDGET.percent || megabytes >= BUDGET.megabytes;
  console.log(`${name}: ${percent.toFixed(2)}% of a core, ${megabytes.toFixed(0)} MB${missed ? ' MISSED' : ''}`);
  if (missed) process.exitCode = 1;
}
