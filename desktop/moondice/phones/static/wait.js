// Waits for the GM without reloading, which would interrupt a screen reader, and would leave the
// browser's error page if the Wi-Fi dropped for a moment.

const LOOK_AGAIN_MS = 2000;
const PATIENCE_MS = 6000;
const CUT_OFF = "Cut off from the GM’s laptop. Trying again…";

const state = document.querySelector("[role=status]");

async function look() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const options = { cache: "no-store", signal: giveUp.signal };
  const answer = await fetch(location.href, options).catch(() => null);
  if (answer?.redirected || answer?.status === 404) return location.replace(answer.url);
  const words = answer ? "" : CUT_OFF;
  if (state.textContent !== words) state.textContent = words;
  setTimeout(look, LOOK_AGAIN_MS);
}

setTimeout(look, LOOK_AGAIN_MS);
