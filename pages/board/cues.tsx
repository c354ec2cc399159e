import type { JSX } from 'preact';
import { realTime } from '../../domain/time.ts';
import type { Board } from '../../services/organizer/board.ts';
import type { CueView } from '../../services/organizer/cues.ts';
import { call } from '../shared/api.ts';
import { Action } from '../shared/controls.tsx';
import { Panel, titled } from '../shared/layout.tsx';
import { stopwatch } from '../shared/time.tsx';

function standing({ status, dueAt, closedAt, error }: CueView, now: number): string {
  if (status === 'pending') return dueAt > now ? `In ${stopwatch(dueAt - now)}` : 'Sending';
  return error === undefined ? `Done at ${new Date(closedAt!).toLocaleTimeString()}` : `Failed: ${error}`;
}

export function Cues({ board, now }: { board: Board; now: number }): JSX.Element | null {
  const { counts, cues } = board.cues;
  if (cues.length === 0) return null;
  const realNow = realTime(board.run.clock, now);
  return (
    <Panel
      title="Cues"
      aside={
        <small>
          {counts.pending} pending · {counts.done} done · {counts.failed} failed
        </small>
      }
    >
      <ul class="rows">
        {cues.map((cue) => (
          <li key={`${cue.batch}/${cue.name}`} class="spread">
            <div>
              <h3>{titled(cue.name)}</h3>
              <small class={cue.status === 'failed' ? 'bad' : 'soft'}>
                {cue.topic ?? board.labels[cue.event_type!] ?? cue.event_type} · {standing(cue, realNow)}
              </small>
            </div>
            {cue.status === 'pending' && cue.dueAt > realNow && (
              <Action label={`Cancel ${cue.name}`} act={() => call('DELETE', `/cues/${cue.batch}/${cue.name}`)}>
                Cancel
              </Action>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
