import { SCALAR, SIMD } from "virtual:binaries";

type Bytes = Uint8Array<ArrayBuffer>;

const digit = (code: number): number => (code & 15) + 9 * (code >> 6);

function fromHex(hex: string): Bytes {
  // A cold loop takes a millisecond or two, so a host's own decoder is worth having.
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Bytes } };
  const decoded = Buffer?.from(hex, "hex") ?? (Uint8Array as { fromHex?(text: string): Bytes }).fromHex?.(hex);
  if (decoded) return decoded;
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = 16 * digit(hex.charCodeAt(2 * i)) + digit(hex.charCodeAt(2 * i + 1));
  return bytes;
}

/** The SIMD build if this engine can run it, or else the scalar one. */
export function embeddedBinary(): Bytes {
  const simd = fromHex(SIMD);
  if (WebAssembly.validate(simd)) return simd;
  return fromHex(SCALAR.map((part) => (typeof part === "string" ? part : SIMD.slice(...part))).join(""));
}
