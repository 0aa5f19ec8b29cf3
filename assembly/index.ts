// src/wasm/exports.ts has the type of this list.
export { collide, emitBodies } from "./bullets/collide";
export { cull } from "./bullets/cull";
export { changeKind, runTimers } from "./bullets/kinds";
export { bindColumn, extensionBytes, initBullets, kindRow, setBounds } from "./bullets/layout";
export { countFound } from "./bullets/marks";
export { move, step } from "./bullets/move";
export { pack } from "./bullets/pack";
export {
  emitFound,
  emitImpacts,
  findAll,
  findCircle,
  findRect,
  findSegment,
  releaseFound,
} from "./bullets/queries";
export { selectKind, selectList, selectNone } from "./bullets/select";
export { spawn, spawnArc } from "./bullets/spawn";
export { steerToward } from "./bullets/steer";
export { atan2, cos, sin } from "./bullets/trig";
export { acquireMany, releaseMany } from "./pool/batch";
export { hashColumn, hashSlots, mix } from "./pool/checksum";
export { setSalt } from "./pool/handles";
export {
  FREE_HEAD_OFFSET,
  initPool,
  observe,
  poolBytes,
  regionAddress,
  regionBytes,
  SIZE_OFFSET,
  stampsAddress,
  touchedSlots,
  WORD_OFFSET,
} from "./pool/layout";
export {
  emitMembers,
  listClear,
  listInsert,
  listNeighbour,
  listOf,
  listRemove,
  listSize,
  openList,
} from "./pool/lists";
export { emitActive, emitRetained } from "./pool/order";
export { addRef, beginFree, dropRef, finishFree, refCount } from "./pool/refs";
export { clear, evict, release, releaseToFree } from "./pool/release";
export { columnAddress, defaultRow, rowBytes, rowOffset } from "./pool/rows";
export { acquire, freeSlots, nextFree, restartIfUnused, usedNeighbour } from "./pool/slots";
export {
  digest,
  emitSlotSections,
  loadList,
  loadSlots,
  retainedAreHeld,
  slotExtent,
} from "./pool/snapshot";
export { validate } from "./pool/validate";
