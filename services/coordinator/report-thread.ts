// Renders one run's page, comparison included, off the coordinator's event loop. Its events arrive a page at a time.
import { parentPort, workerData } from 'node:worker_threads';
import type { EventRecord } from '../../domain/history/event-record.ts';
import type { RunReport } from '../../domain/history/report.ts';
import { renderHtml } from '../../simulation/report/html.ts';
import { usualRuleStress } from '../../simulation/usual-rule.ts';

const run = workerData as RunReport;

parentPort!.on('message', (events: EventRecord[] | 'all sent') => {
  if (events !== 'all sent') return void run.events.push(...events);
  if (run.state !== 'running') run.usualRuleStress = usualRuleStress(run);
  parentPort!.postMessage([...renderHtml({ wedding: run.wedding.name, runs: [run] })].join(''));
});
