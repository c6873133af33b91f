/**
 * Compiles the flash code that is reachable from one address, up to its calls and returns, into
 * a JavaScript function. V8 makes machine code of that, with the registers in local variables.
 *
 * JavaScript has no goto. Each branch target therefore closes a labelled block, so that a forward
 * branch is a `break`; a backward branch goes round an outer loop and through a `switch`.
 */

import { compileFunction } from "node:vm";
import type { RP2040 } from "rp2040js";
import { FLASH_BASE } from "../memory-map.js";
import { LINE_BYTES, type FlashCache } from "./cache.js";
import { DEFER, READ_FLASH, translate, type Instruction } from "./thumb.js";

/**
 * Runs until it leaves the region, or until a loop finds `budget` cycles spent. Returns the cycles
 * taken, complemented (`~cycles`) when the next instruction is one for rp2040js.
 */
export type Region = (budget: number) => number;

/** V8 does not optimise very long functions. */
const MAX_INSTRUCTIONS = 240;

/** How far ahead of an instruction its literal may lie. */
const LITERAL_REACH = 1028;

export class RegionCompiler {
  /** No compiled code depends on flash at or beyond this address. */
  readUpTo = 0;
  private readonly flash: DataView;
  /** Everything that the compiled text may name, besides its own variables. */
  private readonly scope: Record<string, object>;

  constructor(
    chip: RP2040,
    flash: Uint8Array,
    stack: { lowest: number },
    private readonly cache?: FlashCache,
  ) {
    this.flash = new DataView(flash.buffer);
    this.scope = {
      core: chip.core,
      registers: new Int32Array(chip.core.registers.buffer),
      sio: chip.sio,
      stack,
      ...(cache && { cache }),
      ...views("ram", chip.sram.buffer),
      ...views("flash", flash.buffer),
    };
  }

  compile(entry: number): Region {
    const body = emit(this.explore(entry), entry, this.cache !== undefined);
    const source = `"use strict";return function(budget){${body}}`;
    const make = compileFunction(source, Object.keys(this.scope)) as (...scope: object[]) => Region;
    return make(...Object.values(this.scope));
  }

  private explore(entry: number): Map<number, Instruction | undefined> {
    const found = new Map<number, Instruction | undefined>();
    const starts = [entry];
    for (const start of starts) {
      for (let at = start; !found.has(at) && found.size < MAX_INSTRUCTIONS; at += 2) {
        const instruction = translate(this.flash, at);
        found.set(at, instruction);
        this.readUpTo = Math.max(this.readUpTo, at + LITERAL_REACH);
        if (instruction?.flow === "branch") starts.push(instruction.target);
        if (!fallsThrough(instruction)) break;
      }
    }
    return found;
  }
}

function views(name: string, buffer: ArrayBufferLike): Record<string, object> {
  return {
    [`${name}U8`]: new Uint8Array(buffer),
    [`${name}S8`]: new Int8Array(buffer),
    [`${name}U16`]: new Uint16Array(buffer),
    [`${name}S16`]: new Int16Array(buffer),
    [`${name}S32`]: new Int32Array(buffer),
  };
}

function fallsThrough(instruction: Instruction | undefined): boolean {
  return instruction?.flow === "branch" ? !!instruction.condition : instruction?.flow === "next";
}

function emit(
  instructions: Map<number, Instruction | undefined>,
  entry: number,
  cached: boolean,
): string {
  const targets = new Set([entry]);
  for (const instruction of instructions.values()) {
    if (instruction?.flow === "branch" && instructions.has(instruction.target)) {
      targets.add(instruction.target);
    }
  }

  const loopHeads = [entry];
  const jump = (from: number, to: number) => {
    const exit = `pc=${to};break run;`;
    if (!targets.has(to)) return exit;
    if (to > from) return `break L${to};`;
    if (!loopHeads.includes(to)) loopHeads.push(to);
    return `if(t<budget){head=${loopHeads.indexOf(to)};continue run}${exit}`;
  };

  const charge = (offset: string | number) => (cached ? `t=t+cache.read(${offset})|0;` : "");

  let body = "";
  let owed = 0; // Cycles since `t` was last brought up to date.
  for (const [at, instruction] of [...instructions].sort(([x], [y]) => x - y)) {
    if (targets.has(at)) {
      body += `t=t+${owed}|0;}`;
      owed = 0;
    }
    const defer = `{pc=${at};t=~(t+${owed});break run}`;
    if (targets.has(at) || at % LINE_BYTES === 0) body += charge(at - FLASH_BASE);
    body += instruction?.code.replaceAll(DEFER, defer).replace(READ_FLASH, charge("a")) ?? defer;
    owed += instruction?.cycles ?? 0;

    if (instruction?.flow === "leave") {
      body += `t=t+${owed}|0;break run;`;
    } else if (instruction?.flow === "branch") {
      const taken = `t=t+${owed + (instruction.condition ? 1 : 0)}|0;${jump(at, instruction.target)}`;
      body += instruction.condition ? `if(${instruction.condition}){${taken}}` : taken;
    }
    if (!fallsThrough(instruction)) owed = 0;
    else if (!instructions.has(at + 2)) body += `t=t+${owed}|0;${jump(at, at + 2)}`;
    body += "\n";
  }

  const used = [...new Set(body.match(/\br\d+\b/g))];
  const labels = [...targets].sort((x, y) => y - x);
  return `
    let a=0,b=0,t=0,pc=0,head=0,n=core.N?-1:0,z=core.Z?0:1,c=core.C?1:0,v=core.V?-1:0;
    ${used.map((r) => `let ${r}=registers[${r.slice(1)}];`).join("")}
    run:for(;;){
      ${labels.map((at) => `L${at}:{`).join("")}
      switch(head){${loopHeads.map((at, i) => `case ${i}:break L${at};`).join("")}}
      ${body}
    }
    ${used.map((r) => `registers[${r.slice(1)}]=${r};`).join("")}
    registers[15]=pc;core.N=n<0;core.Z=z===0;core.C=c!==0;core.V=v<0;
    return t;`;
}
