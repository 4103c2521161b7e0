// Flags a handout on the Story tab until the player has looked at it.

import { kept } from "./storage.js";

let seen = kept("handout");

/** Sets the flag to suit the tab that is open. Gives the flagged handout's mark, if there is one. */
export function flagHandout(tab) {
  const flag = document.querySelector("[data-handout]");
  if (!flag) return null;
  if (tab === "story") kept("handout", (seen = flag.dataset.handout));
  flag.hidden = flag.dataset.handout === seen;
  return flag.hidden ? null : flag.dataset.handout;
}
