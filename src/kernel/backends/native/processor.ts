/** Asks the processor which vector instructions it has, and whether the system saves their registers. */
import { mapCode } from './pages.ts';
import { system } from './system.ts';

/** `void (uint32_t leaf, uint32_t registers[3])`, which writes eax, ebx and ecx. */
const CPUID = [
  [0x53], // push rbx
  [0x89, 0xf8, 0x31, 0xc9], // mov eax, edi; xor ecx, ecx
  [0x0f, 0xa2], // cpuid
  [0x89, 0x06, 0x89, 0x5e, 4, 0x89, 0x4e, 8], // mov [rsi], eax; mov [rsi + 4], ebx; mov [rsi + 8], ecx
  [0x5b, 0xc3], // pop rbx; ret
].flat();

/** `uint32_t ()`, which gives a bit for each set of registers that the system saves between threads. */
const XGETBV = [0x31, 0xc9, 0x0f, 0x01, 0xd0, 0xc3]; // xor ecx, ecx; xgetbv; ret

// The bits are from the Intel 64 and IA-32 Architectures Software Developer's Manual, volume 1, chapters 14 and 15.
const OSXSAVE_AND_AVX = (1 << 27) | (1 << 28);
const NEEDS = {
  avx2: { features: 1 << 5, registers: 0x06 },
  avx512: { features: 1 << 16, registers: 0xe6 },
};

export type Extension = keyof typeof NEEDS;

export function processorHas(extension: Extension): boolean {
  const mapping = mapCode(Uint8Array.from([...CPUID, ...XGETBV]));
  try {
    const cpuid = system().functionAt(mapping.address, ['uint32_t', 'void *']);
    const xgetbv = system().functionAt(mapping.address + BigInt(CPUID.length), []);
    const leaf = (number: number): Uint32Array => {
      const registers = new Uint32Array(3);
      cpuid(number, registers);
      return registers;
    };
    const hasAll = (bits: number, wanted: number): boolean => (bits & wanted) === wanted;
    const { features, registers } = NEEDS[extension];
    // `xgetbv` faults on a system that has not enabled it, so the order of these matters.
    return (
      leaf(0)[0] >= 7 &&
      hasAll(leaf(1)[2], OSXSAVE_AND_AVX) &&
      hasAll(leaf(7)[1], features) &&
      hasAll(xgetbv(), registers)
    );
  } finally {
    mapping.unmap();
  }
}
