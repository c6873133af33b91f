import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const FIRMWARE_CRATE = join(REPOSITORY, "firmware");
/** The files that are tested, which are also the ones that a release publishes. */
export const FIRMWARE = join(REPOSITORY, "target/firmware");
export const FIRMWARE_ELF = join(FIRMWARE, "fledgling.elf");
export const FIRMWARE_UF2 = join(FIRMWARE, "fledgling.uf2");
export const SH1106_ELF = join(FIRMWARE, "fledgling-sh1106.elf");
export const SH1106_UF2 = join(FIRMWARE, "fledgling-sh1106.uf2");
export const PICO2_ELF = join(FIRMWARE, "fledgling-pico2.elf");
export const PICO2_UF2 = join(FIRMWARE, "fledgling-pico2.uf2");
export const PICO2_SH1106_ELF = join(FIRMWARE, "fledgling-pico2-sh1106.elf");
export const PICO2_SH1106_UF2 = join(FIRMWARE, "fledgling-pico2-sh1106.uf2");
/** The desktop program, to compare the board with. */
export const DESKTOP = join(REPOSITORY, "target/release/fledgling");
export const TOOLS = join(REPOSITORY, "target/tools");
