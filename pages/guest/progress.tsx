import type { JSX } from 'preact';
import { type EventRecord, type Status, isOpen } from '../../domain/history/event-record.ts';
import { call } from '../shared/api.ts';
import { Action } from '../shared/controls.tsx';
import { useFollowed } from '../shared/follow.ts';
import { type Report, eventPath, readEvent, send } from './reports.ts';

const STAGES: Record<Status, [stage: number, words: string]> = {
  waiting: [1, 'We have your report'],
  assigned: [1, 'Calling someone for you'],
  handling: [2, 'Someone is on it'],
  handled: [3, 'Taken care of'],
  late: [3, 'Taken care of. Sorry for the wait'],
  expired: [0, 'Sorry, nobody could come in time'],
  failed: [0, 'Sorry, we could not fix this'],
  cancelled: [0, 'Cancelled'],
};

interface Props {
  report: Report;
  /** A browser keeps only six connections to a server, so only the latest reports wait on one. */
  closely: boolean;
  onSent: (report: Report) => void;
}

export function Progress({ report, closely, onSent }: Props): JSX.Element {
  const { value: event, error } = useFollowed<EventRecord | undefined>(
    async (last, signal) => {
      if (report.receipt) return readEvent(report, closely ? last?.status : undefined, signal);
      if (!report.refusal) onSent(await send(report, signal));
      return undefined;
    },
    (latest) => (latest && isOpen(latest) ? (closely ? 100 : 5000) : Infinity),
    `${report.receipt?.id} ${closely}`,
  );
  const unsent = report.refusal ? `Not sent. ${report.refusal}` : error ? 'Not sent yet. Trying again…' : 'Sending…';
  const [stage, words] = report.receipt ? STAGES[event?.status ?? 'waiting'] : [0, unsent];
  const mayCancel = event?.status === 'waiting' || event?.status === 'assigned';
  const cancel = (): Promise<unknown> => call('DELETE', eventPath(report), { token: report.token });

  return (
    <li class="card progress">
      <div class="spread">
        <div aria-live="polite" aria-atomic="true">
          <h2>{report.label}</h2>
          <p class={stage === 3 ? 'good' : 'soft'}>
            {words}
            {report.receipt && error && ' (reconnecting…)'}
          </p>
        </div>
        {mayCancel && (
          <Action kind="quiet" label={`Cancel ${report.label}`} act={cancel}>
            Cancel
          </Action>
        )}
      </div>
      {report.draft.description && <p class="quote">{report.draft.description}</p>}
      <div class="stages" aria-hidden="true">
        {[1, 2, 3].map((each) => (
          <i key={each} class={each <= stage ? 'reached' : ''} />
        ))}
      </div>
    </li>
  );
}
