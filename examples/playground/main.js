import { Clock } from "../common/clock.js";
import { HEIGHT, WIDTH } from "../common/field.js";
import { attempt, eachFrame, number, playFrame, setText, withWebGl } from "../common/page.js";
import { Renderer } from "../common/renderer.js";
import { Editor } from "./editor.js";
import { PRESETS } from "./presets.js";
import { Swarm } from "./swarm.js";

const KEY = "wasm-bullet-pool playground";
const SHARED = "From a link";
const { preset, restart, share, link } = document.forms[0];
const canvas = document.getElementById("field");
export const swarm = new Swarm();
export const editor = new Editor(document.getElementById("editor"), keepEdit);

/** The user's own patterns by name, and which pattern is showing. An edited preset is kept beside its original. */
const kept = { own: {}, showing: "", ...attempt(() => JSON.parse(localStorage.getItem(KEY))) };
const patterns = () => ({ ...PRESETS, ...kept.own });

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

function select(name) {
  kept.showing = name;
  preset.replaceChildren(...Object.keys(patterns()).map((each) => new Option(each, each, false, each === name)));
  attempt(() => localStorage.setItem(KEY, JSON.stringify(kept)));
  link.hidden = true;
  compile();
}

function show(wanted) {
  const name = Object.hasOwn(patterns(), wanted) ? wanted : Object.keys(PRESETS)[0];
  editor.text = String(patterns()[name]);
  select(name);
}

/** A new pattern never takes the place of an earlier one. */
function unusedName(stem) {
  let name = stem;
  for (let i = 2; Object.hasOwn(patterns(), name); i++) name = `${stem} ${i}`;
  return name;
}

function keepEdit() {
  const name = Object.hasOwn(kept.own, kept.showing) ? kept.showing : unusedName(`${kept.showing}, edited`);
  kept.own[name] = editor.text;
  select(name);
}

/** A link's text goes only to the editor and to a Program, which can touch nothing but these bullets. */
function openLink() {
  const source = new URLSearchParams(location.hash.slice(1)).get("program");
  if (source === null) return show(kept.showing);
  const name = Object.keys(patterns()).find((each) => patterns()[each] === source) ?? unusedName(SHARED);
  if (!Object.hasOwn(PRESETS, name)) kept.own[name] = source;
  history.replaceState(null, "", location.pathname);
  show(name);
}

preset.addEventListener("change", () => show(preset.value));
restart.addEventListener("click", () => swarm.restart());
share.addEventListener("click", () => {
  link.value = new URL(`#${new URLSearchParams({ program: editor.text })}`, location.href);
  link.hidden = false;
  link.select();
  navigator.clipboard?.writeText(link.value).catch(() => {});
});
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
