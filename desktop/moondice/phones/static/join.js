// A phone that scans the code again goes back to its seat, if that is still its own. If its
// character is out of play, the player may have come for another, and so is given the choice.

import { mySeat } from "./storage.js";

async function goBackTo(seat) {
  const answer = await fetch(seat, { cache: "no-store" });
  if (answer.status === 404) mySeat(null);
  if (!answer.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const name = page.querySelector("[data-out-of-play] h1")?.textContent;
  if (name === undefined) return location.replace(seat);
  const back = document.getElementById("back");
  Object.assign(back, { href: seat, textContent: `Back to ${name}`, hidden: false });
}

if (mySeat()) goBackTo(mySeat());
