// The story so far: new entries, earlier pages, and what is new since the last visit.

import { msg } from "./messages.js";
import { parse, update } from "./morph.js";
import { ask } from "./requests.js";
import { steadily } from "./steady.js";
import { stored } from "./stored.js";

const SPOTLIGHT = 6000;
const feed = document.getElementById("feed");
const missed = document.getElementById("missed");
const spot = document.getElementById("spotlight");
const seenKey = `seen ${location.pathname}`;
// The margins are for the bar, and for enough of a card to read.
const sight = new IntersectionObserver(listMissed, { rootMargin: "-50px 0px -100px" });
let fading;
let lookedAt; // The newest entry that has been on the screen.

const numberOf = (entry) => Number(entry?.dataset.number ?? 0);
const newest = () => feed.querySelector(".entry");

export function startFeed() {
  lookedAt = numberOf(newest());
  missed.addEventListener("click", () => steadily(() => newest().scrollIntoView()));
  showTimes(document);
  markUnread();
  document.addEventListener("visibilitychange", () => document.hidden || markUnread());
  feed.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-older]");
    if (!link) return;
    event.preventDefault();
    const { html } = await ask(link.dataset.older).catch(() => ({}));
    if (!html || !link.isConnected) return;
    const page = parse(html);
    const first = page.firstElementChild;
    link.parentNode.replaceWith(page);
    showTimes(feed);
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  });
}

export function addNews(news) {
  const fresh = parse(news.feed);
  const entries = [...fresh.querySelectorAll(".entry")];
  if (news.restart) {
    feed.replaceChildren(fresh);
  } else {
    for (const entry of entries) entry.classList.add("fresh");
    feed.prepend(fresh);
  }
  for (const entry of [...parse(news.changed).children]) {
    const old = document.getElementById(entry.id);
    if (old) update(old, entry);
  }
  showTimes(feed);
  if (news.restart) markUnread();
  else if (entries.length && !document.hidden) remember();
  if (entries.length) watchNewest();
  const yours = entries.filter((entry) => entry.matches("[data-yours]"));
  const roll = yours.map((entry) => entry.querySelector(".result")).find(Boolean);
  if (roll) spotlight(roll);
  else if (yours.length) dim();
}

export function showTimes(root) {
  for (const time of root.querySelectorAll("time:empty")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    const day = today ? {} : { day: "numeric", month: "short" };
    time.textContent = when.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
  }
}

function watchNewest() {
  sight.disconnect();
  if (newest()) sight.observe(newest());
}

// While the top of the feed is out of sight, rolls and talk are listed at the foot of the screen.
function listMissed(sightings) {
  if (sightings.at(-1).isIntersecting) lookedAt = numberOf(newest());
  const cards = [...feed.querySelectorAll(".entry:not(.undone) > .result, .entry:not(.undone, [data-yours]) > .speech")];
  const unseen = cards.filter((card) => numberOf(card.parentNode) > lookedAt);
  missed.replaceChildren(...unseen.slice(0, Number(missed.dataset.lines)).map(inBrief));
}

function inBrief(card) {
  const line = Object.assign(document.createElement("span"), { className: card.className });
  const rest = card.querySelector(".reason") ?? card.querySelector(".words");
  const words = Object.assign(document.createElement("span"), { textContent: rest?.textContent });
  line.append(card.querySelector("b").cloneNode(true), " ", words);
  return line;
}

// On a phone the feed may be out of sight, and a player must see their own roll at once.
function spotlight(card) {
  const { top, bottom } = card.getBoundingClientRect();
  dim();
  if (card.matches(".waiting") || (top >= 0 && bottom <= innerHeight)) return;
  spot.append(Object.assign(card.cloneNode(true), { inert: true }));
  fading = setTimeout(steadily, SPOTLIGHT, dim);
  addEventListener("click", dim, { once: true });
}

function dim() {
  clearTimeout(fading);
  spot.replaceChildren();
}

function markUnread() {
  const seen = Number(stored()?.getItem(seenKey) ?? Infinity);
  const entries = [...feed.querySelectorAll(".entry")];
  const unread = entries.filter((entry) => numberOf(entry) > seen);
  for (const entry of entries) entry.classList.toggle("unread", unread.includes(entry));
  const more = unread.length === entries.length && feed.querySelector("#older") ? "+" : "";
  document.getElementById("unread").textContent = unread.length ? msg("unread", { count: unread.length + more }) : "";
  lookedAt = Math.min(lookedAt, seen);
  watchNewest();
  remember();
}

function remember() {
  if (newest() && !location.search) stored()?.setItem(seenKey, numberOf(newest()));
}
