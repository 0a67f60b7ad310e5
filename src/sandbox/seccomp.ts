interface Architecture {
  audit: number;
  denied: Record<string, number>;
}

const SHARED = { io_uring_setup: 425, clone3: 435, memfd_secret: 447 };

/**
 * The calls that start a process or thread, hold memory outside the address space, or read the kernel's keyrings.
 * A process count (RLIMIT_NPROC) would not do: Linux does not apply it to root.
 */
const ARCHITECTURES: Record<string, Architecture> = {
  x64: {
    audit: 0xc000003e,
    denied: {
      ...SHARED,
      ...{ clone: 56, fork: 57, vfork: 58 },
      ...{ shmget: 29, semget: 64, msgget: 68, memfd_create: 319 },
      ...{ add_key: 248, request_key: 249, keyctl: 250 },
    },
  },
  arm64: {
    audit: 0xc00000b7,
    denied: {
      ...SHARED,
      ...{ clone: 220 },
      ...{ shmget: 194, semget: 190, msgget: 186, memfd_create: 279 },
      ...{ add_key: 217, request_key: 218, keyctl: 219 },
    },
  },
};

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [CALL_OFFSET, ARCHITECTURE_OFFSET] = [0, 4];
const [ALLOW, FAIL_WITH_EPERM] = [0x7fff0000, 0x00050001];
const FIRST_X32_CALL = 0x40000000;

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

/** The system call filter for bubblewrap's `--seccomp`, or undefined on a processor whose numbers are not listed. */
export function seccompFilter(): Buffer | undefined {
  const architecture = ARCHITECTURES[process.arch];
  if (!architecture) return undefined;
  const deny: Instruction = [RETURN, 0, 0, FAIL_WITH_EPERM];
  const program: Instruction[] = [
    [LOAD, 0, 0, ARCHITECTURE_OFFSET],
    [IF_EQUAL, 1, 0, architecture.audit],
    deny,
    [LOAD, 0, 0, CALL_OFFSET],
    [IF_AT_LEAST, 0, 1, FIRST_X32_CALL],
    deny,
    ...Object.values(architecture.denied).flatMap((call): Instruction[] => [[IF_EQUAL, 0, 1, call], deny]),
    [RETURN, 0, 0, ALLOW],
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [place, [code, skipIfTrue, skipIfFalse, value]] of program.entries()) {
    bytes.writeUInt16LE(code, place * 8);
    bytes.set([skipIfTrue, skipIfFalse], place * 8 + 2);
    bytes.writeUInt32LE(value, place * 8 + 4);
  }
  return bytes;
}
