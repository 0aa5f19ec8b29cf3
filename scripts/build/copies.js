// A rollup plugin: `import copies from "copies:./file"` gives an array of separate copies of that module. An engine
// learns what each place in the code meets, and inlines a user's method only at a place that has met few classes.
import { dirname, resolve } from "node:path";

const PREFIX = "copies:";
const COUNT = 16;

export const copyModules = {
  name: "copy-modules",
  resolveId(id, importer) {
    if (id.startsWith(PREFIX)) return `\0${PREFIX}${resolve(dirname(importer), id.slice(PREFIX.length))}`;
    return /\.copy\d+\.ts$/.test(id) ? id : null;
  },
  load(id) {
    if (/\.copy\d+\.ts$/.test(id)) return this.fs.readFile(id.replace(/\.copy\d+/, ""), { encoding: "utf8" });
    if (!id.startsWith(`\0${PREFIX}`)) return null;
    const names = Array.from({ length: COUNT }, (_, i) => `copy${i}`);
    const pathOf = (name) => JSON.stringify(`${id.slice(PREFIX.length + 1)}.${name}.ts`);
    return `${names.map((name) => `import ${name} from ${pathOf(name)};`).join("")} export default [${names}];`;
  },
};
