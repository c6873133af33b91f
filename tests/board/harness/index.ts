/** Everything that a board test needs. */

export { Board, type BoardOptions, type Boot, type Wait } from "./board.js";
export { Fault } from "./fault.js";
export { Elf, type ElfSymbol } from "./files/elf.js";
export { contactSheet, toPng } from "./files/png.js";
export { FLASH_BASE, FLASH_BYTES, PAGE_BYTES, SECTOR_BYTES } from "./memory-map.js";
export { MODELS, type ModelName } from "./models.js";
export {
  SLOWEST_FLASH,
  TYPICAL_FLASH,
  blankFlash,
  garbageFlash,
  type FlashOperation,
} from "./parts/flash.js";
export type { Frame, PanelOptions } from "./parts/panel.js";
export { HEIGHT, Picture, WIDTH, type Area } from "./parts/picture.js";
export { formatLog, type Log } from "./parts/probe.js";
export { DESKTOP, FIRMWARE_ELF, FIRMWARE_UF2, PICO2_ELF, SH1106_ELF, SH1106_UF2 } from "./paths.js";
export { PICO2_SH1106_ELF, PICO2_SH1106_UF2, PICO2_UF2 } from "./paths.js";
export { formatProfile, type Profile } from "./profile.js";
export type { Terminal, TerminalOptions } from "./usb/terminal.js";
