// What the page says of its own accord: to the eye, and to a screen reader.

const state = document.getElementById("state");
const refusal = document.getElementById("refusal");
const spoken = document.getElementById("spoken");
const states = { link: "", sending: "", photo: "" };

/** Words that stand until they stop being true. */
export function showState(kind, words) {
  states[kind] = words;
  const all = Object.values(states).filter(Boolean).join(" ");
  if (state.textContent !== all) state.textContent = all;
}

/** Why something was not done. It stands until the next tap. */
export function showRefusal(words) {
  refusal.textContent = words;
}

export function announce(sentences) {
  const line = document.createElement("p");
  line.textContent = sentences.map((one) => (/[.?!]$/.test(one) ? one : `${one}.`)).join(" ");
  spoken.replaceChildren(line);
}
