import assert from "node:assert/strict";
import { test } from "node:test";
import { parseUf2 } from "./uf2.js";

function uf2(pages: number[], family = 0xe48bff56): Buffer {
  return Buffer.concat(
    pages.map((page, index) => {
      const block = Buffer.alloc(512, page);
      block.write("UF2\nWQ]\x9e", "latin1");
      [0x2000, 0x10000000 + 256 * page, 256, index, pages.length, family].forEach((word, i) =>
        block.writeUInt32LE(word, 8 + 4 * i),
      );
      block.writeUInt32LE(0x0ab16f30, 508);
      return block;
    }),
  );
}

const WHOLE_SECTOR = Array.from({ length: 16 }, (_, page) => page);

test("a UF2 may skip whole sectors, and end in a partial one", () => {
  const pages = parseUf2(uf2([...WHOLE_SECTOR, 64]));
  assert.equal(pages[16].address, 0x10004000);
  assert.deepEqual([...pages[16].bytes], new Array<number>(256).fill(64));
});

test("a partial sector before a gap is refused, because the bootloader would mangle it", () => {
  assert.throws(() => parseUf2(uf2([0, 1, 64])), /RP2040-E14/);
});

test("an RP2350's program needs an absolute block before it, which must not end the download", () => {
  const program = uf2([0, 1], 0xe48bff59);
  const after = (pages: number[]) =>
    parseUf2(Buffer.concat([uf2(pages, 0xe48bff57).subarray(0, 512), program]), "RP2350");
  assert.throws(() => parseUf2(program, "RP2350"), /RP2350-E10/);
  assert.throws(() => after([64]), /RP2350-E10/);
  assert.equal(after([64, 65]).length, 3);
});

test("empty, truncated and foreign files are refused", () => {
  assert.throws(() => parseUf2(Buffer.alloc(0)), /512-byte blocks/);
  assert.throws(() => parseUf2(Buffer.alloc(512)), /magic/);
  assert.throws(() => parseUf2(uf2([0, 1]).subarray(0, 512)), /0 of 2, in a file of 1/);
  assert.throws(() => parseUf2(uf2([0], 0xe48bff59)), /not for the RP2040/);
  assert.throws(() => parseUf2(uf2([0]), "RP2350"), /not for the RP2350/);
});
