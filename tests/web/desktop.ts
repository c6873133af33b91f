/** The desktop program, as the source of files for the page and the judge of those from it. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DESKTOP } from "../board/harness/paths.js";
import type { Brain } from "../board/product/desktop.js";

function fledgling(args: string[]): Buffer {
  return execFileSync(DESKTOP, args, { stdio: "pipe", maxBuffer: Infinity });
}

/** The brain file that `fledgling train` makes with these options. */
export function trained(options: string): Buffer {
  return fledgling(["train", ...options.split(" "), "--out", "-"]);
}

/** The rows that `fledgling train --trace` writes with these options, by the names of their columns. */
export function trace(options: string): Record<string, string>[] {
  const csv = String(fledgling(["train", ...options.split(" "), "--trace", "-"]));
  const [names, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

/** What `fledgling info` finds in a file. */
export function info(file: Buffer): Brain {
  const folder = mkdtempSync(join(tmpdir(), "fledgling-"));
  try {
    writeFileSync(join(folder, "brain"), file);
    return JSON.parse(String(fledgling(["info", join(folder, "brain"), "--json"]))) as Brain;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
