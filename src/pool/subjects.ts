/** A job's subject travels as the text of its definition, which is also the key under which a worker keeps it. */
import { readDefinition } from '../definition/load.ts';

/** Anything immutable that `readDefinition` can load again, such as a field or a planet. */
export interface Subject {
  toJSON(): unknown;
}

/** How many subjects a worker keeps. The one used longest ago goes first. */
const KEPT_SUBJECTS = 16;

const texts = new WeakMap<Subject, string>();
const subjects = new Map<string, Subject>();

export function packSubject(subject: Subject): string {
  const text = texts.get(subject) ?? JSON.stringify(subject);
  texts.set(subject, text);
  return text;
}

export function unpackSubject(text: string): Subject {
  const subject = subjects.get(text) ?? readDefinition(JSON.parse(text));
  subjects.delete(text);
  subjects.set(text, subject);
  if (subjects.size > KEPT_SUBJECTS) subjects.delete(subjects.keys().next().value as string);
  return subject;
}
