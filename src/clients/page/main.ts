/** Connects with the token or the invitation in the address, or says why it cannot. */
import { capitalised } from '../../contract/words.ts';
import { messageOf } from '../../input/error.ts';
import { connect } from '../headless/client.ts';
import { redeem } from '../headless/invitation.ts';
import { offerGuestList } from './guest-list.ts';
import { showEnding, showToast } from './notices.ts';
import { ALWAYS_FOLLOWED, fragment, Page } from './page.ts';

const keyOf = (): string => `${fragment().get('token')} ${fragment().get('invite')}`;
const firstKey = keyOf();
let page: Page | undefined;

addEventListener('error', ({ message }) => showToast(message));
addEventListener('unhandledrejection', ({ reason }) => showToast(messageOf(reason)));
addEventListener('hashchange', () => {
  if (keyOf() === firstKey) page?.show(fragment().get('surface'));
  else location.reload();
});

const LATEST = 'terrella token';

async function stillWorks(token: string): Promise<boolean> {
  const client = await connect(location.href, { token, documents: [] }).catch(() => undefined);
  client?.dispose();
  return client !== undefined;
}

/** The browser keeps the token, and the address stays the invitation, so passing that on gives nobody this seat. */
async function tokenFor(invite: string): Promise<string> {
  const [name, latest] = [`${LATEST} ${invite}`, localStorage.getItem(LATEST)];
  // A new link to the same game must not make a new player of someone who is in it.
  const known = localStorage.getItem(name) ?? (latest && (await stillWorks(latest)) ? latest : undefined);
  const token = known ?? (await redeem(new URL(location.href), invite));
  for (const key of [name, LATEST]) localStorage.setItem(key, token);
  return token;
}

async function join(token: string, advice: string): Promise<void> {
  try {
    page = new Page(await connect(location.href, { token, documents: ALWAYS_FOLLOWED }));
  } catch (error) {
    return showEnding('Cannot join', advice, messageOf(error));
  }
  if (page.isOwner) await offerGuestList(token);
}

const [token, invite] = [fragment().get('token'), fragment().get('invite')];
if (token) {
  void join(token, 'The token is wrong, or the daemon is not running. Open a link that the daemon printed.');
} else if (invite) {
  tokenFor(invite).then(
    (own) => join(own, 'The owner has removed you, or the daemon is not running.'),
    (error: unknown) => showEnding('Cannot join', capitalised(messageOf(error)), 'Ask whoever sent you the link.'),
  );
} else {
  showEnding('A token is needed', 'Open one of the links that the daemon printed. Each ends in #token=… or #invite=…');
}
