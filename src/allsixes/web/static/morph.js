// Brings part of the page up to date in place. Nodes that stay are never moved or replaced,
// so focus, typed text and open sections all survive an update.

import { msg } from "./messages.js";

const OURS = new Set(["open", "aria-busy", "data-moved", "data-aside", "autocomplete"]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const linkButton = (textContent, onclick) =>
  element("button", { type: "button", className: "link", textContent, onclick });

// Each element of the markup takes the place of the one with its id. A stub inside it stands for
// a part that the page already has, perhaps somewhere else. Gives the elements that changed.
export function patch(html) {
  const fresh = parse(html);
  const withOld = (nodes) => [...nodes].map((node) => [document.getElementById(node.id), node]);
  const parts = withOld(fresh.children).filter(([old]) => old);
  const stubs = withOld(fresh.querySelectorAll("[data-same]"));
  for (const [old, part] of parts) {
    if (old.nodeName === part.nodeName) update(old, part);
    else old.replaceWith(part);
  }
  for (const [old, stub] of stubs) if (stub.isConnected) stub.replaceWith(old);
  return parts.map(([old, part]) => (part.isConnected ? part : old));
}

export function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  const coming = wanted.map(keyOf);
  let cursor = old.firstChild;
  for (const node of wanted) {
    const match = find(cursor, coming.shift(), coming);
    if (match) {
      while (cursor !== match) cursor = drop(cursor);
      cursor = match.nextSibling;
      update(match, node);
    } else {
      old.insertBefore(node, cursor);
    }
  }
  while (cursor) cursor = drop(cursor);
}

export function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-local") || fresh.hasAttribute("data-same")) return;
  // A field that was put back to its default after sending is as good as untouched.
  const untouched = old.matches("textarea, input:not([type])") && old.value === old.defaultValue;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.has(name)) old.removeAttribute(name);
  }
  // Browsers ignore a new value or checked attribute once a person has changed the field.
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, fresh);
  if (untouched && old.value !== old.defaultValue) old.value = old.defaultValue;
}

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return "#text";
  const id = node.getAttribute("id");
  if (id) return `#${id}`;
  // A choice is known by its value, so that a tick can't slip to its neighbour.
  const field = node.matches("label") ? node.querySelector("[name]") : node;
  const choice = field?.matches("option, [type=checkbox], [type=radio], button");
  const parts = [field?.getAttribute("name"), choice && field.getAttribute("value")];
  return [node.nodeName, node.classList[0], ...parts].join("|");
}

// Looks ahead, but never past an element that a later node will want.
function find(cursor, key, coming) {
  for (let node = cursor; node; node = node.nextSibling) {
    const found = keyOf(node);
    if (found === key) return node;
    if (key === "#text" || (found !== "#text" && coming.includes(found))) return null;
  }
  return null;
}

// What someone is typing in stays until they leave it, unless they have just sent it.
function drop(node) {
  const next = node.nextSibling;
  const field = document.activeElement;
  const typing = field.matches("textarea, input:not([type]), [type=number]") && !field.readOnly;
  const unsent = typing && field.value !== field.defaultValue && !field.closest("[aria-busy]");
  if (!(unsent && node.contains(field))) {
    node.parentNode.removeChild(node);
  } else if (!node.dataset.gone) {
    node.dataset.gone = msg("gone");
    const leave = () => setTimeout(() => node.dataset.gone && node.remove());
    field.addEventListener("blur", leave, { once: true });
  }
  return next;
}
