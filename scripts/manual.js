// The manual as linked pages: docs/README.md, and every Markdown or JavaScript file that links lead to from there.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const INDEX = "docs/README.md";
const read = (file) => readFileSync(new URL(`../${file}`, import.meta.url), "utf8");
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function pathOf(file) {
  if (file === INDEX) return "docs/index.html";
  return /\.(md|js)$/.test(file) ? `${file.replace(/\.md$/, "")}.html` : `${file}/`;
}

function highlighted(code) {
  const parts = [];
  const put = (text, classes) =>
    parts.push(classes ? `<span class="${classes}">${escaped(text)}</span>` : escaped(text));
  highlightCode(code, typescriptLanguage.parser.parse(code), classHighlighter, put, () => parts.push("\n"));
  return `<pre><code>${parts.join("")}</code></pre>`;
}

/** `onLink` hears of each file that the page links to. */
function renderPage(file, menu, onLink) {
  const folder = posix.dirname(file);
  const hrefOf = (target) => posix.relative(folder, pathOf(target)) + (pathOf(target).endsWith("/") ? "/" : "");
  const marked = new Marked(gfmHeadingId(), {
    renderer: { code: ({ text, lang }) => (lang === "js" || lang === "ts") && highlighted(text) },
    walkTokens(token) {
      if (token.type !== "link" || /^(#|\w+:)/.test(token.href)) return;
      const [path, anchor] = token.href.split("#");
      onLink(posix.join(folder, path));
      token.href = hrefOf(posix.join(folder, path)) + (anchor ? `#${anchor}` : "");
    },
  });
  const text = read(file);
  const title = escaped(file.endsWith(".md") ? text.match(/^# (.*)/)[1] : file);
  const links = menu.map(
    ([name, target]) => `<a href="${hrefOf(target)}"${target === file ? ' aria-current="page"' : ""}>${name}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<link rel="icon" href="data:," />
<title>${title} · wasm-bullet-pool</title>
<style>${read("scripts/manual.css")}</style>
<header><a href="${posix.relative(folder, ".") || "."}/">← wasm-bullet-pool</a><a href="#menu">Menu</a></header>
<main>${file.endsWith(".md") ? marked.parse(text) : `<h1>${title}</h1>${highlighted(text)}`}</main>
<nav id="menu">${links.join("")}</nav>
</html>
`;
}

/** Each page's HTML, by its path from the root of the site. */
export function renderManual() {
  const listed = read(INDEX)
    .split("## Contents")[1]
    .matchAll(/\[(.+?)\]\((.+?)\)/g);
  const menu = [
    ["Which way is for you", INDEX],
    ...Array.from(listed, ([, name, to]) => [name, posix.join("docs", to)]),
  ];
  const files = new Set([INDEX]);
  const pages = new Map();
  for (const file of files)
    pages.set(
      pathOf(file),
      renderPage(file, menu, (target) => /\.(md|js)$/.test(target) && files.add(target)),
    );
  return pages;
}
