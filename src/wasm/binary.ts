import { PACKED, SCALAR_BYTES, SIMD_BYTES, UNPACKER } from "virtual:binaries";
import { PACKED_AT, UNPACKED_AT } from "../../assembly/abi";

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  // A cold loop takes milliseconds, so Node's own decoder is worth having.
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Uint8Array<ArrayBuffer> } };
  if (Buffer) return Buffer.from(base64, "base64");
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

function unpack(start: number, length: number): Uint8Array<ArrayBuffer> {
  // Small enough for any host's limit on synchronous compiles.
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(UNPACKER)));
  const bytes = new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
  bytes.set(fromBase64(PACKED), PACKED_AT);
  (exports.unpack as (size: number) => void)(start + length);
  return new Uint8Array(bytes.buffer, UNPACKED_AT + start, length);
}

/** The SIMD build if this engine can run it, or else the scalar one. */
export function embeddedBinary(): Uint8Array<ArrayBuffer> {
  const simd = unpack(0, SIMD_BYTES);
  return WebAssembly.validate(simd) ? simd : unpack(SIMD_BYTES, SCALAR_BYTES);
}
