import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const FIRMWARE_CRATE = join(REPOSITORY, "firmware");
export const FIRMWARE_ELF = join(
  FIRMWARE_CRATE,
  "target/thumbv6m-none-eabi/release/fledgling-firmware",
);
export const FIRMWARE_UF2 = `${FIRMWARE_ELF}.uf2`;
/** The desktop program, to compare the board with. */
export const DESKTOP = join(REPOSITORY, "target/release/fledgling");
export const TOOLS = join(REPOSITORY, "target/tools");
