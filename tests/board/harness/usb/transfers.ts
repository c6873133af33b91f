/** What a host says to a new device (USB 2.0, chapter 9) and to a serial port (CDC PSTN 1.2). */

import { Fault } from "../fault.js";
import type { Refusal, UsbController } from "./controller.js";

/** Work that takes time. Each `yield` is a wait, in milliseconds. */
export type Steps<Result = void> = Generator<number, Result>;

/** The time of a full packet at 12 Mbit/s, and so the least between two. */
export const PACKET_TIME = 0.055;
/** How soon a host asks again after a NAK. */
export const RETRY_TIME = 0.125;
/** How long Linux waits for a control transfer. */
const PATIENCE = 5000;
const ADDRESS = 7;

const DESCRIPTOR = {
  device: 1,
  configuration: 2,
  text: 3,
  interface: 4,
  endpoint: 5,
  qualifier: 6,
};
const CLASS = { communications: 0x02, data: 0x0a };
const ABSTRACT_CONTROL_MODEL = 0x02;
const BULK = 2;
export const TO_HOST = 0x80;
const ENGLISH = 0x0409;

/** Each is a request's type and its number. */
export const REQUEST = {
  clearEndpointHalt: [0x02, 1],
  setAddress: [0x00, 5],
  getDescriptor: [TO_HOST, 6],
  setConfiguration: [0x00, 9],
  setLineCoding: [0x21, 0x20],
  setControlLines: [0x21, 0x22],
} as const;

/** What a device says of itself. */
export interface Identity {
  vendorId: number;
  productId: number;
  manufacturer?: string;
  product?: string;
  serialNumber?: string;
  milliamps: number;
}

/** A serial port that is ready to be opened. */
export interface Port {
  identity: Identity;
  pipe: ControlPipe;
  /** The interface that takes the line's settings. */
  control: number;
  endpointIn: number;
  endpointOut: number;
  packetBytes: number;
}

class Timeout extends Fault {}

/** Endpoint 0. */
export class ControlPipe {
  address = 0;
  packetBytes = 64;

  constructor(private readonly device: UsbController) {}

  /** Sends `data`, or asks for that many bytes. Gives `undefined` if the device declines. */
  *request(
    [type, number]: readonly [number, number],
    value: number,
    index = 0,
    data: Uint8Array | number = 0,
  ): Steps<Buffer | undefined> {
    const { device, address } = this;
    const length = typeof data === "number" ? data : data.length;
    const setup = Buffer.from([type, number, 0, 0, 0, 0, 0, 0]);
    [value, index, length].forEach((half, i) => setup.writeUInt16LE(half, 2 + 2 * i));
    const name = `USB request ${setup.toString("hex")}`;
    if (!device.setup(address, setup)) throw new Fault(`${name} found no device`);

    const take = function* (data1: boolean) {
      const packet = yield* insist(name, () => device.take(address, 0));
      if (packet && packet.data1 !== data1) throw new Fault(`${name} was answered out of step`);
      return packet?.bytes;
    };
    const give = (bytes: Uint8Array) =>
      insist(name, () => device.give(address, 0, { bytes, data1: true }));

    let answer = Buffer.alloc(0);
    if (!(type & TO_HOST)) {
      if (typeof data !== "number" && !(yield* give(data))) return undefined;
      return (yield* take(true)) && answer;
    }
    for (let data1 = true; answer.length < length; data1 = !data1) {
      const bytes = yield* take(data1);
      if (!bytes) return undefined;
      answer = Buffer.concat([answer, bytes]);
      if (bytes.length < this.packetBytes) break;
    }
    return (yield* give(new Uint8Array())) && answer;
  }

  /** A request that a serial port must not decline. */
  *demand(...request: Parameters<ControlPipe["request"]>): Steps<Buffer> {
    const answer = yield* this.request(...request);
    if (!answer) throw new Fault(`the USB device declined the request ${String(request)}`);
    return answer;
  }
}

/** Repeats a transaction until it is done, or is stalled. */
function* insist<T>(name: string, attempt: () => T | Refusal): Steps<T | undefined> {
  for (let waited = 0; waited < PATIENCE; waited += RETRY_TIME) {
    yield RETRY_TIME;
    const result = attempt();
    if (result === "stall") return undefined;
    if (result !== "nak" && result !== "silence") return result;
  }
  throw new Timeout(`${name} was not answered in ${PATIENCE} ms`);
}

/** Takes a device from its arrival to a configured serial port. Like Linux, it forgives a timeout. */
export function* enumerate(device: UsbController): Steps<Port> {
  try {
    return yield* tryToEnumerate(device);
  } catch (error) {
    if (!(error instanceof Timeout)) throw error;
    return yield* tryToEnumerate(device);
  }
}

function* tryToEnumerate(device: UsbController): Steps<Port> {
  const pipe = new ControlPipe(device);
  const descriptor = (type: number, length: number, index = 0, language = 0) =>
    pipe.demand(REQUEST.getDescriptor, (type << 8) | index, language, length);
  const reset = function* () {
    device.signal("reset");
    yield 60;
  };
  const text = function* (index: number) {
    if (index === 0) return undefined;
    return (yield* descriptor(DESCRIPTOR.text, 255, index, ENGLISH)).toString("utf16le", 2);
  };

  yield 100; // For the contacts to settle.
  yield* reset();
  pipe.packetBytes = (yield* descriptor(DESCRIPTOR.device, 64))[7];
  yield* reset();
  yield* pipe.demand(REQUEST.setAddress, ADDRESS);
  pipe.address = ADDRESS;
  yield 10;

  const about = yield* descriptor(DESCRIPTOR.device, 18);
  // Only a high-speed device has one, so this is also a test of declining.
  yield* pipe.request(REQUEST.getDescriptor, DESCRIPTOR.qualifier << 8, 0, 10);
  const head = yield* descriptor(DESCRIPTOR.configuration, 9);
  const configuration = yield* descriptor(DESCRIPTOR.configuration, head.readUInt16LE(2));
  const identity = {
    vendorId: about.readUInt16LE(8),
    productId: about.readUInt16LE(10),
    manufacturer: yield* text(about[14]),
    product: yield* text(about[15]),
    serialNumber: yield* text(about[16]),
    milliamps: 2 * head[8],
  };
  yield* pipe.demand(REQUEST.setConfiguration, head[5]);
  return { identity, pipe, ...findSerialPort(configuration) };
}

function findSerialPort(configuration: Buffer): Omit<Port, "identity" | "pipe"> {
  const found: Partial<Port> = {};
  let inData = false;
  for (let rest = configuration; rest[0] > 0; rest = rest.subarray(rest[0])) {
    if (rest[1] === DESCRIPTOR.interface) {
      if (rest[5] === CLASS.communications && rest[6] === ABSTRACT_CONTROL_MODEL)
        found.control = rest[2];
      inData = rest[5] === CLASS.data;
    } else if (rest[1] === DESCRIPTOR.endpoint && inData && rest[3] === BULK) {
      found[rest[2] & TO_HOST ? "endpointIn" : "endpointOut"] = rest[2] & 15;
      found.packetBytes = rest.readUInt16LE(4);
    }
  }
  const { control, endpointIn, endpointOut, packetBytes } = found;
  if (control === undefined || !endpointIn || !endpointOut || !packetBytes) {
    throw new Fault("the USB device does not describe a CDC-ACM serial port");
  }
  return { control, endpointIn, endpointOut, packetBytes };
}
