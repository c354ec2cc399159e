// The planner's pages. Which one shows stands after the #.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LivePage } from './live.tsx';
import { CardsPage } from './cards.tsx';
import { PeoplePage } from './people.tsx';

export function BoardPage(): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  return hash === '#people' ? <PeoplePage /> : hash === '#cards' ? <CardsPage /> : <LivePage />;
}
