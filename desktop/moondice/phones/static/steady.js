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

const leadingCall = () => document.querySelector("main > :first-child")?.dataset.step;

/**
 * Makes the change, and scrolls so that what the player was using stays where it was.
 * After a change of their own, `moveOn` may then scroll elsewhere.
 */
export function holdStill(change, unforeseen, moveOn) {
  const cards = scrollY > 0 ? document.querySelectorAll("main .card") : [];
  const typedIn = document.querySelector("main :is(input, textarea):focus");
  const used = unforeseen && scrollY === 0 ? [typedIn] : [typedIn, touched];
  const anchors = [...used, ...cards].filter(inView).map((one) => [one, top(one)]);
  const before = new Map([...document.querySelectorAll(TARGETS)].map((one) => [one, top(one)]));
  const lead = leadingCall();
  change();
  const [anchor, was] = anchors.find(([one]) => one.isConnected && one.offsetParent) ?? [];
  // The player's own tap has led to the next step, and that begins at the top.
  if (!unforeseen && leadingCall() !== lead) scrollTo(0, 0);
  else if (anchor) scrollBy(0, top(anchor) - was);
  if (!unforeseen) moveOn();
  markMoved(before);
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

/** Whether this button came under the finger too lately to have been meant. */
export const hasJustMoved = (button) => button.hasAttribute("data-moved");

/** Whether this is the second half of a double tap: on `target`, or on what has taken its place. */
export function isSecondTap({ timeStamp, clientX, clientY, detail }, target) {
  if (!detail) return false; // a key press
  if (timeStamp - lastTap?.timeStamp < DOUBLE_TAP_MS) {
    const near = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < DOUBLE_TAP_PX;
    const replaced = near && (!lastTap.target.isConnected || hasJustMoved(target));
    if (target === lastTap.target ? !("repeats" in target.dataset) : replaced) return true;
  }
  lastTap = { timeStamp, clientX, clientY, target };
  return false;
}
