// A program's instructions. Each is five u16: its number, its target and three operands, a, b and c.
// A number is an f32 in each lane, and a mask is what a comparison gives.
export const INSTRUCTION_WORDS = 5;

export const OP_MOVE = 0;
export const OP_ADD = 1;
export const OP_SUBTRACT = 2;
export const OP_MULTIPLY = 3;
export const OP_DIVIDE = 4;
/** a * b + c, rounded twice. */
export const OP_MULTIPLY_ADD = 5;
export const OP_REMAINDER = 6;
/** b is a whole number, the same in every lane. */
export const OP_POWER = 7;
export const OP_MIN = 8;
export const OP_MAX = 9;
export const OP_NEGATE = 10;
export const OP_ABS = 11;
export const OP_SIGN = 12;
export const OP_FLOOR = 13;
export const OP_CEIL = 14;
export const OP_TRUNC = 15;
export const OP_SQRT = 16;
export const OP_HYPOT = 17;
export const OP_SIN = 18;
export const OP_COS = 19;
export const OP_ATAN2 = 20;
export const OP_EXP = 21;
export const OP_NOISE = 22;

// These give a mask.
export const OP_LESS = 23;
export const OP_AT_MOST = 24;
export const OP_EQUAL = 25;
export const OP_AND = 26;
export const OP_OR = 27;
/** a and not b. */
export const OP_AND_NOT = 28;

/** b where the mask a is set, and else c. With a column as the target and as c, it is a store. */
export const OP_SELECT = 29;
/** Changes the target by b * c where the mask a is set. */
export const OP_ADD_WHERE = 30;
export const OP_SUBTRACT_WHERE = 31;
/** The integer column a, by value. */
export const OP_LOAD = 32;
/** b into the target, an integer column, where the mask a is set. */
export const OP_STORE = 33;
export const OP_INDEX = 34;
/** The slot in the pool b of each handle of the column a, or -1 if it is not active. */
export const OP_RESOLVE = 35;
/** The linked column b at the slots a, or 0. */
export const OP_FOLLOW = 36;
/** Gives the lanes of the mask a the target, which is not an operand but a FLAG_ number. */
export const OP_FLAG = 37;
/** Goes to the instruction that the target numbers if no lane of the mask a is set. */
export const OP_SKIP = 38;

// What fits in the scratch.
export const MAX_INSTRUCTIONS = 4000;
export const MAX_SCALARS = 800;
/** Registers and columns together. */
export const MAX_VECTORS = 200;
