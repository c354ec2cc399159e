import type { JSX } from 'preact';
import { isIdle } from '../../domain/staff/routine.ts';
import type { Board } from '../../services/organizer/board.ts';
import type { WorkerView } from '../../services/organizer/workers.ts';
import { Panel, titled } from '../shared/layout.tsx';

const WORDS = { absent: 'Absent', idle: 'Free', on_duties: 'Regular duties', assigned: 'Called', handling: 'On a job' };

/** A routine turns without any step, and so without a new reading of the board. */
function statusAt({ status, routine, offset }: WorkerView, now: number): WorkerView['status'] {
  if (status !== 'idle' && status !== 'on_duties') return status;
  return isIdle(routine, offset, now) ? 'idle' : 'on_duties';
}

export function Teams({ board, now }: { board: Board; now: number }): JSX.Element {
  // A place that nobody has signed in for is no person.
  const shown = board.workers.filter(({ external, name }) => !external || name);
  return (
    <Panel title="Teams">
      <ul class="rows">
        {board.teams.map(({ name: team, waiting, present }) => (
          <li key={team} class="team">
            <div class="spread">
              <h3>{titled(team)}</h3>
              <small class={present === 0 ? 'bad' : ''}>
                {present === 0 ? 'Nobody present' : `${present} present`} · {waiting} waiting
              </small>
            </div>
            {shown
              .filter((worker) => worker.team === team)
              .map((worker) => {
                const status = statusAt(worker, now);
                const jobs = worker.work.map(({ event_type }) => board.labels[event_type]).join(', ');
                return (
                  <p key={worker.id} class={`spread worker ${status}`}>
                    <span>{worker.name ?? worker.id}</span>
                    <small>
                      {WORDS[status]}
                      {jobs && `: ${jobs}`}
                    </small>
                  </p>
                );
              })}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
