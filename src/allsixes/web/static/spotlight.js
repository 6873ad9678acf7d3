// A result shows where you are: while the foot of the story is out of sight, news pops up.

import { showTab } from "./dock.js";
import { element } from "./morph.js";
import { steadily } from "./steady.js";

const WHOLE = 6000;
const BRIEF = 4000;
const BRIEF_LETTERS = 200;
const NEARLY = 60;
const feed = document.getElementById("feed");
const spot = document.getElementById("spotlight");
const tab = document.querySelector(".tab.story");
let fading;
let cramped;
let source; // The entry that is on show.

// The feed runs upwards, so its newest entry is at scroll position 0.
const inSight = () => feed.offsetParent && Math.abs(feed.scrollTop) < NEARLY;

export function startSpotlight() {
  addEventListener("click", ({ target }) => {
    if (target === spot && !spot.querySelector(".tray")) {
      showTab("story");
      feed.scrollTop = 0;
    }
    dim();
  });
  const caughtUp = () => inSight() && delete tab.dataset.missed;
  document.addEventListener("input", caughtUp);
  feed.addEventListener("scroll", caughtUp, { passive: true });
}

export function spotlight(entries) {
  if (source?.matches(".undone")) dim();
  if (entries.some((entry) => entry.matches("[data-sent]")) && feed.offsetParent) feed.scrollTop = 0;
  const mine = entries.map((entry) => entry.querySelector("[data-yours] > .result:not(.waiting)")).find(Boolean);
  if (inSight()) return mine && makeRoom(mine.parentNode);
  const others = entries.filter((entry) => !entry.matches("[data-sent]"));
  const told = others.map((entry) => entry.querySelector(".result, .speech, [data-yours] > .card:not(.waiting)")).filter(Boolean);
  if (told.length) tab.dataset.missed = Number(tab.dataset.missed ?? 0) + told.length;
  if (mine) show(mine, mine.cloneNode(true), WHOLE);
  else if (told.length && !spot.querySelector(".tray")) show(told[0], inBrief(told[0]), BRIEF);
}

// On a small phone, the scene's bar gives way for a moment to one's own tall roll.
function makeRoom(entry) {
  if (entry.getBoundingClientRect().top >= feed.getBoundingClientRect().top) return;
  feed.parentNode.classList.add("cramped");
  clearTimeout(cramped);
  cramped = setTimeout(steadily, WHOLE, () => feed.parentNode.classList.remove("cramped"));
}

function show(original, card, time) {
  dim();
  source = original.closest(".entry");
  spot.append(Object.assign(card, { inert: true }));
  fading = setTimeout(steadily, time, dim);
}

function dim() {
  clearTimeout(fading);
  spot.replaceChildren();
}

function inBrief(card) {
  const line = element("p", { className: `${card.className} brief` });
  const rest = card.querySelector(".reason") ?? card.querySelector(".words, .prose");
  line.append(card.querySelector("b").cloneNode(true), " ", rest?.textContent.slice(0, BRIEF_LETTERS) ?? "");
  return line;
}
