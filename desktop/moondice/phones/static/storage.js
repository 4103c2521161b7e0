// What the browser remembers. A private window may refuse, and then nothing is remembered.

function remember(store, name, value) {
  try {
    if (value === null) window[store].removeItem(name);
    else if (value !== undefined) window[store].setItem(name, JSON.stringify(value));
    return JSON.parse(window[store].getItem(name));
  } catch {
    return null;
  }
}

/** Reads, or with a value writes, something that this page keeps across a reload. */
export const kept = (name, value) =>
  remember("sessionStorage", `${location.pathname} ${name}`, value);

/** The same for the path of this phone's seat, which outlasts the browser's tab. */
export const mySeat = (path) => remember("localStorage", "seat", path);

// Plain HTTP has no crypto.randomUUID.
export const randomWord = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
