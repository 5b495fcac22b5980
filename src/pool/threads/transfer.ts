/** The transfer list of a message: everything in it that can move to another thread without a copy, listed once. */
export function transferables(message: unknown): Transferable[] {
  const found = new Set<Transferable>();
  const visit = (value: unknown): void => {
    if (ArrayBuffer.isView(value)) {
      // Shared memory stays where it is.
      if (value.buffer instanceof ArrayBuffer) found.add(value.buffer);
    } else if (value instanceof MessagePort) found.add(value);
    else if (typeof value === 'object' && value !== null) Object.values(value).forEach(visit);
  };
  visit(message);
  return [...found];
}
