// A world's snapshot: a header, a table of contents in JSON, and each pool's own snapshot. docs/format.md describes it.
import { fail } from "../common/errors";
import { mixText } from "../common/hash";
import { damaged, MAGIC, VERSION, WORLD_MAGIC } from "../pool/snapshot/format";
import { readNotes } from "../pool/snapshot/shape";
import { bytesFor } from "../pool/snapshot/write";

const HEADER_BYTES = 20;

export interface Bundle {
  /** By each pool's id, as text. */
  readonly pools: ReadonlyMap<string, Uint8Array>;
  /** The graph of the objects and the state, or before format 4 the state alone. */
  readonly objects: unknown;
}

export function writeBundle({ pools, objects: graph }: Bundle, into: Uint8Array | undefined): Uint8Array {
  const text = JSON.stringify({ pools: Array.from(pools, ([id, { length }]) => [id, length]), graph });
  const parts = [new TextEncoder().encode(text), ...pools.values()];
  const length = parts.reduce((sum, part) => sum + part.length, HEADER_BYTES);
  const bytes = bytesFor(length, into);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (const [i, word] of [WORLD_MAGIC, VERSION, length, parts[0].length, mixText(0, text)].entries())
    view.setUint32(4 * i, word, true);
  let at = HEADER_BYTES;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function readBundle(bytes: Uint8Array): Bundle & { readonly version: number } {
  if (bytes.length < HEADER_BYTES) damaged("is cut short");
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const [magic, version, length, textBytes, hash] = [0, 4, 8, 12, 16].map((at) => view.getUint32(at, true));
  if (magic === MAGIC) fail("SNAPSHOT_MISMATCH", "The snapshot is of a single pool. Restore it into that pool.");
  if (magic !== WORLD_MAGIC || version < 3) damaged("has no header");
  if (version > VERSION) fail("SNAPSHOT_VERSION", `The snapshot has format ${version}, not ${VERSION}. Upgrade.`);
  if (length !== bytes.length || textBytes > length - HEADER_BYTES) damaged(`has ${bytes.length} bytes, not ${length}`);
  let at = HEADER_BYTES + textBytes;
  // A copy, since a decoder refuses shared memory.
  const text = new TextDecoder().decode(Uint8Array.from(bytes.subarray(HEADER_BYTES, at)));
  if (mixText(0, text) >>> 0 !== hash) damaged("fails its integrity check");
  const { pools: contents, state, graph } = readNotes(text);
  if (!Array.isArray(contents)) damaged("has wrong contents");
  const pools = new Map<string, Uint8Array>();
  for (const entry of contents) {
    const [id, size] = Array.isArray(entry) ? entry : [];
    if (typeof id !== "string" || pools.has(id) || !Number.isInteger(size) || size < 0) damaged("has wrong contents");
    // The one word that a pool's own integrity check leaves out.
    if (bytes[at + 4] !== version) damaged("has wrong contents");
    pools.set(id, bytes.subarray(at, at + size));
    at += size;
  }
  if (at !== length) damaged("has wrong contents");
  return { pools, version, objects: version < 4 ? state : graph };
}
