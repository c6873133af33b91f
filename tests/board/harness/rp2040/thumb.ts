/**
 * Turns one Thumb instruction into JavaScript, with the cycle count that rp2040js gives it.
 *
 * The text is pasted into the function that `region.ts` builds, and uses its variables:
 *
 *     r0 … r14   registers, as signed 32-bit numbers
 *     n, z, c, v flags: N is `n < 0`, Z is `z === 0`, C is `c` (0 or 1), V is `v < 0`
 *     a, b       scratch
 *     pc         where an indirect jump leads
 *
 * Only what touches registers, RAM, flash and the divider is translated. Any other access runs
 * `DEFER` before it has changed any state, and rp2040js then executes the instruction.
 */

import { FLASH_BASE, FLASH_BYTES, RAM_BASE, RAM_BYTES, inFlash } from "../memory-map.js";

/** Stands for the statement that hands the instruction to rp2040js. */
export const DEFER = "%DEFER%";
/** Stands for the statement, if any, that charges for a read of flash at the offset `a`. */
export const READ_FLASH = "%READ%";

export type Instruction = { cycles: number; code: string } & (
  | { flow: "next" }
  /** Within a function. One with a condition takes a cycle more when it is taken. */
  | { flow: "branch"; target: number; condition?: string }
  /** A call, a return or a computed jump: `code` sets `pc`. */
  | { flow: "leave" }
);

const SIO_BASE = 0xd000_0000;
/** The offsets of its registers in the SIO. */
const DIVIDER = { first: 0x60, last: 0x78 };

const SP = 13;
const LR = 14;
const PC = 15;

// prettier-ignore
const CONDITIONS = [
  "z===0", "z!==0", "c!==0", "c===0", "n<0", "n>=0", "v<0", "v>=0",
  "c!==0&&z!==0", "c===0||z===0", "(n^v)>=0", "(n^v)<0", "z!==0&&(n^v)>=0", "z===0||(n^v)<0",
];

/** The suffixes of the typed arrays over memory, and their widths in bytes. */
const WIDTH = { U8: 1, S8: 1, U16: 2, S16: 2, S32: 4 } as const;
type View = keyof typeof WIDTH;

const TRACK_STACK = "if(r13<stack.lowest)stack.lowest=r13;";

const next = (code: string, cycles = 1): Instruction => ({ flow: "next", code, cycles });
const leave = (code: string, cycles: number): Instruction => ({ flow: "leave", code, cycles });
const signExtend = (value: number, bits: number) => (value << (32 - bits)) >> (32 - bits);

// These two leave their result in `n`.
const add = (x: string, y: string | number) =>
  `n=z=${x}+${y}|0;c=n>>>0<${x}>>>0?1:0;v=(${x}^n)&(${y}^n);`;
const subtract = (x: string | number, y: string | number) =>
  `n=z=${x}-${y}|0;c=${x}>>>0>=${y}>>>0?1:0;v=(${x}^${y})&(${x}^n);`;
const addWithCarry = (d: string, y: string) =>
  `b=${y};n=z=${d}+b+c|0;c=(${d}&b|(${d}|b)&~n)>>>31;v=(${d}^n)&(b^n);${d}=n;`;

/** Tests that the offset in `a` is aligned and that `bytes` from there lie within `size`. */
const fits = (size: number, alignment: number, bytes = alignment) =>
  `a>>>0<=${size - bytes}&&(a&${alignment - 1})===0`;
const element = (memory: string, view: View) => `${memory}${view}[a>>${Math.log2(WIDTH[view])}]`;

function load(register: string, view: View, address: string): Instruction {
  return next(
    `a=${address}-${RAM_BASE}|0;` +
      `if(${fits(RAM_BYTES, WIDTH[view])})${register}=${element("ram", view)};` +
      `else{a=a+${RAM_BASE - FLASH_BASE}|0;` +
      `if(${fits(FLASH_BYTES, WIDTH[view])}){${register}=${element("flash", view)};${READ_FLASH}}else ${DEFER}}`,
    2,
  );
}

function store(register: string, view: View, address: string): Instruction {
  return next(
    `a=${address}-${RAM_BASE}|0;` +
      `if(${fits(RAM_BYTES, WIDTH[view])})${element("ram", view)}=${register};else ${DEFER}`,
    2,
  );
}

/** Training is full of divisions, so the divider is reached directly. It takes a cycle less than RAM. */
function orDivider(base: string, offset: number, access: string, other: Instruction): Instruction {
  if (offset < DIVIDER.first || offset > DIVIDER.last) return other;
  return { ...other, code: `if(${base}===${SIO_BASE | 0}){${access};t=t-1|0}else{${other.code}}` };
}

/** Points `a` at `count` words of RAM, as an index into `ramS32`. */
const words = (address: string, count: number) =>
  `a=${address}-${RAM_BASE}|0;if(!(${fits(RAM_BYTES, 4, 4 * count)}))${DEFER}a>>=2;`;
const loadAll = (list: string[]) => list.map((r, i) => `${r}=ramS32[a+${i}];`).join("");
const storeAll = (list: string[]) => list.map((r, i) => `ramS32[a+${i}]=${r};`).join("");
const registerList = (op: number) =>
  [0, 1, 2, 3, 4, 5, 6, 7].filter((i) => op & (1 << i)).map((i) => `r${i}`);

/** A return from an exception looks like a jump to 0xFxxxxxxx, and rp2040js unstacks it. */
const jumpTo = (target: string) => `if(${target}<0)${DEFER}pc=${target}&-2;`;

/** Translates the instruction at `address`, or gives `undefined` for one that rp2040js must run. */
export function translate(flash: DataView, address: number): Instruction | undefined {
  if (!inFlash(address) || !inFlash(address + 2)) return undefined;
  const op = flash.getUint16(address - FLASH_BASE, true);
  const [low, middle, high, top] = [0, 3, 6, 8].map((bit) => `r${(op >> bit) & 7}`);
  const imm5 = (op >> 6) & 31;
  const imm8 = op & 0xff;
  const pcRelative = ((address + 4) & ~3) + 4 * imm8;

  // prettier-ignore
  switch (op >> 11) {
    case 0b00000: // LSLS, MOVS
      return next(`${imm5 ? `c=${middle}>>${32 - imm5}&1;` : ""}n=z=${low}=${middle}<<${imm5};`);
    case 0b00001: // LSRS
      return next(`c=${middle}>>${(imm5 || 32) - 1}&1;n=z=${low}=${imm5 ? `${middle}>>>${imm5}|0` : "0"};`);
    case 0b00010: // ASRS
      return next(`c=${middle}>>${(imm5 || 32) - 1}&1;n=z=${low}=${middle}>>${imm5 || 31};`);
    case 0b00011: // ADDS, SUBS with three operands
      return next(`${(op & 0x200 ? subtract : add)(middle, op & 0x400 ? imm5 & 7 : high)}${low}=n;`);
    case 0b00100: return next(`n=z=${top}=${imm8};`); // MOVS
    case 0b00101: return next(subtract(top, imm8)); // CMP
    case 0b00110: return next(`${add(top, imm8)}${top}=n;`);
    case 0b00111: return next(`${subtract(top, imm8)}${top}=n;`);
    case 0b01000: return op & 0x400 ? highRegisters(op, address) : next(arithmetic(op, low, middle));
    case 0b01001: // LDR from the literal pool
      if (!inFlash(pcRelative)) return undefined;
      return next(`${top}=${flash.getInt32(pcRelative - FLASH_BASE, true)};a=${pcRelative - FLASH_BASE};${READ_FLASH}`, 2);
    case 0b01010:
    case 0b01011: { // Loads and stores with a register offset
      const kind = (op >> 9) & 7;
      const view = (["S32", "U16", "U8", "S8", "S32", "U16", "U8", "S16"] as const)[kind];
      return (kind < 3 ? store : load)(low, view, `${middle}+${high}`);
    }
    case 0b01100: return orDivider(middle, 4 * imm5, `sio.writeUint32(${4 * imm5},${low}>>>0)`, store(low, "S32", `${middle}+${4 * imm5}`));
    case 0b01101: return orDivider(middle, 4 * imm5, `${low}=sio.readUint32(${4 * imm5})|0`, load(low, "S32", `${middle}+${4 * imm5}`));
    case 0b01110: return store(low, "U8", `${middle}+${imm5}`);
    case 0b01111: return load(low, "U8", `${middle}+${imm5}`);
    case 0b10000: return store(low, "U16", `${middle}+${2 * imm5}`);
    case 0b10001: return load(low, "U16", `${middle}+${2 * imm5}`);
    case 0b10010: return store(top, "S32", `r13+${4 * imm8}`);
    case 0b10011: return load(top, "S32", `r13+${4 * imm8}`);
    case 0b10100: return next(`${top}=${pcRelative};`); // ADR
    case 0b10101: return next(`${top}=r13+${4 * imm8}|0;`);
    case 0b10110:
    case 0b10111: return miscellaneous(op, low, middle);
    case 0b11000:
    case 0b11001: return multiple(op, top);
    case 0b11010:
    case 0b11011: { // B with a condition; the last two codes are UDF and SVC
      const condition = CONDITIONS.at((op >> 8) & 15);
      if (condition === undefined) return undefined;
      return { flow: "branch", code: "", cycles: 1, condition, target: address + 4 + 2 * signExtend(op, 8) };
    }
    case 0b11100: return { flow: "branch", code: "", cycles: 2, target: address + 4 + 2 * signExtend(op, 11) };
    case 0b11110: return call(op, flash.getUint16(address + 2 - FLASH_BASE, true), address);
    default: return undefined;
  }
}

function arithmetic(op: number, d: string, m: string): string {
  const shift = (body: string) => `b=${m}&255;if(b!==0){${body}}n=z=${d};`;
  return [
    `n=z=${d}=${d}&${m};`, // ANDS
    `n=z=${d}=${d}^${m};`, // EORS
    shift(`c=b>32?0:${d}>>32-b&1;${d}=b>31?0:${d}<<b;`), // LSLS
    shift(`c=b>32?0:${d}>>b-1&1;${d}=b>31?0:${d}>>>b|0;`), // LSRS
    shift(`c=${d}>>(b>32?31:b-1)&1;${d}>>=b>31?31:b;`), // ASRS
    addWithCarry(d, m), // ADCS
    addWithCarry(d, `~${m}`), // SBCS
    shift(`${d}=${d}>>>b|${d}<<32-b;c=${d}>>>31;`), // RORS
    `n=z=${d}&${m};`, // TST
    `${subtract(0, m)}${d}=n;`, // RSBS
    subtract(d, m), // CMP
    add(d, m), // CMN
    `n=z=${d}=${d}|${m};`, // ORRS
    `n=z=${d}=Math.imul(${d},${m});`, // MULS
    `n=z=${d}=${d}&~${m};`, // BICS
    `n=z=${d}=~${m};`, // MVNS
  ][(op >> 6) & 15];
}

/** ADD, CMP, MOV, BX and BLX, which reach all sixteen registers. */
function highRegisters(op: number, address: number): Instruction | undefined {
  const d = ((op >> 4) & 8) | (op & 7);
  const m = (op >> 3) & 15;
  const read = (register: number) => (register === PC ? `${address + 4}` : `r${register}`);
  const write = (value: string) => {
    if (d === PC) return leave(`pc=${value}&-2;`, 2);
    return next(d === SP ? `r13=${value}&-4;${TRACK_STACK}` : `r${d}=${value}|0;`);
  };
  switch ((op >> 8) & 3) {
    case 0:
      return write(`${read(d)}+${read(m)}`);
    case 1:
      return d === PC || m === PC ? undefined : next(subtract(read(d), read(m)));
    case 2:
      return write(read(m));
    default:
      if (m === PC || op & 7) return undefined;
      return leave(op & 0x80 ? `pc=r${m}&-2;r${LR}=${address + 3};` : jumpTo(`r${m}`), 2);
  }
}

function miscellaneous(op: number, d: string, m: string): Instruction | undefined {
  const list = registerList(op);
  const withLink = (op & 0x100) !== 0;
  const count = list.length + Number(withLink);

  if ((op & 0xfe00) === 0xb400) {
    const push = storeAll(withLink ? [...list, `r${LR}`] : list);
    const top = `r13-${4 * count}`;
    return next(`${words(top, count)}${push}r13=${top}|0;${TRACK_STACK}`, 1 + list.length);
  }
  if ((op & 0xfe00) === 0xbc00) {
    const pop = `${loadAll(list)}r13=r13+${4 * count}|0;`;
    if (!withLink) return next(words("r13", count) + pop, 1 + list.length);
    return leave(
      `${words("r13", count)}b=ramS32[a+${list.length}];${jumpTo("b")}${pop}`,
      3 + list.length,
    );
  }

  // prettier-ignore
  switch (op & 0xffc0) {
    case 0xb000: case 0xb040: return next(`r13=r13+${4 * (op & 0x7f)}|0;`);
    case 0xb080: case 0xb0c0: return next(`r13=r13-${4 * (op & 0x7f)}|0;${TRACK_STACK}`);
    case 0xb200: return next(`${d}=${m}<<16>>16;`); // SXTH
    case 0xb240: return next(`${d}=${m}<<24>>24;`); // SXTB
    case 0xb280: return next(`${d}=${m}&65535;`); // UXTH
    case 0xb2c0: return next(`${d}=${m}&255;`); // UXTB
    case 0xba00: return next(`${d}=${m}<<24|(${m}&65280)<<8|${m}>>8&65280|${m}>>>24;`); // REV
    default: return op === 0xbf00 ? next("") : undefined; // NOP
  }
}

/** LDM and STM. */
function multiple(op: number, base: string): Instruction {
  const list = registerList(op);
  const transfer = op & 0x800 ? loadAll(list) : storeAll(list);
  const writeBack = list.includes(base) ? "" : `${base}=${base}+${4 * list.length}|0;`;
  return next(words(base, list.length) + transfer + writeBack, 1 + list.length);
}

/** BL. The other 32-bit instructions concern system registers and barriers. */
function call(first: number, second: number, address: number): Instruction | undefined {
  if ((second & 0xd000) !== 0xd000) return undefined;
  const sign = (first >> 10) & 1;
  const i1 = ~((second >> 13) ^ sign) & 1;
  const i2 = ~((second >> 11) ^ sign) & 1;
  const halfwords =
    (sign << 23) | (i1 << 22) | (i2 << 21) | ((first & 0x3ff) << 11) | (second & 0x7ff);
  return leave(`r${LR}=${address + 5};pc=${address + 4 + 2 * signExtend(halfwords, 24)};`, 3);
}
