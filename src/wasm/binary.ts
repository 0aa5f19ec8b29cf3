// The embedded binaries. Each is the SIMD build if this engine can run that, or else the scalar one.
import { type Pieces, POOL_SCALAR, POOL_SIMD, RANKED_BYTES, SCALAR, SIMD } from "virtual:binaries";
import { fail } from "../common/errors";

type Bytes = Uint8Array<ArrayBuffer>;

// A module of one function: `i32.const 0; i8x16.splat; i8x16.popcnt; drop`, and then `i32.const 0` thrice and `memory.fill`.
const SIMD_PROBE = "0061736d01000000010401600000030201000a0b0109004100fd0ffd621a0b";
const BULK_MEMORY_PROBE = "0061736d010000000104016000000302010005030100000a0d010b00410041004100fc0b000b";

const isValid = (hex: string): boolean =>
  WebAssembly.validate(Uint8Array.from(hex.match(/../g) as string[], (digits) => parseInt(digits, 16)));

function hasSimd(): boolean {
  if (isValid(SIMD_PROBE)) return true;
  if (isValid(BULK_MEMORY_PROBE)) return false;
  fail("WASM_UNAVAILABLE", "This engine's WebAssembly is too old. Use at least Safari 15, Chrome 85 or Firefox 79.");
}

/**
 * The 92 commonest bytes are the characters from "#" on. The rest are the same after a "!" or a space.
 * That keeps bytes whole, which base64 does not, and so it gzips almost as well as the binary.
 */
function decode(pieces: Pieces, shared = new Uint8Array(0)): Bytes {
  const bytes = new Uint8Array(
    pieces.reduce((sum, each) => sum + (typeof each === "string" ? each.length : each[1]), 0),
  );
  let length = 0;
  for (const piece of pieces) {
    if (typeof piece !== "string") {
      bytes.set(shared.subarray(piece[0], piece[0] + piece[1]), length);
      length += piece[1];
      continue;
    }
    for (let i = 0; i < piece.length; i++) {
      const code = piece.charCodeAt(i);
      bytes[length++] = RANKED_BYTES[(code < 35 ? 92 * (34 - code) + piece.charCodeAt(++i) : code) - 35];
    }
  }
  return bytes.subarray(0, length);
}

/** Only what assembly/pool/ exports. */
export function poolBinary(): Bytes {
  return hasSimd() ? decode(POOL_SIMD) : decode(POOL_SCALAR, decode(POOL_SIMD));
}

export function wholeBinary(): Bytes {
  const simd = decode(SIMD, decode(POOL_SIMD));
  return hasSimd() ? simd : decode(SCALAR, simd);
}
