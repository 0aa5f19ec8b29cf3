import Table from "cli-table3";

let lastProgressAt = 0;

/** One line that rewrites itself on a terminal, or a line every few seconds in a log. */
export function showProgress(text) {
  if (process.stderr.isTTY) {
    process.stderr.write(`\r\x1b[K${text.slice(0, process.stderr.columns - 1)}`);
  } else if (text && Date.now() - lastProgressAt > 3000) {
    lastProgressAt = Date.now();
    console.error(text);
  }
}

export function printTable({ title, head, body }) {
  if (body.length === 0) return;
  const table = new Table({
    head,
    colAligns: head.map((_, i) => (i ? "right" : "left")),
    style: { head: [], border: [], compact: true },
  });
  table.push(...body);
  showProgress("");
  console.log(`\n${title}\n${table}`);
}
