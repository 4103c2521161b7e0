// Keeps the page still under a finger, and tells a meant tap from an accident.

const SETTLE_MS = 400; // less than it takes to see a change and stop a finger
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;
const LIFT_MS = 60; // a click comes just after the finger lifts
const LONGEST_PRESS_MS = 1500;
const TARGETS = "main button";

let pressed = false;
let pressTimer, settleTimer, waiting, touched, lastTap;

function releaseIn(wait) {
  clearTimeout(pressTimer);
  pressTimer = setTimeout(() => {
    pressed = false;
    const change = waiting;
    waiting = null;
    change?.();
  }, wait);
}

addEventListener("pointerdown", ({ target }) => {
  pressed = true;
  touched = target.closest("main :is(button, summary, input, textarea, select)");
  releaseIn(LONGEST_PRESS_MS);
});
for (const lifted of ["pointerup", "pointercancel"]) {
  addEventListener(lifted, () => releaseIn(LIFT_MS));
}

/** Makes the change now, or when the finger lifts. A later change replaces one that waits. */
export function whenLifted(change) {
  if (pressed) waiting = change;
  else change();
}

const top = (element) => element.getBoundingClientRect().top;

function inView(element) {
  const box = element?.isConnected && element.getBoundingClientRect();
  return box && box.bottom > 0 && box.top < innerHeight;
}

/** Makes the change, and scrolls so that what the player was using stays where it was. */
export function holdStill(change, unforeseen) {
  const cards = scrollY > 0 ? document.querySelectorAll("main .card") : [];
  const typedIn = document.querySelector("main :is(input, textarea):focus");
  const used = unforeseen && scrollY === 0 ? [typedIn] : [typedIn, touched];
  const anchors = [...used, ...cards].filter(inView).map((one) => [one, top(one)]);
  const before = new Map([...document.querySelectorAll(TARGETS)].map((one) => [one, top(one)]));
  change();
  const [anchor, was] = anchors.find(([one]) => one.isConnected) ?? [];
  if (anchor) scrollBy(0, top(anchor) - was);
  if (unforeseen) markMoved(before);
}

function markMoved(before) {
  const stayed = (one) => Math.abs(top(one) - before.get(one)) < 12;
  const moved = [...document.querySelectorAll(TARGETS)].filter((one) => !stayed(one));
  if (!moved.length) return;
  for (const one of moved) one.toggleAttribute("data-moved", true);
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => {
    for (const one of document.querySelectorAll("[data-moved]")) one.removeAttribute("data-moved");
  }, SETTLE_MS);
}

/** Whether somebody else's move has only just put this button under the finger. */
export const hasJustMoved = (button) => button.hasAttribute("data-moved");

/** Whether this is the second half of a double tap, whatever button now lies under it. */
export function isSecondTap({ timeStamp, clientX, clientY, detail }) {
  const last = lastTap;
  lastTap = detail ? { timeStamp, clientX, clientY } : null; // a key press has no place
  if (!last || !detail || timeStamp - last.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
}
