import xterm from "@xterm/headless";

export interface TerminalOptions {
  /** Default: 80 by 24. */
  columns?: number;
  rows?: number;
  /** Whether it raises DTR, as nearly every program does. Default: true. */
  dtr?: boolean;
  /** How fast it reads. Default: as fast as the bus. */
  bytesPerSecond?: number;
  /** Sends back what it receives, as a Linux tty does until it is set raw. Default: false. */
  echo?: boolean;
  /** Clears the halts of both endpoints as it opens the port, which a driver may. Default: false. */
  clearsHalts?: boolean;
}

/** Linux hands on what it has read once a packet is short, or once it has this much. */
const READ_BYTES = 128;
const [TAB, NEWLINE, RETURN, CARET] = Buffer.from("\t\n\r^");

/** A program that has the serial port open. What it shows is worked out by xterm.js. */
export class Terminal {
  isOpen = true;
  /** Zero is a program that has stopped reading. */
  bytesPerSecond: number;
  echo: boolean;
  readonly dtr: boolean;
  readonly clearsHalts: boolean;
  bytesReceived = 0;
  /** What the board has yet to take. */
  readonly unsent: number[] = [];

  private reading: number[] = [];
  private readonly screen: xterm.Terminal;

  constructor(options: TerminalOptions = {}) {
    const { columns: cols = 80, rows = 24 } = options;
    this.dtr = options.dtr ?? true;
    this.clearsHalts = options.clearsHalts ?? false;
    this.bytesPerSecond = options.bytesPerSecond ?? Infinity;
    this.echo = options.echo ?? false;
    this.screen = new xterm.Terminal({ cols, rows, allowProposedApi: true, logLevel: "off" });
    // Its answers, should the board ask it anything.
    this.screen.onData((answer) => this.type(answer));
  }

  type(keys: string | Uint8Array): void {
    this.unsent.push(...Buffer.from(keys));
  }

  close(): void {
    this.isOpen = false;
  }

  /** The rows on the screen, without trailing spaces. */
  lines(): string[] {
    const { active } = this.screen.buffer;
    return Array.from({ length: this.screen.rows }, (_, row) =>
      (active.getLine(active.baseY + row)?.translateToString() ?? "").trimEnd(),
    );
  }

  text(): string {
    return this.lines().join("\n");
  }

  /** How many rows have gone off the top. */
  get scrolled(): number {
    return this.screen.buffer.active.baseY;
  }

  /** For the host: one packet from the board. */
  receive(bytes: Uint8Array, short: boolean): void {
    this.bytesReceived += bytes.length;
    this.reading.push(...bytes);
    if (!short && this.reading.length < READ_BYTES) return;
    const read = Uint8Array.from(this.reading);
    this.reading = [];
    if (this.echo) this.unsent.push(...[...read].flatMap(echoed));
    // The public `write` waits for the event loop, which does not turn while a board runs.
    const { _core } = this.screen as unknown as { _core: { writeSync(data: Uint8Array): void } };
    _core.writeSync(read);
  }
}

/** With a tty's default settings, ECHOCTL, ICRNL and ONLCR. */
function echoed(byte: number): number[] {
  if (byte === RETURN || byte === NEWLINE) return [RETURN, NEWLINE];
  return byte < 0x20 && byte !== TAB ? [CARET, byte + 0x40] : [byte];
}
