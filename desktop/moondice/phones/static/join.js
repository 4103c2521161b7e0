// A phone that scans the code again goes back to its seat, if that is still its own.

import { mySeat } from "./storage.js";

const seat = mySeat();
if (seat) {
  fetch(seat, { cache: "no-store" }).then((answer) => {
    if (answer.ok) location.replace(seat);
    else if (answer.status === 404) mySeat(null);
  });
}
