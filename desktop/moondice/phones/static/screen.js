// Puts the laptop's latest view on the screen.

import { flagHandout } from "./handout.js";
import { morph, parse } from "./morph.js";
import { announce } from "./notices.js";
import { holdStill, whenLifted } from "./steady.js";
import { goToNewStep, putResultFirst, stepsIn } from "./steps.js";

const main = document.querySelector("main");
const drawn = {}; // each part's HTML
const scrolls = {}; // for each tab
const folds = new Map(); // whether each fold was left open, on any tab
let flagged = null; // the handout that the player has been told of

/** The view that the player is looking at, which is what a tap refers to. */
export const shown = { tab: main.dataset.tab, revision: Number(main.dataset.revision) };

export const callsWaiting = (within = document) =>
  Number(within.querySelector("[data-calls]")?.dataset.calls ?? 0);

const sayings = () => [...document.querySelectorAll("[data-say]")].map((one) => one.dataset.say);
const foldName = (fold) => `${shown.tab} ${fold.closest("main > *").dataset.name} ${fold.dataset.name}`;

/** `unforeseen` is whether the change is somebody else's doing. */
export function show(view, unforeseen) {
  whenLifted(() => {
    const said = new Set(sayings());
    const calls = callsWaiting();
    const turning = view.tab !== shown.tab;
    if (turning) turnTo(view);
    else keepFocus(() => update(view, unforeseen));
    const news = sayings().filter((words) => !said.has(words));
    const handout = flagHandout(view.tab);
    const handedOut = handout && handout !== flagged;
    flagged = handout;
    if (handedOut) news.push("A handout is on show under Story");
    // Only Now is read out as it opens. The other tabs are for looking things up.
    if (news.length && (!turning || view.tab === "now")) announce(news);
    const wanted = handedOut || (unforeseen && callsWaiting() > calls);
    if (wanted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  });
}

/** If what has the focus goes, as “Declare” does for “Put back”, its neighbour takes it. */
function keepFocus(change) {
  const around = document.activeElement.closest("main, main .row, main .roll");
  change();
  if (!around || main.contains(document.activeElement)) return;
  const near = around.isConnected && around !== main && around.querySelector("h2, button");
  (near || main).focus({ preventScroll: true });
}

function update(view, unforeseen) {
  const steps = stepsIn(main);
  holdStill(() => draw(view), unforeseen, () => goToNewStep(main, steps));
}

function draw({ parts, revision }) {
  for (const [id, html] of Object.entries(parts)) {
    if (drawn[id] === html) continue;
    const next = parse(html);
    if (id === main.id) putResultFirst(main, next);
    morph(document.getElementById(id), next);
    drawn[id] = html;
  }
  shown.revision = revision;
}

function turnTo(view) {
  scrolls[shown.tab] = scrollY;
  for (const fold of main.querySelectorAll("details")) folds.set(foldName(fold), fold.open);
  main.replaceChildren();
  delete drawn[main.id];
  shown.tab = main.dataset.tab = view.tab;
  draw(view);
  for (const fold of main.querySelectorAll("details")) {
    fold.open = folds.get(foldName(fold)) ?? fold.open;
  }
  scrollTo(0, view.tab === "now" ? 0 : (scrolls[view.tab] ?? 0));
  main.focus({ preventScroll: true });
  history.replaceState(null, "", `?tab=${view.tab}`);
}

/** Leaves nothing of the campaign on a phone whose seat has been taken back. */
export function showEnded(words) {
  const ended = document.getElementById("ended").content.cloneNode(true);
  if (words) ended.querySelector("p").textContent = words;
  whenLifted(() => {
    for (const part of document.querySelectorAll("header, nav")) part.remove();
    main.replaceChildren(ended);
    announce([...main.querySelectorAll("h1, p")].map((one) => one.textContent));
  });
}
