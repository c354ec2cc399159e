import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Me } from '../../services/coordinator/routes/accounts.ts';
import type { ShownPass } from '../../services/coordinator/routes/passes.ts';
import { call } from '../shared/api.ts';
import { Field, Form } from '../shared/controls.tsx';
import { useFetched } from '../shared/follow.ts';
import { Frame, Panel, Sheet, titled } from '../shared/layout.tsx';
import { PlannerMenu } from '../shared/menu.tsx';
import { QrCode, Revoke, usePasses } from './passes.tsx';

const postOf = ({ team, role }: ShownPass): string => titled(team ?? role);

export function PeoplePage(): JSX.Element {
  const { value: me, error } = useFetched(() => call<Me>('GET', '/me'));
  const [accounts, invitations] = [usePasses('account'), usePasses('invitation')];
  const [shown, show] = useState<ShownPass>();

  async function invite({ name, post }: Record<string, string | undefined>): Promise<void> {
    const [role, team] = post!.split(' ');
    show(await call<ShownPass>('POST', '/invitations', { body: { name, role, team } }));
  }
  function reload(): void {
    show(undefined);
    accounts.reload();
    invitations.reload();
  }

  const row = (pass: ShownPass): JSX.Element => (
    <li key={pass.id}>
      <div>
        <h3>{pass.name ?? postOf(pass)}</h3>
        <p class="soft">
          {postOf(pass)} · {pass.username ?? 'invited, not yet joined'}
        </p>
      </div>
      {pass.url && (
        <button class="quiet" onClick={() => show(pass)}>
          Show link
        </button>
      )}
      {pass.id !== me?.id && <Revoke pass={pass} name={pass.name ?? 'the invitation'} onDone={reload} />}
    </li>
  );

  return (
    <Frame wide title="People" error={error ?? accounts.error} menu={<PlannerMenu here="People" />}>
      <div class="columns">
        <Panel title="Accounts and invitations">
          <ul class="rows">{[...(invitations.value ?? []), ...(accounts.value ?? [])].map(row)}</ul>
        </Panel>
        <Panel title="Invite someone">
          <Form submit={invite}>
            <Field label="Name (optional)">
              <input name="name" maxLength={60} autocomplete="off" />
            </Field>
            <Field label="As">
              <select name="post" key={me?.id}>
                {me?.teams.map((team) => (
                  <option key={team} value={`staff ${team}`}>
                    Staff: {titled(team)}
                  </option>
                ))}
                <option value="guest">Guest</option>
                <option value="planner">Planner</option>
              </select>
            </Field>
            <button class="primary large">Make an invitation</button>
          </Form>
        </Panel>
      </div>
      {shown && (
        <Sheet title={`Invitation: ${shown.name ?? postOf(shown)}`} onClose={reload}>
          <QrCode url={shown.url!} label="The invitation as a QR code" />
          <Field label="Let them scan it, or send this link. It works once.">
            <input readOnly value={shown.url} onFocus={({ currentTarget }) => currentTarget.select()} />
          </Field>
        </Sheet>
      )}
    </Frame>
  );
}
