/** Builds what the tests run: the firmware as ELF and UF2, and the desktop program. */

import { execFileSync } from "node:child_process";
import { FIRMWARE_CRATE, FIRMWARE_ELF, FIRMWARE_UF2, REPOSITORY } from "../harness/paths.js";
import { cargo, installTools, tool } from "../harness/tools.js";

installTools();
// The tests look in each workspace's own target/, whatever CARGO_TARGET_DIR says.
for (const workspace of [FIRMWARE_CRATE, REPOSITORY]) {
  cargo(workspace, "build", "--release", "--locked", "--target-dir", "target");
}
execFileSync(tool("elf2uf2-rs"), [FIRMWARE_ELF, FIRMWARE_UF2], {
  stdio: ["ignore", "ignore", "inherit"],
});
