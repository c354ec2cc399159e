import type { JSX } from 'preact';
import { realTime } from '../../domain/time.ts';
import type { Board } from '../../services/organizer/board.ts';
import { call } from '../shared/api.ts';
import { Action } from '../shared/controls.tsx';
import { Panel } from '../shared/layout.tsx';
import { stopwatch } from '../shared/time.tsx';

export function Devices({ board, now }: { board: Board; now: number }): JSX.Element | null {
  const { counts, silent } = board.devices;
  if (counts.activated + counts.healthy + counts.silent === 0) return null;
  const realNow = realTime(board.run.clock, now);
  return (
    <Panel
      title="Devices"
      aside={
        <small>
          {counts.healthy} healthy · {counts.silent} silent · {counts.activated} starting
        </small>
      }
    >
      <ul class="rows">
        {silent.map(({ id, label = id, location, since }) => (
          <li key={id} class="spread">
            <div>
              <h3>{label}</h3>
              <small class="bad">
                {location && `${location} · `}Alerting for {stopwatch(realNow - since)}
              </small>
            </div>
            <Action label={`Deactivate ${label}`} act={() => call('DELETE', `/devices/${id}`)}>
              Deactivate
            </Action>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
