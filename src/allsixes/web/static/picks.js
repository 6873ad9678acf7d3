// What is picked on a sheet: named beside the button, with the recent picks kept near it.

import { msg } from "./messages.js";
import { element, morph } from "./morph.js";
import { controlsOf } from "./requests.js";
import { stored } from "./stored.js";

const NEAR = 5;
const known = new Map(); // For each sheet, the picks that it has had since the page loaded.

// The form in view that sends this field.
export function formFor(field) {
  const borrowers = [...document.querySelectorAll("form[data-from]")];
  return borrowers.find((form) => form.offsetParent && controlsOf(form).includes(field)) ?? field.form;
}

export function startPicks(openSheet) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-near] button");
    if (button?.value) choose(button.form, JSON.parse(button.value));
    else if (button) openSheet();
  });
  document.addEventListener("submit", ({ target }) => {
    const picked = ranked(target).filter((field) => field.checked).map(keyOf);
    if (picked.length) remember(target, picked);
  });
}

export function showPicks() {
  // What was picked can leave the sheet.
  for (const first of document.querySelectorAll("[type=radio][form][checked]")) {
    if (first.form && !new FormData(first.form).has(first.name)) first.checked = true;
  }
  for (const near of document.querySelectorAll("[data-near]")) fill(near, near.closest("form"));
  for (const place of document.querySelectorAll("[data-picked]")) {
    const fields = controlsOf(place.closest("form")).filter((field) => field.name && field.value);
    const names = fields.filter((f) => (f.checked && !f.closest(".switch")) || "named" in f.dataset || f.matches(".popup input:not([type])"));
    place.textContent = names.map(nameOf).join(" · ");
  }
  for (const button of document.querySelectorAll("[data-counts]")) {
    const ticked = new FormData(button.form).getAll(button.dataset.counts).length;
    button.textContent = JSON.parse(button.dataset.labels)[ticked];
  }
}

const keyOf = (field) => `${field.name}=${field.value}`;
const ranked = (form) => controlsOf(form).filter((field) => field.dataset.rank);
const sheetOf = (form) => `picks ${location.pathname} ${form.dataset.from ?? form.id}`;
const recent = (form) => JSON.parse(stored()?.getItem(sheetOf(form)) ?? "[]");
const part = (field, selector) => field.closest("label").querySelector(selector);

function nameOf(field) {
  const shown = field.selectedOptions?.[0].text ?? field.value;
  if (!field.checked) return `${part(field, "span").textContent} ${shown}`;
  const name = part(field, ".name")?.firstChild ?? field.closest("label");
  return [name.textContent, part(field, "b")?.textContent].filter(Boolean).join(" ");
}

function remember(form, pick) {
  const others = recent(form).filter((each) => `${each}` !== `${pick}`);
  stored()?.setItem(sheetOf(form), JSON.stringify([pick, ...others].slice(0, 2 * NEAR)));
}

// The newest picks, then the highest. They keep the sheet's order, so none moves under a thumb.
function fill(near, form) {
  const fields = ranked(form);
  const byKey = new Map(fields.map((field) => [keyOf(field), field]));
  const seen = known.get(sheetOf(form)) ?? new Set();
  if (seen.size && !form.dataset.from) for (const key of byKey.keys()) seen.has(key) || remember(form, [key]);
  if (!form.dataset.from) known.set(sheetOf(form), new Set(byKey.keys()));

  const highest = [...fields].reverse().sort((a, b) => b.dataset.rank - a.dataset.rank).map((f) => [keyOf(f)]);
  const wanted = [...recent(form).map((pick) => pick.filter((key) => byKey.has(key))), ...highest];
  const unique = [...new Map(wanted.filter((pick) => pick.length).map((pick) => [`${pick}`, pick])).values()];
  const place = (pick) => fields.indexOf(byKey.get(pick.at(-1)));
  const picks = unique.slice(0, unique.length > NEAR + 1 ? NEAR : NEAR + 1);
  const now = fields.filter((field) => field.checked).map(keyOf);
  if (now.some((key) => !picks.flat().includes(key))) picks.splice(-1, 1, now);
  picks.sort((a, b) => place(a) - place(b));

  const fresh = new DocumentFragment();
  fresh.append(...picks.map((pick) => chip(pick, pick.map((key) => byKey.get(key)))));
  if (picks.length < unique.length) fresh.append(element("button", { type: "button", className: "all", textContent: msg("all-picks") }));
  morph(near, fresh);
}

function chip(pick, fields) {
  const button = element("button", { type: "button", className: "tile", value: JSON.stringify(pick) });
  button.setAttribute("aria-pressed", fields.every((field) => field.checked));
  const textContent = fields.map((field) => part(field, ".name").firstChild.textContent).join(" + ");
  const level = fields.map((field) => part(field, ":scope > :last-child")).slice(-1)[0].cloneNode(true);
  for (const each of level.querySelectorAll("[data-local]")) each.replaceWith(element("small", { textContent: each.textContent }));
  button.append(element("span", { className: "name", textContent }), level);
  return button;
}

// A second tap lets go, where picking nothing is a choice too.
function choose(form, pick) {
  const controls = controlsOf(form);
  const fields = controls.filter((field) => pick.includes(keyOf(field)));
  const again = fields.every((field) => field.checked);
  for (const field of fields) {
    const none = again && controls.find((each) => each.name === field.name && !each.value);
    (none || field).checked = true;
  }
  fields[0]?.dispatchEvent(new Event("input", { bubbles: true }));
}
