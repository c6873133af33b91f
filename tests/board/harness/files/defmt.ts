import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tool } from "../tools.js";
import type { Elf } from "./elf.js";

export interface Message {
  /** `"info"`, `"warn"` and so on; `"print"` for `println!`; `"lost"` for a damaged frame. */
  readonly level: string;
  readonly text: string;
}

/** Decodes whole defmt frames with `defmt-print`, giving one message for each. */
export function decodeDefmt(elf: Elf, frames: readonly Uint8Array[]): Message[] {
  const folder = mkdtempSync(join(tmpdir(), "fledgling-defmt-"));
  try {
    // Reading source locations would take defmt-print far longer than the decoding does.
    const table = join(folder, "firmware.elf");
    writeFileSync(table, elf.withoutDebugInfo());
    const output = execFileSync(
      tool("defmt-print"),
      ["-e", table, "--json", "--show-skipped-frames"],
      { input: Buffer.concat(frames), encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" },
    );
    const messages = output.split("\n").flatMap(parseLine);
    if (messages.length !== frames.length) {
      throw new Error(`defmt-print made ${messages.length} messages of ${frames.length} frames`);
    }
    return messages;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function parseLine(line: string): Message[] {
  if (line.startsWith("(HOST) malformed")) return [{ level: "lost", text: "(damaged frame)" }];
  if (!line.startsWith("{")) return [];
  const { data, level } = JSON.parse(line) as { data?: string; level?: string | null };
  return data === undefined ? [] : [{ level: level?.toLowerCase() ?? "print", text: data }];
}
