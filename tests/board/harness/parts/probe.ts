import { NANOS_PER_MS, type Alarm, type Clock } from "../clock.js";
import { decodeDefmt, type Message } from "../files/defmt.js";
import type { Elf } from "../files/elf.js";
import { RAM_BASE, inRam } from "../memory-map.js";

export interface Log extends Message {
  /** When the probe collected it: at most a millisecond after it was written. */
  readonly time: number;
}

const POLL_NANOS = NANOS_PER_MS;
const SIGNATURE = "SEGGER RTT";
/** Offsets in the RTT control block of the fields of its first channel to the host. */
const CHANNEL = { buffer: 28, size: 32, written: 36, read: 40, flags: 44, end: 48 };
const MODE_MASK = 3;
const BLOCK_WHEN_FULL = 2;

/** A debug probe that collects defmt logs from the RTT ring buffer in the chip's RAM. */
export class Probe {
  /** While this is false nothing drains the buffer, as on most people's boards. */
  attached: boolean;

  private target?: { ram: Buffer; block: number };
  private partial: number[] = [];
  private undecoded: { time: number; bytes: Uint8Array }[] = [];
  private decoderElf?: Elf;
  private readonly decoded: Log[] = [];
  private readonly poll: Alarm;

  constructor(
    private readonly clock: Clock,
    attached: boolean,
  ) {
    this.attached = attached;
    this.poll = clock.createAlarm(() => {
      this.drain();
      this.poll.schedule(POLL_NANOS);
    });
  }

  get logs(): readonly Log[] {
    this.decode();
    return this.decoded;
  }

  /** Starts on a chip that is about to boot. */
  connect(elf: Elf, sram: Uint8Array): void {
    if (elf !== this.decoderElf) this.decode();
    this.decoderElf = elf;
    const symbol = elf.findSymbol("_SEGGER_RTT");
    if (!symbol) return;
    const block = symbol.address - RAM_BASE;
    // RAM survives a reset, and the last boot's indices must not be taken for this one's.
    const ram = Buffer.from(sram.buffer).fill(0, block, block + CHANNEL.end);
    this.target = { ram, block };
    this.poll.schedule(POLL_NANOS);
  }

  disconnect(): void {
    this.drain();
    this.poll.cancel();
    this.target = undefined;
    this.partial = [];
  }

  drain(): void {
    if (!this.attached || !this.target) return;
    const { ram, block } = this.target;
    if (ram.toString("latin1", block, block + SIGNATURE.length) !== SIGNATURE) return;
    const field = (name: keyof typeof CHANNEL) => ram.readUInt32LE(block + CHANNEL[name]);
    const [buffer, size, written] = [field("buffer"), field("size"), field("written")];
    if (!inRam(buffer) || !inRam(buffer + size - 1) || written >= size) return;

    for (let at = field("read") % size; at !== written; at = (at + 1) % size) {
      this.receive(ram[buffer - RAM_BASE + at]);
    }
    ram.writeUInt32LE(written, block + CHANNEL.read);
    // probe-rs asks for this too, which is why careless firmware hangs once the probe has gone.
    ram[block + CHANNEL.flags] = (ram[block + CHANNEL.flags] & ~MODE_MASK) | BLOCK_WHEN_FULL;
  }

  /** defmt ends each frame with a zero, and has none inside one. */
  private receive(byte: number): void {
    if (byte !== 0) {
      this.partial.push(byte);
    } else if (this.partial.length > 0) {
      this.undecoded.push({ time: this.clock.ms, bytes: Uint8Array.from([...this.partial, 0]) });
      this.partial = [];
    }
  }

  private decode(): void {
    const frames = this.undecoded;
    if (!this.decoderElf || frames.length === 0) return;
    this.undecoded = [];
    decodeDefmt(
      this.decoderElf,
      frames.map(({ bytes }) => bytes),
    ).forEach((message, i) => {
      this.decoded.push({ time: frames[i].time, ...message });
    });
  }
}

export function formatLog({ time, level, text }: Log): string {
  return `${(time / 1000).toFixed(3).padStart(8)} ${level.toUpperCase().padEnd(5)} ${text}`;
}
