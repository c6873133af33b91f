import { NANOS_PER_MS, type Alarm, type Clock } from "../clock.js";
import { Fault } from "../fault.js";
import type { UsbController } from "./controller.js";
import { Terminal, type TerminalOptions } from "./terminal.js";
import { PACKET_TIME, REQUEST, RETRY_TIME, TO_HOST, enumerate } from "./transfers.js";
import type { Identity, Port, Steps } from "./transfers.js";

/** 9,600 baud, one stop bit, no parity and eight data bits, which Linux sets on every new port. */
const LINE_CODING = Uint8Array.from([0x80, 0x25, 0, 0, 0, 0, 8]);
const DTR_AND_RTS = 3;
/** A device takes this many milliseconds of silence for a suspended bus. */
const SUSPEND_TIME = 3;

/**
 * The computer at the other end of the USB cable. At first there is none, as on a phone charger.
 * Only the data wires are modelled: to unplug a board that has no other supply, also cut its power.
 */
export class UsbHost {
  private device?: UsbController;
  private plugged = false;
  private port?: Port;
  private terminal?: Terminal;
  private steps?: Steps;
  private readonly next: Alarm;

  constructor(clock: Clock) {
    this.next = clock.createAlarm(() => {
      const step = this.steps?.next();
      if (step && !step.done) this.next.schedule(step.value * NANOS_PER_MS);
    });
  }

  /** Missing until the board has been enumerated, and again once it has gone. */
  get identity(): Identity | undefined {
    return this.port?.identity;
  }

  plugIn(): void {
    if (this.plugged) return;
    this.plugged = true;
    this.restart();
  }

  /** The board is told nothing, and DTR stays as it was. It only finds that the bus is silent. */
  unplug(): void {
    this.plugged = false;
    this.restart();
  }

  /** Starts a program on the port. It ends with `close`, or when the board goes away. */
  open(options?: TerminalOptions): Terminal {
    if (!this.port) throw new Error("there is no serial port to open");
    if (this.terminal?.isOpen) throw new Error("the serial port is already open");
    return (this.terminal = new Terminal(options));
  }

  /** For the harness: the controller of the chip that is running, if one is. */
  connect(device?: UsbController): void {
    this.device = device;
    this.restart();
  }

  private restart(): void {
    const { device } = this;
    this.terminal?.close();
    this.port = undefined;
    this.steps = device && (this.plugged ? this.serve(device) : fallSilent(device));
    this.next.schedule(0);
  }

  private *serve(device: UsbController): Steps {
    while (!device.present) yield 1;
    const port = yield* enumerate(device);
    const { pipe, control } = port;
    yield* pipe.demand(REQUEST.setLineCoding, 0, control, LINE_CODING);
    this.port = port;

    const line = new Line(device, port);
    for (;;) {
      while (!this.terminal?.isOpen) yield 1;
      const { terminal } = this;
      if (terminal.clearsHalts) yield* line.clearHalts();
      yield* pipe.demand(REQUEST.setControlLines, terminal.dtr ? DTR_AND_RTS : 0, control);
      while (terminal.isOpen) yield line.exchange(terminal);
      yield* pipe.demand(REQUEST.setControlLines, 0, control);
    }
  }
}

function* fallSilent(device: UsbController): Steps {
  while (!device.present) yield 1;
  yield SUSPEND_TIME;
  device.signal("suspended");
}

/** The two bulk endpoints. Their toggles last from one opening of the port to the next. */
class Line {
  private data1 = { in: false, out: false };
  /** Milliseconds until a slow reader wants more. */
  private digesting = 0;

  constructor(
    private readonly device: UsbController,
    private readonly port: Port,
  ) {}

  /** Both ends must then start again from DATA0. */
  *clearHalts(): Steps {
    const { pipe, endpointIn, endpointOut } = this.port;
    yield* pipe.demand(REQUEST.clearEndpointHalt, 0, TO_HOST | endpointIn);
    yield* pipe.demand(REQUEST.clearEndpointHalt, 0, endpointOut);
    this.data1 = { in: false, out: false };
  }

  /** Tries for a packet each way, and says how long to wait before trying again. */
  exchange(terminal: Terminal): number {
    const wait = Number(this.send(terminal)) + Number(this.receive(terminal));
    const time = wait * PACKET_TIME || RETRY_TIME;
    this.digesting -= time;
    return time;
  }

  private send({ unsent }: Terminal): boolean {
    const { device, port, data1 } = this;
    if (unsent.length === 0) return false;
    const packet = { bytes: Uint8Array.from(unsent.slice(0, port.packetBytes)), data1: data1.out };
    if (device.give(port.pipe.address, port.endpointOut, packet) !== "ack") return false;
    unsent.splice(0, packet.bytes.length);
    data1.out = !data1.out;
    return true;
  }

  private receive(terminal: Terminal): boolean {
    const { device, port, data1 } = this;
    if (this.digesting > 0 || terminal.bytesPerSecond === 0) return false;
    const packet = device.take(port.pipe.address, port.endpointIn);
    if (typeof packet === "string") return false;
    if (packet.data1 !== data1.in) throw new Fault("a host would drop this USB packet as a repeat");
    data1.in = !data1.in;
    terminal.receive(packet.bytes, packet.bytes.length < port.packetBytes);
    this.digesting = (1000 * packet.bytes.length) / terminal.bytesPerSecond;
    return true;
  }
}
