import type { JSX } from 'preact';
import { call } from '../shared/api.ts';
import { Field, Form } from '../shared/controls.tsx';
import { Frame, Panel, weddingTitle } from '../shared/layout.tsx';
import { PlannerMenu } from '../shared/menu.tsx';
import { QrCode, Revoke, usePasses } from './passes.tsx';

const isOnThisMachine = ({ url }: { url?: string }): boolean =>
  ['localhost', '127.0.0.1', '[::1]'].includes(new URL(url!).hostname);

export function CardsPage(): JSX.Element {
  const { value: cards = [], error, reload } = usePasses('card');

  /** A place that has a card gets no second one, so asking again after a failure is harmless. */
  async function make({ tables = '0', places = '' }: Record<string, string | undefined>): Promise<void> {
    const numbered = Array.from({ length: Number(tables) }, (_, index) => `Table ${index + 1}`);
    const wanted = new Set([...numbered, ...places.split('\n').map((line) => line.trim())].filter(Boolean));
    for (const { location } of cards) wanted.delete(location!);
    try {
      for (const location of wanted) await call('POST', '/cards', { body: { location } });
    } finally {
      reload();
    }
  }

  const printButton = cards.length > 0 && (
    <button class="primary" onClick={() => print()}>
      Print the cards
    </button>
  );
  return (
    <Frame wide title="Cards" error={error} menu={<PlannerMenu here="Cards" />}>
      <div class="card-maker">
        <Panel title="A card for each place" aside={printButton}>
          <p class="soft">Guests scan it to report a problem, and staff see where to go.</p>
          {cards.some(isOnThisMachine) && (
            <p class="bad">
              These cards lead to this computer, which no phone can reach. Set the chart’s coordinator.publicUrl before
              you print them.
            </p>
          )}
          <Form submit={make}>
            <Field label="Numbered tables">
              <input name="tables" type="number" min={0} max={200} />
            </Field>
            <Field label="Other places, one a line">
              <textarea name="places" rows={1} />
            </Field>
            <button>Make cards</button>
          </Form>
        </Panel>
      </div>
      <ul class="table-cards">
        {cards.map((card) => (
          <li key={card.id}>
            <div class="table-card">
              <p class="eyebrow">{weddingTitle}</p>
              <h2>{card.location ?? 'Welcome'}</h2>
              <QrCode url={card.url!} label={`QR code for ${card.location ?? 'guests'}`} />
              <p>Need anything? Scan, tap, and we will come.</p>
            </div>
            <div class="spread">
              <a href={card.url} target="_blank" aria-label={`Open ${card.location ?? 'the card'}`}>
                Open
              </a>
              <Revoke pass={card} name={card.location ?? 'the card'} onDone={reload} />
            </div>
          </li>
        ))}
      </ul>
    </Frame>
  );
}
