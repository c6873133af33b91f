import { PAGE_BYTES, SECTOR_BYTES, hex } from "../memory-map.js";
import type { Chunk } from "../parts/flash.js";

const BLOCK_BYTES = 512;
const HEADER_BYTES = 32;
const MAGIC = { first: 0x0a32_4655, second: 0x9e5d_5157, last: 0x0ab1_6f30 };
const NOT_FOR_FLASH = 0x0001;
const HAS_FAMILY = 0x2000;
/** The RP2350's is the one for secure Arm code. */
const FAMILY = { RP2040: 0xe48b_ff56, RP2350: 0xe48b_ff59 };
/** An RP2350 also takes data that says exactly where it belongs. */
const ABSOLUTE_FAMILY = 0xe48b_ff57;

/** The pages of a UF2 file. Throws at anything that the chip's bootloader would ignore or mangle. */
export function parseUf2(file: Uint8Array, chip: keyof typeof FAMILY = "RP2040"): Chunk[] {
  if (file.length === 0 || file.length % BLOCK_BYTES !== 0) {
    throw new Error(
      `a UF2 file is made of ${BLOCK_BYTES}-byte blocks, but this has ${file.length} bytes`,
    );
  }
  const blocks = Array.from({ length: file.length / BLOCK_BYTES }, (_, index) =>
    parseBlock(file.subarray(index * BLOCK_BYTES).subarray(0, BLOCK_BYTES), index, chip),
  );

  // A block of another family starts the count again, so the rest is a download of its own.
  const wakesFlash = blocks[0].family === ABSOLUTE_FAMILY && blocks.at(1)?.family === FAMILY.RP2350;
  const download = blocks.slice(Number(wakesFlash));
  download.forEach(({ number, total }, index) => {
    if (number !== index || total !== download.length) {
      throw new Error(
        `a UF2 block says it is ${number} of ${total}, in a file of ${download.length}`,
      );
    }
  });

  if (chip === "RP2040") checkSectorsAreWhole(blocks);
  if (download[0].family === FAMILY.RP2350 && !(wakesFlash && blocks[0].total === 2)) {
    throw new Error("a chip with a partition table would refuse this UF2 (erratum RP2350-E10)");
  }
  return blocks;
}

function parseBlock(block: Uint8Array, index: number, chip: keyof typeof FAMILY) {
  const view = new DataView(block.buffer, block.byteOffset, block.length);
  const word = (i: number) => view.getUint32(4 * i, true);
  const [flags, address, size, number, total, family] = [2, 3, 4, 5, 6, 7].map(word);
  const demand = (holds: boolean, complaint: string) => {
    if (!holds) throw new Error(`UF2 block ${index} ${complaint}`);
  };
  demand(
    word(0) === MAGIC.first && word(1) === MAGIC.second && word(127) === MAGIC.last,
    "lacks the magic numbers",
  );
  const known = family === FAMILY[chip] || (chip === "RP2350" && family === ABSOLUTE_FAMILY);
  demand((flags & HAS_FAMILY) !== 0 && known, `is not for the ${chip}`);
  demand((flags & NOT_FOR_FLASH) === 0, "is marked as not for flash");
  demand(size === PAGE_BYTES && address % PAGE_BYTES === 0, "is not one aligned page");
  return {
    address,
    bytes: block.subarray(HEADER_BYTES, HEADER_BYTES + size),
    number,
    total,
    family,
  };
}

/** The bootloader erases once in every sixteen blocks, whatever their addresses (RP2040-E14). */
function checkSectorsAreWhole(pages: readonly Chunk[]): void {
  const erased = new Set<number>();
  pages.forEach(({ address }, index) => {
    const sector = address - (address % SECTOR_BYTES);
    const erases = index % (SECTOR_BYTES / PAGE_BYTES) === 0;
    if (erases === erased.has(sector)) {
      throw new Error(
        `UF2 block ${index}, for ${hex(address)}, follows an unpadded sector (erratum RP2040-E14)`,
      );
    }
    erased.add(sector);
  });
}
