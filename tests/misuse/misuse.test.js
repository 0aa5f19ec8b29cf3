import { expect, test } from "vitest";
import * as library from "wasm-bullet-pool";
import { FAMILIES, play } from "./programs.js";

test.each(Object.keys(FAMILIES))(
  "random calls on %s, some with nonsense, throw only PoolErrors and repeat exactly",
  (family) => {
    for (let seed = 0; seed < FAMILIES[family][1]; seed++)
      expect(play(library, family, seed).join("\n")).toBe(play(library, family, seed).join("\n"));
  },
);
