import { Clock } from "../common/clock.js";
import { HEIGHT, WIDTH } from "../common/field.js";
import { eachFrame, number, playFrame, setText, withWebGl } from "../common/page.js";
import { Renderer } from "../common/renderer.js";
import { Editor } from "./editor.js";
import { allPatterns, lastShown, ownPatterns, save, unusedName } from "./patterns.js";
import { Swarm } from "./swarm.js";

const { preset, label: title, discard: remove, restart, share, link } = document.forms[0].elements;
const canvas = document.getElementById("field");
const names = [...document.querySelectorAll(".names code")].flatMap(({ textContent }) => textContent.match(/\w+/g));
export const swarm = new Swarm();
export const editor = new Editor(document.getElementById("editor"), [...new Set(names)], keepEdit);

/** The pattern in the editor, and its text when this tab last loaded or saved it. */
let showing = "";
let knownText = "";

function compile() {
  let error;
  try {
    swarm.follow(editor.text);
  } catch (thrown) {
    error = thrown;
  }
  editor.mark(error);
  setText("error", error?.message.split("\n")[0] ?? "");
  document.getElementById("error").hidden = !error;
}

function listPatterns() {
  const all = new Set([...allPatterns().keys(), showing]);
  preset.replaceChildren(...Array.from(all, (each) => new Option(each, each, false, each === showing)));
}

function select(name, ...changes) {
  [showing, knownText] = [name, editor.text];
  const isSaved = save(name, ...changes);
  const refusal = "This browser won't save it, so it lasts only as long as this page. Share gives a link to keep.";
  setText("note", changes.length === 0 ? "" : isSaved ? "Saved." : refusal);
  listPatterns();
  title.value = name;
  title.disabled = remove.disabled = !ownPatterns().has(name);
  link.hidden = true;
  compile();
}

function show(wanted, ...changes) {
  const patterns = new Map([...allPatterns(), ...changes]);
  const name = patterns.get(wanted) === undefined ? patterns.keys().next().value : wanted;
  editor.load(String(patterns.get(name)));
  select(name, ...changes);
}

/** Whether it is the user's own, and no other tab has changed it since. */
const isOursToChange = () => ownPatterns().get(showing) === knownText;

/** An edit of a preset, or of what another tab has changed, is kept beside the original. */
function keepEdit() {
  const name = isOursToChange() ? showing : unusedName(`${showing.replace(/, edited( \d+)?$/, "")}, edited`);
  select(name, [name, editor.text]);
}

function rename() {
  const wanted = title.value.trim();
  if (!wanted || wanted === showing) return select(showing);
  const name = unusedName(wanted);
  select(name, [name, editor.text], ...(isOursToChange() ? [[showing, undefined]] : []));
}

/** A link's text goes only to the editor and to a Program, which can touch nothing but these bullets. */
function openLink() {
  const source = new URLSearchParams(location.hash.slice(1)).get("program")?.replace(/\r\n?/g, "\n");
  if (source === undefined) return show(showing || lastShown());
  history.replaceState(null, "", location.pathname);
  const [known] = [...allPatterns()].find(([, text]) => text === source) ?? [];
  const name = known ?? unusedName("From a link");
  show(name, ...(known ? [] : [[name, source]]));
}

async function shareLink() {
  link.value = new URL(`#${new URLSearchParams({ program: editor.text })}`, location.href);
  link.hidden = false;
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    setText("note", "Copied.");
  } catch {
    setText("note", "Copy the link from its box.");
  }
}

document.forms[0].addEventListener("submit", (event) => event.preventDefault());
preset.addEventListener("change", () => show(preset.value));
title.addEventListener("change", rename);
remove.addEventListener("click", () => {
  if (!confirm(`Delete "${showing}"?`)) return;
  show(undefined, [showing, undefined]);
  setText("note", "Deleted.");
});
restart.addEventListener("click", () => swarm.restart());
share.addEventListener("click", shareLink);
addEventListener("storage", listPatterns);
canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  swarm.playerX = (offsetX * WIDTH) / canvas.clientWidth;
  swarm.playerY = (offsetY * HEIGHT) / canvas.clientHeight;
});
addEventListener("hashchange", openLink);
openLink();

withWebGl(() => {
  const renderer = new Renderer(canvas);
  const clock = new Clock();
  for (let frame = 0; frame < 240; frame++) swarm.step();
  eachFrame((now) => {
    playFrame(renderer, swarm, clock.advance(now), () => swarm.step());
    setText("bullets", number.format(swarm.bullets.size));
    for (const [i, id] of ["time", "interpreted"].entries()) setText(id, swarm.meters[i].mean.toFixed(2));
  });
});
