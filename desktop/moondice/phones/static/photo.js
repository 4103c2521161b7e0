// Sends a photo of the dice, and says how far it has got.

import { showState } from "./notices.js";
import { randomWord } from "./storage.js";

const MOST_BYTES = 25e6;
const TRIES = 3;
const RETRY_MS = 1500;
const PATIENCE_MS = 90_000;

/** Resolves with the laptop's answer, or with a refusal of the phone's own. */
export async function sendPhoto(file, roll) {
  if (file.size > MOST_BYTES) {
    const size = Math.ceil(file.size / 1e6);
    const advice = "Take a smaller one, or tap the faces.";
    return { refusal: `That photo is ${size} MB, and the most is 25 MB. ${advice}` };
  }
  const address = `photo?${new URLSearchParams({ roll, id: randomWord() })}`;
  try {
    for (let tried = 0; tried < TRIES; tried++) {
      showState("photo", "Sending the photo…");
      const answer = await upload(address, file);
      if (answer) return answer;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    return { refusal: "The photo did not reach the GM’s laptop. Take it again, or tap the faces." };
  } finally {
    showState("photo", "");
  }
}

// Only XMLHttpRequest tells of an upload's progress.
function upload(address, file) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.timeout = PATIENCE_MS;
    request.upload.onprogress = ({ loaded, total }) => {
      // In quarters, since a screen reader says each change.
      const share = 25 * Math.floor((4 * loaded) / total);
      if (share) showState("photo", `Sending the photo… ${share}%`);
    };
    request.upload.onload = () => showState("photo", "Reading the dice…");
    request.onloadend = () => resolve(request.response);
    request.send(file);
  });
}
