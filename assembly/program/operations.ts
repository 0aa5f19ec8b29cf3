// What each arithmetic instruction does to one group. Each takes the addresses of its operands.
import {
  add,
  asLanes,
  atMost,
  below,
  both,
  choose,
  copySign,
  div,
  either,
  equal,
  hypotenuse,
  invert,
  Lanes,
  magnitude,
  maximum,
  minimum,
  mul,
  negate,
  power,
  read,
  readMask,
  root,
  roundDown,
  roundUp,
  scramble,
  splat,
  sub,
  truncate,
  write,
  zeroUnless,
} from "lanes";
import {
  OP_ABS,
  OP_ADD,
  OP_ADD_WHERE,
  OP_AND,
  OP_AND_NOT,
  OP_AT_MOST,
  OP_ATAN2,
  OP_CEIL,
  OP_COS,
  OP_DIVIDE,
  OP_EQUAL,
  OP_EXP,
  OP_FLOOR,
  OP_HYPOT,
  OP_LESS,
  OP_MAX,
  OP_MIN,
  OP_MOVE,
  OP_MULTIPLY,
  OP_MULTIPLY_ADD,
  OP_NEGATE,
  OP_NOISE,
  OP_OR,
  OP_POWER,
  OP_REMAINDER,
  OP_SELECT,
  OP_SIGN,
  OP_SIN,
  OP_SQRT,
  OP_SUBTRACT,
  OP_SUBTRACT_WHERE,
  OP_TRUNC,
} from "../abi/instructions";
import { angleOf, cosine, exponential, sine } from "../simd/functions";
import { GROUP } from "../simd/sweep";

@unmanaged
class Move {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return read(a);
  }
}

@unmanaged
class Add {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return add(read(a), read(b));
  }
}

@unmanaged
class Subtract {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return sub(read(a), read(b));
  }
}

@unmanaged
class Multiply {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return mul(read(a), read(b));
  }
}

@unmanaged
class Divide {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return div(read(a), read(b));
  }
}

@unmanaged
class MultiplyAdd {
  @inline of(a: usize, b: usize, c: usize): Lanes {
    return add(mul(read(a), read(b)), read(c));
  }
}

@unmanaged
class Remainder {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return sub(read(a), mul(truncate(div(read(a), read(b))), read(b)));
  }
}

@unmanaged
class Power {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return power(read(a), i32(load<f32>(b)));
  }
}

@unmanaged
class Min {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return minimum(read(a), read(b));
  }
}

@unmanaged
class Max {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return maximum(read(a), read(b));
  }
}

@unmanaged
class Negate {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return negate(read(a));
  }
}

@unmanaged
class Abs {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return magnitude(read(a));
  }
}

@unmanaged
class Sign {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return choose(below(splat(0), magnitude(read(a))), copySign(splat(1), read(a)), read(a));
  }
}

@unmanaged
class Floor {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return roundDown(read(a));
  }
}

@unmanaged
class Ceil {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return roundUp(read(a));
  }
}

@unmanaged
class Trunc {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return truncate(read(a));
  }
}

@unmanaged
class Sqrt {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return root(read(a));
  }
}

@unmanaged
class Hypot {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return hypotenuse(read(a), read(b));
  }
}

@unmanaged
class Sin {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return sine(read(a));
  }
}

@unmanaged
class Cos {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return cosine(read(a));
  }
}

@unmanaged
class Atan2 {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return angleOf(read(a), read(b));
  }
}

@unmanaged
class Exp {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return exponential(read(a));
  }
}

@unmanaged
class Noise {
  @inline of(a: usize, _b: usize, _c: usize): Lanes {
    return scramble(read(a));
  }
}

@unmanaged
class Less {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return asLanes(below(read(a), read(b)));
  }
}

@unmanaged
class AtMost {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return asLanes(atMost(read(a), read(b)));
  }
}

@unmanaged
class Equal {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return asLanes(equal(read(a), read(b)));
  }
}

@unmanaged
class And {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return asLanes(both(readMask(a), readMask(b)));
  }
}

@unmanaged
class Or {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return asLanes(either(readMask(a), readMask(b)));
  }
}

@unmanaged
class AndNot {
  @inline of(a: usize, b: usize, _c: usize): Lanes {
    return asLanes(both(readMask(a), invert(readMask(b))));
  }
}

@unmanaged
class Select {
  @inline of(a: usize, b: usize, c: usize): Lanes {
    return choose(readMask(a), read(b), read(c));
  }
}

/** An operand takes a turn of four groups at a time. A scalar is one turn long, and its step is 0. */
export const TURN: usize = GROUP * 4;

@unmanaged
export class Operand {
  at: usize;
  step: usize;
}

function apply<T extends Operation>(to: usize, bytes: usize, first: Operand, second: Operand, third: Operand): void {
  const operation = changetype<T>(0);
  const aStep = first.step;
  const bStep = second.step;
  const cStep = third.step;
  let a = first.at;
  let b = second.at;
  let c = third.at;
  for (const end = to + bytes; to < end; to += TURN, a += aStep, b += bStep, c += cStep) {
    write(to, operation.of(a, b, c));
    write(to + GROUP, operation.of(a + GROUP, b + GROUP, c + GROUP));
    write(to + GROUP * 2, operation.of(a + GROUP * 2, b + GROUP * 2, c + GROUP * 2));
    write(to + GROUP * 3, operation.of(a + GROUP * 3, b + GROUP * 3, c + GROUP * 3));
  }
}

/** The same a group at a time, for an operation that is rare or costs more than the loop. */
function applyEach<T extends Operation>(
  to: usize,
  bytes: usize,
  first: Operand,
  second: Operand,
  third: Operand,
): void {
  const aStep = first.step >> 2;
  const bStep = second.step >> 2;
  const cStep = third.step >> 2;
  let a = first.at;
  let b = second.at;
  let c = third.at;
  for (const end = to + bytes; to < end; to += GROUP, a += aStep, b += bStep, c += cStep)
    write(to, changetype<T>(0).of(a, b, c));
}

/** As in flight, taking away +0 leaves the other lanes as they are. `adds` is a constant wherever this is inlined. */
function changed(at: usize, mask: usize, b: usize, c: usize, adds: bool): Lanes {
  const product = mul(read(b), read(c));
  return sub(read(at), zeroUnless(readMask(mask), adds ? negate(product) : product));
}

/** @inline */
function changeWhere(to: usize, bytes: usize, first: Operand, second: Operand, third: Operand, adds: bool): void {
  const bStep = second.step >> 1;
  const cStep = third.step >> 1;
  let mask = first.at;
  let b = second.at;
  let c = third.at;
  for (const end = to + bytes; to < end; to += GROUP * 2, mask += GROUP * 2, b += bStep, c += cStep) {
    write(to, changed(to, mask, b, c, adds));
    write(to + GROUP, changed(to + GROUP, mask + GROUP, b + GROUP, c + GROUP, adds));
  }
}

export function calculate(op: i32, to: usize, bytes: usize, a: Operand, b: Operand, c: Operand): void {
  // biome-ignore format: a table
  switch (op) {
    case OP_MOVE: apply<Move>(to, bytes, a, b, c); break;
    case OP_ADD: apply<Add>(to, bytes, a, b, c); break;
    case OP_SUBTRACT: apply<Subtract>(to, bytes, a, b, c); break;
    case OP_MULTIPLY: apply<Multiply>(to, bytes, a, b, c); break;
    case OP_DIVIDE: applyEach<Divide>(to, bytes, a, b, c); break;
    case OP_MULTIPLY_ADD: apply<MultiplyAdd>(to, bytes, a, b, c); break;
    case OP_REMAINDER: applyEach<Remainder>(to, bytes, a, b, c); break;
    case OP_POWER: applyEach<Power>(to, bytes, a, b, c); break;
    case OP_MIN: applyEach<Min>(to, bytes, a, b, c); break;
    case OP_MAX: applyEach<Max>(to, bytes, a, b, c); break;
    case OP_NEGATE: applyEach<Negate>(to, bytes, a, b, c); break;
    case OP_ABS: applyEach<Abs>(to, bytes, a, b, c); break;
    case OP_SIGN: applyEach<Sign>(to, bytes, a, b, c); break;
    case OP_FLOOR: applyEach<Floor>(to, bytes, a, b, c); break;
    case OP_CEIL: applyEach<Ceil>(to, bytes, a, b, c); break;
    case OP_TRUNC: applyEach<Trunc>(to, bytes, a, b, c); break;
    case OP_SQRT: applyEach<Sqrt>(to, bytes, a, b, c); break;
    case OP_HYPOT: applyEach<Hypot>(to, bytes, a, b, c); break;
    case OP_SIN: applyEach<Sin>(to, bytes, a, b, c); break;
    case OP_COS: applyEach<Cos>(to, bytes, a, b, c); break;
    case OP_ATAN2: applyEach<Atan2>(to, bytes, a, b, c); break;
    case OP_EXP: applyEach<Exp>(to, bytes, a, b, c); break;
    case OP_NOISE: applyEach<Noise>(to, bytes, a, b, c); break;
    case OP_LESS: apply<Less>(to, bytes, a, b, c); break;
    case OP_AT_MOST: applyEach<AtMost>(to, bytes, a, b, c); break;
    case OP_EQUAL: applyEach<Equal>(to, bytes, a, b, c); break;
    case OP_AND: apply<And>(to, bytes, a, b, c); break;
    case OP_OR: applyEach<Or>(to, bytes, a, b, c); break;
    case OP_AND_NOT: applyEach<AndNot>(to, bytes, a, b, c); break;
    case OP_SELECT: apply<Select>(to, bytes, a, b, c); break;
    case OP_ADD_WHERE: changeWhere(to, bytes, a, b, c, true); break;
    case OP_SUBTRACT_WHERE: changeWhere(to, bytes, a, b, c, false); break;
    default: assert(false);
  }
}
