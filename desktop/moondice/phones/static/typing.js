// Which fields hold words that the laptop has not taken yet.

import { announce } from "./notices.js";

const typed = new Map(); // each such field, and the words last sent from it

document.addEventListener("input", ({ target }) => {
  if (!target.matches("input[type=text], textarea")) return;
  typed.set(target, null);
  target.dataset.saved = false;
  target.removeAttribute("aria-invalid");
});

export const isBeingTyped = (element) => typed.has(element);

/** The fields whose words have yet to be sent. From now on they count as sent. */
export function takeUnsent() {
  for (const field of typed.keys()) if (!field.isConnected) typed.delete(field);
  const unsent = [...typed.keys()].filter((field) => typed.get(field) !== field.value);
  for (const field of unsent) typed.set(field, field.value);
  return unsent;
}

export function wasTaken(field, words) {
  if (field.value !== words) return;
  typed.delete(field);
  field.dataset.saved = true;
  if (field.matches("textarea")) announce(["Saved"]);
}

export function wasNeverSent(field) {
  if (typed.has(field)) typed.set(field, null);
}
