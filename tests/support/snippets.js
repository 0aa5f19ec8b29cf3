import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "./consumer.js";

export const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** Its blocks make one program together. */
export const TUTORIAL = "docs/getting-started.md";

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

export const linksOf = (page) => [...readPage(page).matchAll(/\]\(([^)#]+)[^)]*\)/g)].map(([, target]) => target);

/** Each `js` and `ts` block as a module. It collects a pair of actual and expected in `checked` for each `// =>`. */
export const SNIPPETS = PAGES.filter((page) => page !== TUTORIAL).flatMap((page) =>
  [...readPage(page).matchAll(/```(js|ts)\n(.*?)```/gs)].map(([, language, text], i) => {
    const checking = text.replace(/^(\s*)(.*); \/\/ => (.*)$/gm, "$1checked.push([$2, $3]);");
    const code = language === "ts" ? ts.transpile(checking, { target: "es2022", module: "esnext" }) : checking;
    return {
      name: `${page}, block ${i + 1}`,
      source: `export const checked = [];\n${code}`,
      checks: text.split("// =>").length - 1,
      needsBrowser: /from "(phaser|pixi\.js|three|.*sprites\/canvas)"/.test(text),
    };
  }),
);
