// Keeps what a player has just brought about in front of them: a new question, or their result.

const STEPS = "[data-step]:not(.watched)";
const RESULTS = ".roll.done:not(.watched)";
const OPEN_ROLLS = ".roll:not(.done, .watched)";

let leading = null; // the name of the result that stands first

const all = (within, selector) => [...within.querySelectorAll(selector)];

// Two results in a row can have one title.
const outcome = (roll) => all(roll, "[data-say]").map((one) => one.dataset.say).join();

/** A result stands above whatever waits, from when its dice fall until the next question comes. */
export function putResultFirst(main, next) {
  const steps = stepsIn(main);
  const outcomes = all(main, RESULTS).map(outcome);
  const results = all(next, RESULTS);
  const fresh = results.find((one) => !outcomes.includes(outcome(one)));
  if (fresh && main.querySelector(OPEN_ROLLS)) leading = fresh.dataset.name;
  else if (newStep(next, steps)) leading = null;
  const result = results.find((one) => one.dataset.name === leading);
  if (result && !next.querySelector(OPEN_ROLLS)) next.prepend(result);
}

export const stepsIn = (within) => all(within, STEPS).map((one) => one.dataset.step);

const newStep = (within, old) => all(within, STEPS).find((one) => !old.includes(one.dataset.step));

/** Brings the eye and the focus to the first step that is not among the `old`. */
export function goToNewStep(main, old) {
  const step = newStep(main, old);
  if (!step) return;
  if (step === main.firstElementChild) scrollTo(0, 0);
  else step.scrollIntoView();
  step.querySelector("h2").focus({ preventScroll: true });
}
