import { expect, test } from "vitest";
import { compare, valuesFor } from "../classes/model.js";
import { SPECIMENS, UNCOMPILED } from "../classes/specimens.js";
import { BUILD_TOOLS, built } from "../support/build-tools.js";

test.each(Object.keys(BUILD_TOOLS).slice(1))("after %s, each class runs as in JavaScript", (tool) => {
  const run = (source, name) => compare(built(tool, `(log) => { ${source} }`), valuesFor(name), true);
  for (const [name, source] of Object.entries(UNCOMPILED)) run(source, name);
  const uncompiled = Object.keys(SPECIMENS).filter((name) => !run(SPECIMENS[name], name).isCompiled);
  // Coverage counters are outer names, and ES5 has no super and no arrow function to keep `this`.
  if (tool === "Istanbul") expect(uncompiled).toEqual(Object.keys(SPECIMENS));
  else expect(uncompiled).toEqual(tool.includes("ES5") ? ["inheritance, with super", "an arrow function"] : []);
});
