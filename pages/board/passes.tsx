// What the pages of people and of cards share.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import type { ShownPass } from '../../services/coordinator/routes/passes.ts';
import { below } from '../shared/address.ts';
import { call, listAll } from '../shared/api.ts';
import { Form } from '../shared/controls.tsx';
import { type Followed, useFetched } from '../shared/follow.ts';
import { Sheet } from '../shared/layout.tsx';

export function usePasses(kind: ShownPass['kind']): Followed<ShownPass[]> & { reload: () => void } {
  const [round, setRound] = useState(0);
  const passes = useFetched(() => listAll<ShownPass>(below(`/passes?limit=1000&kind=${kind}`)), round);
  return { ...passes, reload: () => setRound((before) => before + 1) };
}

export function QrCode({ url, label }: { url: string; label: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(url, { ecc: 'M', border: 4 }), [url]);
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg class="qr" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares} />
    </svg>
  );
}

export function Revoke({ pass, name, onDone }: { pass: ShownPass; name: string; onDone: () => void }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const verb = pass.kind === 'account' ? 'Remove' : 'Revoke';
  return (
    <>
      <button class="quiet" aria-label={`${verb} ${name}`} onClick={() => setAsking(true)}>
        {verb}
      </button>
      {asking && (
        <Sheet title={`${verb} ${name}?`} onClose={() => setAsking(false)}>
          <Form submit={() => call('DELETE', `/passes/${pass.id}`).then(onDone)}>
            <p>The {pass.kind} stops working at once, on every phone.</p>
            <button class="danger large">{verb} it</button>
          </Form>
        </Sheet>
      )}
    </>
  );
}
