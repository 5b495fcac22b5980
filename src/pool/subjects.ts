/** A job's subject travels as the text of its definition, which is also the key under which a worker keeps it. */

/** Anything immutable that `readDefinition` can load again, such as a field or a planet. */
export interface Subject {
  toJSON(): unknown;
}

const texts = new WeakMap<Subject, string>();

export function packSubject(subject: Subject): string {
  const text = texts.get(subject) ?? JSON.stringify(subject);
  texts.set(subject, text);
  return text;
}
