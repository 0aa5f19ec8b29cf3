import { SCALAR, SIMD } from "virtual:binaries";
import { fail } from "../common/errors";

type Bytes = Uint8Array<ArrayBuffer>;

// A module of one function: `i32.const 0; i8x16.splat; i8x16.popcnt; drop`, and then `i32.const 0` thrice and `memory.fill`.
const SIMD_PROBE = "0061736d01000000010401600000030201000a0b0109004100fd0ffd621a0b";
const BULK_MEMORY_PROBE = "0061736d010000000104016000000302010005030100000a0d010b00410041004100fc0b000b";

const digit = (code: number): number => (code & 15) + 9 * (code >> 6);

function fromHex(hex: string): Bytes {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++)
    bytes[i] = 16 * digit(hex.charCodeAt(2 * i)) + digit(hex.charCodeAt(2 * i + 1));
  return bytes;
}

export const hasSimd = (): boolean => WebAssembly.validate(fromHex(SIMD_PROBE));

/** The SIMD build if this engine can run it, or else the scalar one. */
export function embeddedBinary(): Bytes {
  if (hasSimd()) return fromHex(SIMD);
  if (!WebAssembly.validate(fromHex(BULK_MEMORY_PROBE)))
    fail("WASM_UNAVAILABLE", "This engine's WebAssembly is too old. Use at least Safari 15, Chrome 85 or Firefox 79.");
  return fromHex(SCALAR.map((part) => (typeof part === "string" ? part : SIMD.slice(...part))).join(""));
}
