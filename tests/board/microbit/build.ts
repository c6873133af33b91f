/** Builds the micro:bit's firmware. A release and the web page offer these same files. */

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPOSITORY } from "../harness/paths.js";
import { BUILD_FLAGS, cargo } from "../harness/tools.js";

const CRATE = join(REPOSITORY, "firmware/microbit");

function firmware(version: string, target: string) {
  const stem = join(REPOSITORY, `target/firmware/fledgling-microbit-${version}`);
  return { target, elf: `${stem}.elf`, hex: `${stem}.hex` };
}

export const V1 = firmware("v1", "thumbv6m-none-eabi");
export const V2 = firmware("v2", "thumbv7em-none-eabihf");

export function buildMicrobit(): void {
  // Every Rust toolchain has this copy of llvm-objcopy, which needs the toolchain's LLVM.
  const libraries = execFileSync("rustc", ["--print", "target-libdir"], { encoding: "utf8" });
  const objcopy = join(libraries.trim(), "../bin/rust-objcopy");
  const env = { ...process.env, LD_LIBRARY_PATH: join(libraries.trim(), "../../..") };
  for (const { target, elf, hex } of [V1, V2]) {
    cargo(CRATE, "build", "--release", "--target", target, ...BUILD_FLAGS);
    mkdirSync(dirname(elf), { recursive: true });
    copyFileSync(join(CRATE, "target", target, "release/fledgling-microbit"), elf);
    execFileSync(objcopy, ["-O", "ihex", elf, hex], { env, stdio: "inherit" });
  }
}
