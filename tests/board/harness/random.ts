import { createCipheriv, createHash, type Cipher } from "node:crypto";

/** Repeatable noise: the key stream of a cipher. */
export class Random {
  private readonly stream: Cipher;

  /** Each `purpose` gets its own sequence, so that a bouncing button cannot change the bird's seed. */
  constructor(seed: number, purpose: string) {
    const key = createHash("sha256").update(`${seed} ${purpose}`).digest();
    this.stream = createCipheriv("aes-256-ctr", key, Buffer.alloc(16));
  }

  bytes(count: number): Buffer {
    return this.stream.update(Buffer.alloc(count));
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return this.bytes(4).readUInt32LE() / 2 ** 32;
  }

  /** A whole number in [0, limit). */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }
}
