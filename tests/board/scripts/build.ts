/** Builds what the tests run: each firmware as ELF and UF2, and the desktop program. */

import { REPOSITORY } from "../harness/paths.js";
import { BUILD_FLAGS, buildFirmware, cargo, installTools } from "../harness/tools.js";
import { buildMicrobit } from "../microbit/build.js";

installTools();
buildFirmware();
buildMicrobit();
cargo(REPOSITORY, "build", "--release", ...BUILD_FLAGS);
