/** The two ways to hand the page a file: the system's dialog, and dropping. */
import { showError } from '../page/messages.ts';
import { element } from '../page/page.ts';

export function chooseFile(): void {
  element('#chooser').click();
}

export function listenForFiles(onFile: (file: File) => void): void {
  const chooser = element<HTMLInputElement>('#chooser');
  chooser.addEventListener('change', () => {
    const file = chooser.files?.item(0);
    // Otherwise choosing the same file again, once it has been edited, would not count as a change.
    chooser.value = '';
    if (file) onFile(file);
  });

  const target = element('#drop');
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => !!dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    target.hidden = false;
  });
  target.addEventListener('dragleave', () => (target.hidden = true));
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    target.hidden = true;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 1) onFile(files[0]);
    else showError(`${files.length} files were dropped; drop one at a time.`);
  });
}
