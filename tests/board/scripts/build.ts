/** Builds what the tests run: both firmwares as ELF and UF2, and the desktop program. */

import { copyFileSync, mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import * as paths from "../harness/paths.js";
import { cargo, installTools, tool } from "../harness/tools.js";

const BUILT = join(paths.FIRMWARE_CRATE, "target/thumbv6m-none-eabi/release/fledgling-firmware");
// The tests look in each workspace's own target/, whatever CARGO_TARGET_DIR says.
const FLAGS = ["--locked", "--target-dir", "target"];

installTools();
process.env.PATH = [dirname(tool("elf2uf2-rs")), process.env.PATH].join(delimiter);
mkdirSync(dirname(paths.FIRMWARE_ELF), { recursive: true });
for (const [elf, uf2, features] of [
  [paths.SH1106_ELF, paths.SH1106_UF2, "sh1106"],
  [paths.FIRMWARE_ELF, paths.FIRMWARE_UF2, ""],
]) {
  cargo(paths.FIRMWARE_CRATE, "uf2", ...FLAGS, "--features", features, uf2);
  copyFileSync(BUILT, elf);
}
cargo(paths.REPOSITORY, "build", "--release", ...FLAGS);
