/** Reads an operation's payload, and says what is wrong with one in words that a player can follow. */
import { z } from 'zod';
import type { Json } from '../../contract/json.ts';
import { capitalised, wordsOf } from '../../contract/words.ts';
import type { Operation } from '../game/game.ts';

export const NO_PAYLOAD = z.strictObject({});

/** An operation that has no use for an absent or null payload is given an empty object. */
export function parsePayload(
  { payload: schema = NO_PAYLOAD }: Operation<never>,
  given?: Json,
  error?: z.core.$ZodErrorMap,
): z.ZodSafeParseResult<unknown> {
  const result = schema.safeParse(given, { error });
  return result.success || (given ?? null) !== null ? result : schema.safeParse({}, { error });
}

const KINDS: Readonly<Record<string, string | undefined>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'yes or no',
};

function limit(origin: string, relation: string, bound: number | bigint): string {
  const unit = origin === 'string' ? 'character' : origin === 'array' ? 'item' : undefined;
  return unit ? `must have ${relation} ${bound} ${unit}${bound === 1 ? '' : 's'}` : `must be ${relation} ${bound}`;
}

function complaintOf(issue: z.core.$ZodRawIssue): string {
  if ((issue.input ?? '') === '') return 'cannot be empty';
  if (issue.code === 'too_small')
    return limit(issue.origin, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
  if (issue.code === 'too_big')
    return limit(issue.origin, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'not_multiple_of') return `must be a multiple of ${issue.divisor}`;
  const kind = issue.code === 'invalid_type' && KINDS[issue.expected];
  return kind ? `must be ${kind}` : 'is not in a form that is allowed';
}

/** Undefined if the payload fits. A message that the game has put in its schema is kept. */
export function noticeOf(operation: Operation<never>, given?: Json): string | undefined {
  const { error } = parsePayload(operation, given, (issue) => {
    const member = issue.path?.findLast((key) => typeof key === 'string');
    return `${member === undefined ? 'that' : wordsOf(member)} ${complaintOf(issue)}`;
  });
  return error && capitalised(error.issues[0].message);
}
