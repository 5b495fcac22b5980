/** Stands in for a file that cannot be shown. It accepts any state, which is then still there when the file is. */
import type { Changes } from '../state/address.ts';
import type { Activity, Form, View } from '../view.ts';

export class EmptyView implements View {
  readonly hint = 'Open or drop a planet, caves, a field, a world or an exported GLB';
  readonly actions = [];
  readonly clears = {};

  apply(): Form {
    return { parameters: {}, values: {} };
  }

  update(): Activity {
    return 'still';
  }

  live(): Changes {
    return {};
  }

  readings(): Record<string, never> {
    return {};
  }

  dispose(): void {}
}
