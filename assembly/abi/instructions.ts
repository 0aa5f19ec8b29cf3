// A routine runs over a list of groups. A group is four neighbouring slots, and its entry is one word:
//
//   (its first slot << 2) | a bit for each of its slots that is selected
//
// Its frame is an array of words: its inputs, and the addresses of its arrays.

/** The interpreter's instruction is a word each for its number, `n`, `type`, its target and three operands. */
export const INSTRUCTION_WORDS = 7;
/** The interpreter takes this many groups at a time, and an operand has room for them in f64. Its odd size spreads the cache. */
export const BLOCK_GROUPS = 32;
export const OPERAND_BYTES = 1088;

// The instructions that reach memory. Those of operations.ts follow them.

/** The frame's word `n`, or with TYPE_F64 its two words from there. */
export const OP_INPUT = 0;
/** Each lane gets its group's entry. */
export const OP_ENTRY = 1;
/** 1, 2, 4 and 8. */
export const OP_LANE_BITS = 2;
/** These three take the array whose address is the frame's word `n`. A narrow integer becomes an i32. */
export const OP_LOAD = 3;
export const OP_STORE = 4;
/** The word at each lane's offset in bytes. */
export const OP_GATHER = 5;
/** A byte of the mask's bits for each group, from the byte `n` of the output. */
export const OP_SIGNAL = 6;
/** Four f64 for each group, from there. */
export const OP_PAYLOAD = 7;
/** Passes over `n` instructions if no lane of the mask is set. */
export const OP_SKIP = 8;
export const FIRST_OPERATION = 9;
