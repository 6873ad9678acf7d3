// The story so far: new entries, earlier pages, and what is new since the last visit.

import { msg } from "./messages.js";
import { parse, update } from "./morph.js";
import { ask } from "./requests.js";
import { stored } from "./stored.js";
import { showTimes } from "./times.js";

const MOST_PAGES = 10;
const MARGIN = 8;
const AT_FOOT = 4;
const FAR = 300;
const feed = document.getElementById("feed");
const seenKey = `seen ${location.pathname}`;

const nearing = new IntersectionObserver(([sight]) => sight.isIntersecting && fetchOlder(sight.target), { root: feed, rootMargin: "600px" });
let seen; // The newest entry when its reader left, and when they came back.
let watched;
let parked = false;

const numberOf = (entry) => Number(entry?.dataset.number ?? 0);
const newest = () => feed.querySelector(".entry");

export function startFeed() {
  comeBack();
  openAtUnread();
  for (const type of ["wheel", "touchmove", "keydown"]) feed.addEventListener(type, () => (parked = false), { passive: true });
  const backDown = document.getElementById("back-down");
  backDown.addEventListener("click", () => feed.scrollTo(0, 0));
  feed.addEventListener("scroll", () => backDown.classList.toggle("far", -feed.scrollTop > FAR), { passive: true });
  document.addEventListener("visibilitychange", () => document.hidden || comeBack());
  feed.addEventListener("scroll", watchOlder, { passive: true });
  feed.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-older]");
    if (!link) return;
    event.preventDefault();
    const first = await fetchOlder(link);
    first?.setAttribute("tabindex", -1);
    first?.focus({ preventScroll: true });
  });
}

function watchOlder() {
  const link = feed.querySelector("[data-older]");
  if (link === watched) return;
  nearing.disconnect();
  if ((watched = link)) nearing.observe(link);
}

async function fetchOlder(link) {
  const { html } = await ask(link.dataset.older).catch(() => ({}));
  if (html === undefined || !link.isConnected) return null;
  const page = parse(html);
  const first = page.firstElementChild;
  link.parentNode.replaceWith(page);
  showTimes(feed);
  markUnread();
  return first;
}

// Gives the new entries, newest first.
export function addNews(news) {
  const fresh = parse(news.feed);
  const entries = [...fresh.querySelectorAll(".entry")];
  if (news.restart) {
    feed.replaceChildren(fresh);
  } else {
    // Browsers keep to the foot only from exactly 0, which rounding can miss.
    const atFoot = feed.scrollTop > -AT_FOOT;
    for (const entry of entries) entry.classList.add("fresh");
    feed.prepend(fresh);
    if (atFoot) feed.scrollTop = 0;
  }
  for (const entry of [...parse(news.changed).children]) {
    const old = document.getElementById(entry.id);
    if (old) update(old, entry);
  }
  if (news.restart) comeBack();
  if (news.restart) openAtUnread();
  else if (entries.length && !document.hidden) remember();
  return news.restart ? [] : entries;
}

function comeBack() {
  seen = [Number(stored()?.getItem(seenKey) ?? Infinity), numberOf(newest())];
  markUnread();
  remember();
}

// After a longer absence than that, "Previously" is the better way in.
async function openAtUnread() {
  const oldest = () => [...feed.querySelectorAll(".entry")].at(-1);
  for (let page = 0; page < MOST_PAGES && oldest()?.matches(".unread"); page++) {
    const link = feed.querySelector("[data-older]");
    if (!link) break;
    await fetchOlder(link);
  }
  const first = [...feed.querySelectorAll(".unread")].at(-1);
  if (first) scrollToStartOf(first);
}

// The feed runs upwards from 0, so what is in sight already needs no scrolling.
function scrollToStartOf(entry) {
  feed.scrollTop += entry.getBoundingClientRect().top - feed.getBoundingClientRect().top - MARGIN;
}

// A long scene or post is read from its start.
export function park(entries) {
  const told = entries.find((entry) => entry.querySelector(".speech > .prose, .picture"));
  if (!told || feed.scrollTop <= -AT_FOOT || told.matches("[data-sent]:has(.post)")) return;
  scrollToStartOf(told);
  parked = feed.scrollTop < 0;
}

// The feed goes on from there with the next throw or telling, unless its reader has moved it.
export function resume(entries) {
  if (!(parked && entries.some((entry) => entry.querySelector(".result, .speech:not(.whisper) > .prose")))) return;
  feed.scrollTop = 0;
  parked = false;
}

function markUnread() {
  const entries = [...feed.querySelectorAll(".entry")];
  const unread = entries.filter((entry) => numberOf(entry) > seen[0] && numberOf(entry) <= seen[1]);
  for (const entry of entries) entry.classList.toggle("unread", unread.includes(entry));
  const more = unread.includes(entries.at(-1)) && feed.querySelector("#older") ? "+" : "";
  document.getElementById("unread").textContent = unread.length ? msg("unread", { count: unread.length + more }) : "";
}

function remember() {
  if (newest() && !location.search) stored()?.setItem(seenKey, numberOf(newest()));
}
