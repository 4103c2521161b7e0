// A seat's page: turns taps into requests, and answers into what is on the screen.

import { showRefusal } from "./notices.js";
import { Outbox } from "./outbox.js";
import { sendPhoto } from "./photo.js";
import { callsWaiting, show, showEnded, shown } from "./screen.js";
import { hasJustMoved, isSecondTap } from "./steady.js";
import { mySeat } from "./storage.js";
import { Stream } from "./stream.js";
import { takeUnsent, wasNeverSent, wasTaken } from "./typing.js";

const NEAR = { block: "nearest" };

let newest = -1; // answers and the stream race, and the laptop numbers its views
let photos = 0; // on their way
let nextTab = null; // it waits until what was typed on this one has been taken

mySeat(location.pathname);
const outbox = new Outbox(answered);
const isNew = !location.search && document.querySelector("[data-blank]");
const stream = new Stream(isNew ? "now" : shown.tab, heard, ended);

const byKey = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

function heard(view, first) {
  if (first) outbox.next();
  if (!first && view.order <= newest) return;
  newest = view.order;
  show(view, !outbox.busy && !photos);
}

function ended(words) {
  outbox.clear();
  showRefusal("");
  showEnded(words);
}

function take(answer, tab) {
  if (answer.ended) return stream.end(answer.refusal);
  if (answer.refusal) showRefusal(answer.refusal);
  if (!answer.parts) return;
  if (!stream.live) stream.open();
  if (tab !== stream.tab || answer.order <= newest) return;
  newest = answer.order;
  show({ ...answer, tab }, false);
}

function answered({ body, typed, then, calls }, answer, cancelled) {
  const field = typed && byKey(body.key);
  if (field && answer.refusal) field.setAttribute("aria-invalid", "true");
  else if (field) wasTaken(field, body.value);
  for (const lost of cancelled) wasNeverSent(byKey(lost.body.key));
  for (const one of document.querySelectorAll("main [data-sending]")) {
    one.toggleAttribute("data-sending", outbox.has(one.dataset.key));
  }
  const rest = cancelled.length ? " What you tapped after it was not done either." : "";
  take({ ...answer, refusal: answer.refusal && answer.refusal + rest }, body.tab);
  if (answer.refusal) nextTab = null;
  turnWhenFree();
  if (answer.refusal || typed || stream.tab !== body.tab || body.tab === "now") return;
  // Whatever the tap began, a roll or a question, goes on under Now.
  const tabs = new DOMParser().parseFromString(answer.parts.tabs, "text/html");
  if (then === "now" || callsWaiting(tabs) > calls) stream.open("now");
}

function turnWhenFree() {
  if (!nextTab || outbox.holdsWords) return;
  stream.open(nextTab);
  nextTab = null;
}

function send(path, body, notes) {
  const about = { tab: shown.tab, seen: shown.revision };
  outbox.send(path, { ...about, ...body }, { calls: callsWaiting(), ...notes });
}

// A phone's keyboard stays up when a button is tapped, so no `change` would tell of the words.
function sendTyping() {
  for (const { dataset, value } of takeUnsent()) {
    send("tap", { key: dataset.key, value }, { typed: true });
  }
}

/** A key presses what has the focus, so only a finger can be misled by a button that moves. */
function tapped(button, byFinger) {
  const { key, value, dice, then } = button.dataset;
  if (button.getAttribute("aria-disabled") === "true") return showRefusal(button.dataset.refusal);
  if (byFinger && hasJustMoved(button)) {
    return showRefusal("The page changed just as you tapped. Tap again.");
  }
  if (button.hasAttribute("data-sending")) return;
  sendTyping();
  if (dice) {
    const roll = button.closest("[data-roll]").dataset.roll;
    send("dice", { key: roll, ...JSON.parse(dice) });
    closeCorrections();
  } else {
    button.toggleAttribute("data-sending", true);
    send("tap", { key, value: value === undefined ? null : JSON.parse(value) }, { then });
  }
}

async function photograph(file, roll) {
  photos++;
  take(await sendPhoto(file, roll), "now");
  photos--;
  document.querySelector("[data-name=trouble]")?.scrollIntoView(NEAR);
}

function closeCorrections(but) {
  for (const one of document.querySelectorAll(".fix[open]")) {
    if (one === but) continue;
    if (one.contains(document.activeElement)) one.firstElementChild.focus({ preventScroll: true });
    one.open = false;
  }
}

document.addEventListener(
  "toggle",
  ({ target }) => target.matches(".fix[open]") && target.lastElementChild.scrollIntoView(NEAR),
  true,
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeCorrections());

document.addEventListener("click", (event) => {
  const target = event.target.closest("main :is(button, summary, [type=file])");
  if (target && isSecondTap(event, target)) return event.preventDefault();
  const link = event.target.closest("a[data-tab]");
  const button = event.target.closest("main button");
  if (event.target.closest("#refusal") || link || button) showRefusal("");
  closeCorrections(event.target.closest(".fix"));
  if (link) {
    event.preventDefault();
    sendTyping();
    if (link.dataset.tab === shown.tab) scrollTo(0, 0);
    nextTab = link.dataset.tab;
    turnWhenFree();
  } else if (button) {
    tapped(button, event.detail > 0);
  }
});

document.addEventListener("change", ({ target }) => {
  sendTyping();
  if (target.matches("select")) {
    send("tap", { key: target.dataset.key, value: Number(target.value) });
  } else if (target.files?.length) {
    const [file] = target.files;
    const { roll } = target.closest("[data-roll]").dataset;
    target.value = ""; // so that the same file can be chosen again
    showRefusal("");
    photograph(file, roll);
  }
});

document.addEventListener("visibilitychange", sendTyping);
addEventListener("pagehide", sendTyping);
