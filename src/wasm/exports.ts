type Address = number;
type Slot = number;
/** The module takes a boolean as 0 or 1, and returns one that way. */
type Flag = 0 | 1;

/** The exports of assembly/index.ts. None of them checks its arguments. */
export interface Wasm {
  readonly SIZE_OFFSET: WebAssembly.Global;
  readonly FREE_HEAD_OFFSET: WebAssembly.Global;
  readonly WORD_OFFSET: WebAssembly.Global;
  poolBytes(capacity: number, ...columnsByWidth: number[]): number;
  initPool(pool: Address, capacity: number, ...columnsByWidth: number[]): number;
  regionAddress(pool: Address, region: number): Address;
  regionBytes(region: number, slots: number): number;
  stampsAddress(pool: Address): Address;
  touchedSlots(pool: Address): number;
  columnAddress(pool: Address, shift: number, ordinal: number): Address;
  rowOffset(pool: Address, shift: number, ordinal: number): number;
  rowBytes(pool: Address): number;
  defaultRow(pool: Address): Address;
  observe(pool: Address): void;
  setSalt(pool: Address, salt: number): void;

  acquire(pool: Address): Slot;
  acquireMany(pool: Address, count: number): void;
  release(pool: Address, slot: Slot, reason: number): void;
  releaseToFree(pool: Address, slot: Slot): Flag;
  releaseMany(pool: Address, count: number): number;
  clear(pool: Address): void;
  evict(pool: Address, count: number): number;
  restartIfUnused(pool: Address): void;
  freeSlots(pool: Address): number;
  nextFree(pool: Address): Slot;
  usedNeighbour(pool: Address, slot: Slot, forward: Flag): Slot;
  emitActive(pool: Address): void;
  emitRetained(pool: Address): void;
  validate(pool: Address): number;

  refCount(pool: Address, slot: Slot): number;
  addRef(pool: Address, slot: Slot): Flag;
  dropRef(pool: Address, slot: Slot, reserved: number): Flag;
  beginFree(pool: Address, slot: Slot): Flag;
  finishFree(pool: Address, slot: Slot): void;

  openList(pool: Address): number;
  listOf(pool: Address, slot: Slot): number;
  listSize(pool: Address, list: number): number;
  listNeighbour(pool: Address, list: number, slot: Slot, forward: Flag): Slot;
  listInsert(pool: Address, list: number, counted: number, slot: Slot, anchor: Slot): void;
  listRemove(pool: Address, slot: Slot): void;
  listClear(pool: Address, list: number): void;
  emitMembers(pool: Address, list: number): void;

  mix(hash: number, value: number): number;
  hashSlots(pool: Address): number;
  hashColumn(pool: Address, hash: number, column: Address, type: number, shift: number): number;
  slotExtent(pool: Address): number;
  emitSlotSections(pool: Address): void;
  loadSlots(pool: Address, from: Address, touched: number, extent: number, size: number, retained: number): Flag;
  loadList(pool: Address, from: Address, size: number, counted: number): number;
  retainedAreHeld(pool: Address): Flag;
  digest(from: Address, bytes: number, to: Address): void;

  extensionBytes(capacity: number, rowBytes: number): number;
  initBullets(pool: Address): void;
  bindColumn(pool: Address, position: number, column: Address): void;
  kindRow(pool: Address, row: number): Address;
  setBounds(pool: Address, left: number, top: number, right: number, bottom: number, margin: number): void;
  spawn(pool: Address, row: number): Slot;
  spawnArc(
    pool: Address,
    row: number,
    count: number,
    x: number,
    y: number,
    startRadius: number,
    speed: number,
    firstAngle: number,
    gap: number,
    list: number,
    counted: number,
  ): void;
  step(pool: Address, dt: number): number;
  move(pool: Address, dt: number, selected: Flag): void;
  cull(pool: Address): number;
  steerToward(pool: Address, x: number, y: number, angle: number, selected: Flag): void;
  runTimers(pool: Address, dt: number, selected: Flag): void;
  changeKind(pool: Address, slot: Slot, row: number, speed: number, targetX: number, targetY: number): void;
  selectNone(pool: Address): void;
  selectKind(pool: Address, kind: number): void;
  selectList(pool: Address, list: number): void;
  findAll(pool: Address, selected: Flag): void;
  findCircle(pool: Address, x: number, y: number, radius: number, selected: Flag): void;
  findSegment(
    pool: Address,
    x: number,
    y: number,
    radius: number,
    spanX: number,
    spanY: number,
    isSwept: Flag,
    selected: Flag,
  ): void;
  findRect(pool: Address, left: number, top: number, right: number, bottom: number, selected: Flag): void;
  countFound(pool: Address): number;
  emitFound(pool: Address, grazing: Flag): void;
  emitImpacts(pool: Address, x: number, y: number, radius: number): void;
  releaseFound(pool: Address): number;
  emitBodies(pool: Address): void;
  collide(shots: Address, targets: Address, end: Address): void;
  pack(pool: Address, list: number, attributes: number, alpha: number, out: Address): number;
  sin(angle: number): number;
  cos(angle: number): number;
  atan2(y: number, x: number): number;
}
