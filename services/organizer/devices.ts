// What a planner is told of devices. Times are real.
import { type DeviceRecord, notActive } from '../../domain/devices/fleet.ts';
import type { Device } from '../../domain/devices/schema.ts';
import { type Refusal, unknown } from '../../domain/run/inputs.ts';
import type { RunState } from '../../domain/run/state.ts';
import { realTime } from '../../domain/time.ts';
import { type Page, type Paging, pageByKey } from '../shared/paging.ts';
import type { Organizer } from './organizer.ts';
import { look } from './watch.ts';

const ON_THE_BOARD = 20;

type DeviceState = DeviceRecord['state'];

export interface DeviceView extends Device {
  state: DeviceState;
  since: number;
  heardAt?: number;
  alerts: number;
  raised?: string;
}

export interface DeviceBoard {
  counts: Record<DeviceState, number>;
  silent: DeviceView[];
}

function viewDevice({ record }: RunState, { device, state, since, beats, alerts, raised }: DeviceRecord): DeviceView {
  const real = (at: number): number => Math.round(realTime(record.header.clock, at));
  const heardAt = beats.length > 0 ? real(beats.at(-1)!) : undefined;
  return { ...device, state, since: real(since), heardAt, alerts, raised };
}

export function viewDeviceBoard(state: RunState): DeviceBoard {
  const board: DeviceBoard = { counts: { activated: 0, healthy: 0, silent: 0 }, silent: [] };
  for (const record of state.devices.values()) {
    board.counts[record.state] += 1;
    if (record.state === 'silent' && board.silent.length < ON_THE_BOARD) board.silent.push(viewDevice(state, record));
  }
  return board;
}

export const deviceCalls = {
  /** Answers with those of the ids that are not active. */
  async heartbeats(organizer: Organizer, { run, ids }: { run: string; ids: string[] }): Promise<string[] | Refusal> {
    const refusal = await organizer.tell(run, { type: 'heartbeats', ids });
    return refusal ?? ids.filter((id) => !organizer.state?.devices.has(id));
  },

  device: (organizer: Organizer, { run, id }: { run: string; id: string }): Promise<DeviceView | Refusal> =>
    look(organizer, run, (state) => {
      const record = state.devices.get(id);
      return record ? viewDevice(state, record) : unknown(notActive(id));
    }),

  devices: (
    organizer: Organizer,
    { run, state: wanted, ...paging }: Paging<string> & { run: string; state?: DeviceState },
  ): Promise<Page<DeviceView> | Refusal> =>
    look(organizer, run, (state) => {
      const found = [...state.devices.values()].filter((record) => !wanted || record.state === wanted);
      const { items, next } = pageByKey(found, paging, ({ device }) => device.id);
      return { items: items.map((record) => viewDevice(state, record)), next };
    }),
};
