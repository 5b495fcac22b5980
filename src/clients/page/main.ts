/** Connects with the token in the address, or says why it cannot. */
import { messageOf } from '../../input/error.ts';
import { connect } from '../headless/client.ts';
import { showEnding, showToast } from './notices.ts';
import { ALWAYS_FOLLOWED, fragment, Page } from './page.ts';

const token = fragment().get('token');
let page: Page | undefined;

addEventListener('error', ({ message }) => showToast(message));
addEventListener('unhandledrejection', ({ reason }) => showToast(messageOf(reason)));
addEventListener('hashchange', () => {
  if (fragment().get('token') === token) page?.show(fragment().get('surface'));
  else location.reload();
});

if (token) {
  connect(location.href, { documents: ALWAYS_FOLLOWED }).then(
    (client) => (page = new Page(client)),
    (error: unknown) =>
      showEnding(
        'Cannot join',
        'The token is wrong, or the daemon is not running. Open a link that the daemon printed.',
        messageOf(error),
      ),
  );
} else {
  showEnding('A token is needed', 'Open one of the links that the daemon printed. Each ends in #token=…');
}
