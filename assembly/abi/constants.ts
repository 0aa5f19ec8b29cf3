// The numbers that the module and the wrapper must agree on. Both compilers read this file, so it has no types.

/** No slot, or no list. */
export const NIL = -1;

// A handle is 2^52 + (salted generation << SLOT_BITS) + slot.
export const SLOT_BITS = 22;
export const MAX_CAPACITY = 4194304;
export const MAX_REFS = 16777215;

// A slot's word is (generation << STATE_BITS) | state.
export const STATE_BITS = 2;
export const STATE_MASK = 3;
export const FREE = 0;
export const ACTIVE = 1;
export const RETAINED = 2;
/** Dead, but not reusable until `onFree` has returned. */
export const FREEING = 3;

/** Slot and member records are four words, so a view of one field is indexed by `slot << RECORD_SHIFT`. */
export const RECORD_SHIFT = 2;

// An event is two words: (slot << EVENT_BITS) | type, then the detail named here.
export const EVENT_BITS = 3;
/** Detail: the reason. */
export const EVENT_RELEASED = 0;
/** Detail: the list. */
export const EVENT_LEFT = 1;
/** Detail: the list, which is now empty and has given its number back. */
export const EVENT_LEFT_LAST = 2;
export const EVENT_UNREFERENCED = 3;
/** Detail: the kind that it was. */
export const EVENT_KIND_CHANGED = 4;

export const REASON_RELEASED = 0;
export const REASON_CLEARED = 1;
export const REASON_EVICTED = 2;
export const REASON_EXPIRED = 3;
export const REASON_OUT_OF_BOUNDS = 4;
export const REASON_NOT_FINITE = 5;

// What `validate` found first.
export const SOUND = 0;
export const BROKEN_TOTALS = 1;
export const BROKEN_USED_LIST = 2;
export const BROKEN_FREE_LIST = 3;
export const BROKEN_BITMAP = 4;
export const BROKEN_COUNTS = 5;
export const BROKEN_CREATED_LIST = 6;
export const BROKEN_ORDER = 7;

// Column types (the integers from widest to narrowest, signed first), then the attributes that a packer can derive.
export const TYPE_F32 = 0;
export const TYPE_F64 = 1;
export const TYPE_I32 = 2;
export const TYPE_U32 = 3;
export const TYPE_I16 = 4;
export const TYPE_U16 = 5;
export const TYPE_I8 = 6;
export const TYPE_U8 = 7;
export const PACK_HEADING = 8;
export const PACK_INTERPOLATED = 9;
export const MAX_STRIDE = 64;

export const EDGE_CULL = 0;
export const EDGE_IGNORE = 1;
export const EDGE_BOUNCE = 2;
export const EDGE_WRAP = 3;
/** What a pool that tracks previous positions keeps for each slot, in case its move is bent. */
export const BEND_BYTES = 36;

// What a program or a tile map asks the wrapper to do for an element is a signal, above its slot.
export const SIGNAL_RELEASE = 0;
/** This one and all later ones are callbacks. */
export const SIGNAL_NOTIFY = 1;

export const RESPONSE_STOP = 0;
export const RESPONSE_SLIDE = 1;
export const RESPONSE_BOUNCE = 2;
export const RESPONSE_RELEASE = 3;
