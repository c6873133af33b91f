/** Where things are on a Raspberry Pi Pico, and how it is wired for Fledgling. */

export const FLASH_BASE = 0x1000_0000;
export const FLASH_BYTES = 2 * 1024 * 1024;
export const SECTOR_BYTES = 4096;
export const PAGE_BYTES = 256;

export const RAM_BASE = 0x2000_0000;
export const RAM_BYTES = 264 * 1024;

export const PIN = { sda: 4, scl: 5, button: 15, led: 25 } as const;

export function inFlash(address: number): boolean {
  return address >= FLASH_BASE && address < FLASH_BASE + FLASH_BYTES;
}

export function inRam(address: number): boolean {
  return address >= RAM_BASE && address < RAM_BASE + RAM_BYTES;
}

export function hex(address: number): string {
  return `0x${(address >>> 0).toString(16).padStart(8, "0")}`;
}
