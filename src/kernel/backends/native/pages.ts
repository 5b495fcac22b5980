/**
 * Maps machine code into pages of its own. A page is writable while it is filled, then executable, and never both.
 *
 * Pages belong to the process, and a worker that is terminated runs no more JavaScript. So each thread lists its
 * mappings in a table, and leaves a few instructions that unmap them all when the thread ends.
 */
import { getSystemErrorName } from 'node:util';
import { isMainThread } from 'node:worker_threads';
import { system } from './system.ts';

const PAGE_BYTES = 4096;
const [READ, WRITE, EXECUTE] = [1, 2, 4];
const PRIVATE_AND_ANONYMOUS = 0x22;

/** Far more than the cache of kernels holds. Only the part of the table that is used takes any memory. */
const MAX_MAPPINGS = 16384;
/** An address and a length. */
const ENTRY_BYTES = 16;

export interface Mapping {
  readonly address: bigint;
  unmap(): void;
}

function failure(action: string): Error {
  return new Error(`the system refused to ${action} (${getSystemErrorName(-system().errno())})`);
}

/** Maps `length` bytes. The first pages hold `code` and are executable, and any others stay writable. */
function map(code: Uint8Array, length: number): bigint {
  const { mmap, memcpy, mprotect, munmap } = system();
  const address = BigInt(mmap(0, length, READ | WRITE, PRIVATE_AND_ANONYMOUS, -1, 0));
  if (address === -1n) throw failure('map memory for machine code');
  memcpy(address, code, code.length);
  if (mprotect(address, code.length, READ | EXECUTE) === 0) return address;
  const error = failure('make machine code executable');
  munmap(address, length);
  throw error;
}

const bytesOf = (array: Uint32Array | BigUint64Array): number[] => [...new Uint8Array(array.buffer)];

/**
 * A function of the table's address, which unmaps every entry from the last to the first. The first is its own page.
 */
function unmapAll(): Uint8Array {
  return Uint8Array.from(
    [
      [0x48, 0x89, 0xfa], // mov rdx, rdi
      [0x4c, 0x8d, 0x87, ...bytesOf(Uint32Array.of(MAX_MAPPINGS * ENTRY_BYTES))], // lea r8, [rdi + the table's size]
      [0x49, 0x83, 0xe8, ENTRY_BYTES], // next: sub r8, ENTRY_BYTES
      [0x49, 0x8b, 0x38], // mov rdi, [r8]
      [0x49, 0x8b, 0x70, 8], // mov rsi, [r8 + 8]
      [0x49, 0x39, 0xd0, 0x74, 14], // cmp r8, rdx; je last
      [0x48, 0x85, 0xf6, 0x74, -21], // test rsi, rsi; jz next
      [0xb8, 11, 0, 0, 0, 0x0f, 0x05], // mov eax, the number of munmap; syscall
      [0xeb, -30], // jmp next
      // This is a jump, not a call, since there will be no page to return to.
      [0x48, 0xb8, ...bytesOf(BigUint64Array.of(system().munmapAddress)), 0xff, 0xe0], // last: mov rax, munmap; jmp rax
    ].flat(),
  );
}

let table: bigint | undefined;
const freeEntries: number[] = [];
let entryCount = 1;

function record(entry: number, address: bigint, length: number): void {
  if (!table) {
    const size = PAGE_BYTES + MAX_MAPPINGS * ENTRY_BYTES;
    const callback = map(unmapAll(), size);
    table = callback + BigInt(PAGE_BYTES);
    record(0, callback, size);
    // The main thread ends with the process, when a background thread may still be running its code.
    if (!isMainThread) system().atThreadExit(callback, table);
  }
  system().memcpy(table + BigInt(entry * ENTRY_BYTES), BigUint64Array.of(address, BigInt(length)), ENTRY_BYTES);
}

export function mapCode(code: Uint8Array): Mapping {
  if (freeEntries.length === 0 && entryCount === MAX_MAPPINGS)
    throw new RangeError(`one thread cannot keep more than ${MAX_MAPPINGS - 1} kernels of machine code`);
  const { length } = code;
  const address = map(code, length);
  const entry = freeEntries.pop() ?? entryCount++;
  record(entry, address, length);
  return {
    address,
    unmap() {
      record(entry, 0n, 0);
      freeEntries.push(entry);
      system().munmap(address, length);
    },
  };
}
