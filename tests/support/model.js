// The pool's rules in plain arrays, written to be obvious. It has the pool's methods, with elements for handles.
const mistake = (code) => Object.assign(new Error(code), { code });
const without = (array, item) => array.filter((other) => other !== item);

class ModelList {
  members = [];

  constructor(pool, options) {
    Object.assign(this, { pool, counted: false, departures: 0 }, options);
  }

  get size() {
    return this.members.length;
  }
  get first() {
    return this.members[0] ?? 0;
  }
  get last() {
    return this.members.at(-1) ?? 0;
  }
  has(element) {
    return this.members.includes(element);
  }
  next(element) {
    return (this.has(element) && this.members[this.members.indexOf(element) + 1]) || 0;
  }
  prev(element) {
    return (this.has(element) && this.members[this.members.indexOf(element) - 1]) || 0;
  }
  push(element) {
    this.admit(element);
    this.insert(element, () => this.members.length);
  }
  insertAfter(anchor, element) {
    this.admit(element);
    if (!this.has(anchor)) throw mistake("NOT_A_MEMBER");
    if (anchor === element) throw mistake("INVALID_ARGUMENT");
    this.insert(element, () => this.members.indexOf(anchor) + 1);
  }
  admit(element) {
    if (!this.pool.exists(element)) throw mistake("DEAD_HANDLE");
    if (!this.counted && element.state !== "active") throw mistake("NOT_ACTIVE");
  }
  insert(element, position) {
    if (element.list === this) this.members = without(this.members, element);
    else element.list?.leave(element);
    this.members.splice(position(), 0, element);
    Object.assign(element, { list: this, membership: {} });
    this.pool.settle();
  }
  leave(element) {
    this.members = without(this.members, element);
    Object.assign(element, { list: undefined, membership: undefined });
    this.departures++;
    element.awaited = (element.awaited ?? 0) + 1;
    this.pool.queue.push(() => {
      this.pool.hook(this.onRemove, element);
      if (this.departures === 1 && this.size === 0) this.pool.hook(this.onEmpty);
      this.departures--;
      element.awaited--;
    });
  }
  removeAll(elements) {
    for (const element of elements) {
      this.leave(element);
      this.pool.freeIfUnreferenced(element);
    }
    this.pool.settle();
  }
  remove(element) {
    const had = this.has(element);
    if (had) this.removeAll([element]);
    return had;
  }
  clear() {
    if (this.size) this.removeAll(this.members);
  }
  dispose() {
    this.pool.allLists = without(this.pool.allLists, this);
    this.clear();
  }
  forEach(visit) {
    for (const [element, membership] of this.members.map((member) => [member, member.membership])) {
      if (element.membership === membership) visit(element);
    }
  }
}

export class ModelPool {
  active = [];
  occupied = [];
  allLists = [];
  queue = [];
  errors = [];
  running = false;
  refusals = 0;
  evictions = 0;

  constructor(options) {
    Object.assign(this, options);
  }

  get size() {
    return this.active.length;
  }
  isActive(element) {
    return element.state === "active";
  }
  exists(element) {
    return element.state === "active" || element.state === "retained";
  }
  isHeld(element) {
    return element.refs + element.smartRefs > 0 || element.list?.counted;
  }
  refCount(element) {
    if (!this.exists(element)) return 0;
    return element.refs + element.smartRefs + Number(this.isActive(element)) + Number(element.list?.counted ?? 0);
  }
  handleAt(element) {
    return element;
  }
  handles() {
    return [...this.active];
  }
  lists() {
    return this.allLists;
  }
  stats() {
    const { capacity, size, refusals, evictions } = this;
    const free = capacity - this.occupied.length;
    return { capacity, active: size, retained: capacity - free - size, free, refusals, evictions };
  }

  makeRoom(count) {
    const lacking = count - this.stats().free;
    if (this.whenFull === "evict" && !this.isEvicting && lacking > 0) {
      const victims = this.active.filter((element) => !this.isHeld(element) && !element.awaited).slice(0, lacking);
      const waiting = this.queue.length;
      this.evictions += victims.length;
      this.isEvicting = true;
      try {
        this.releaseMany(victims, "evicted");
        // Inside a hook, the victims' events go first.
        for (const event of this.queue.splice(waiting)) event();
      } finally {
        this.isEvicting = false;
      }
    }
    const granted = Math.min(count, this.stats().free);
    this.refusals += count - granted;
    return granted;
  }
  acquireMany(count, out) {
    const granted = this.makeRoom(count);
    for (let i = 0; i < granted; i++) {
      out[i] = { state: "active", refs: 0, smartRefs: 0 };
      this.active.push(out[i]);
      this.occupied.push(out[i]);
    }
    return granted;
  }
  acquire() {
    const out = [];
    return this.acquireMany(1, out) && out[0];
  }
  releaseMany(elements, reason = "released") {
    let released = 0;
    for (const element of elements) {
      if (!this.isActive(element)) continue;
      released++;
      element.state = "retained";
      this.active = without(this.active, element);
      this.queue.push(() => this.hook(this.onRelease, element, reason));
      if (element.list && !element.list.counted) element.list.leave(element);
      this.freeIfUnreferenced(element);
    }
    this.settle();
    return released;
  }
  release(element) {
    return this.releaseMany([element]) === 1;
  }
  clear() {
    this.releaseMany(this.active, "cleared");
  }
  grow(capacity) {
    this.capacity = capacity;
  }
  forEach(visit) {
    for (const element of [...this.active]) if (this.isActive(element)) visit(element);
  }
  addRef(element, counter = "refs") {
    if (!this.exists(element)) throw mistake("DEAD_HANDLE");
    element[counter]++;
  }
  dropRef(element, counter = "refs") {
    if (!this.exists(element)) throw mistake("DEAD_HANDLE");
    if (element[counter] === 0) throw mistake("REF_UNDERFLOW");
    element[counter]--;
    this.freeIfUnreferenced(element);
    this.settle();
  }
  ref(element) {
    this.addRef(element, "smartRefs");
    return { dispose: () => this.dropRef(element, "smartRefs") };
  }
  createList(options) {
    const list = new ModelList(this, options);
    this.allLists.push(list);
    return list;
  }

  freeIfUnreferenced(element) {
    if (element.state !== "retained" || this.isHeld(element)) return;
    element.postponed = element.queued;
    if (element.queued) return;
    element.queued = true;
    this.queue.push(() => {
      element.queued = false;
      if (element.postponed || this.isHeld(element)) return this.freeIfUnreferenced(element);
      element.state = "gone";
      this.hook(this.onFree, element);
      this.occupied = without(this.occupied, element);
    });
  }
  hook(hook, ...values) {
    try {
      hook?.(...values);
    } catch (error) {
      this.errors.push(error);
    }
  }
  settle() {
    if (this.running) return;
    this.running = true;
    while (this.queue.length) this.queue.shift()();
    this.running = false;
    if (this.errors.length) throw this.errors.splice(0)[0];
  }
}
