// Changes an element into new HTML in place, so that focus, typing and open folds survive.

import { isBeingTyped } from "./typing.js";

// Attributes that belong to the player or to these scripts, not to the laptop.
const OURS = new Set(["open", "data-sending", "data-moved", "data-saved", "aria-invalid"]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function identity(node) {
  const { key = "", name = "" } = node.dataset ?? {};
  return `${node.nodeName} ${key} ${name}`;
}

export function morph(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  }
  const pairs = [...wanted.childNodes].map((next) => [spare.get(identity(next))?.shift(), next]);
  for (const node of [...spare.values()].flat()) node.remove();

  let place = parent.firstChild;
  for (const [old, next] of pairs) {
    if (old) morphNode(old, next);
    if (old && old === place) {
      place = old.nextSibling;
    } else if (old?.contains(document.activeElement)) {
      // Moving it would take the focus away, so whatever stands before it moves instead.
      const later = pairs.slice(pairs.findIndex(([one]) => one === old) + 1);
      for (const [one] of later) if (one) parent.append(one);
      place = old.nextSibling;
    } else {
      parent.insertBefore(old ?? next, place);
    }
  }
}

function morphNode(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (isBeingTyped(old)) return;
  for (const name of old.getAttributeNames()) {
    if (!OURS.has(name) && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (!OURS.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const value = next.value;
  morph(old, next);
  if (old.matches("input[type=text], textarea, select") && old.value !== value) old.value = value;
}
