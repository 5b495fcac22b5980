/** The owner's dialogue in a game with an invitation: its link, and the players who have come. */
import type { Guests } from '../../contract/documents.ts';
import { makeButton } from '../surface/button.ts';
import { make, setShown } from '../surface/dom.ts';
import { find } from './notices.ts';

/** Adds its button to the header, if the daemon was started with an invitation. */
export async function offerGuestList(token: string): Promise<void> {
  const ask = async (method: string, route: string): Promise<Guests> => {
    const response = await fetch(route, { method, headers: { Authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Guests;
  };
  if (!(await ask('GET', 'guests')).inviting) return;

  const dialog = Object.assign(make('div', 'modal closable', document.body), { id: 'guests', hidden: true });
  const box = Object.assign(make('div', 'branch column panel', dialog), { role: 'dialog', ariaLabel: 'Players' });
  const close = (): void => setShown(dialog, false);
  dialog.addEventListener('cancel', close);

  const showGuest = ({ id, name, present }: Guests['guests'][number], list: Element): void => {
    const row = make('div', 'branch row', list);
    make('p', 'text grow', row, name);
    make('p', 'text muted', row, present ? 'here' : 'away');
    const remove = makeButton(row, 'Remove', () => {
      remove.replaceWith(makeButton(undefined, 'Remove for good', () => show('DELETE', `guests/${id}`)));
    });
  };

  async function show(method: string, route: string): Promise<void> {
    const { invite, room, guests } = await ask(method, route);
    box.replaceChildren(make('h2', 'caption', undefined, 'Players'));
    if (invite) {
      make('p', 'text', box, `Whoever opens this link gets a seat of their own. There is room for ${room} more.`);
      const link = Object.assign(make('input', '', make('label', 'input', box)), {
        readOnly: true,
        ariaLabel: 'Invitation',
      });
      link.value = new URL(`#invite=${invite}`, location.href).href;
      link.onfocus = () => link.select();
      if (['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname))
        make('p', 'text muted', box, `For another machine, put this one's address in place of ${location.hostname}.`);
    } else make('p', 'text', box, 'The link is revoked, so nobody new can join.');
    const buttons = make('div', 'branch row', box);
    if (invite) makeButton(buttons, 'Revoke the link', () => show('DELETE', 'invite'));
    makeButton(buttons, 'Make a new link', () => show('PUT', 'invite'));
    const list = make('div', 'branch column grow', box);
    for (const guest of guests) showGuest(guest, list);
    if (invite && guests.length > 0)
      make(
        'p',
        'text muted',
        box,
        'Someone whom you remove can join again from another browser, unless you revoke the link.',
      );
    makeButton(box, 'Close', close);
    setShown(dialog, true);
  }
  makeButton(find('header'), 'Players', () => show('GET', 'guests'));
}
