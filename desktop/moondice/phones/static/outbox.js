// Sends taps one at a time. Each is retried under one id until it is answered, so it counts once.

import { showState } from "./notices.js";
import { kept, randomWord } from "./storage.js";

const PATIENCE_MS = 6000;
const RETRY_MS = 1500;

export class Outbox {
  /** `answered` gets each request, its answer, and the requests that a refusal cancelled. */
  constructor(answered) {
    this.answered = answered;
    this.queue = kept("outbox") ?? []; // a reload loses no tap
    this.next();
  }

  get busy() {
    return this.queue.length > 0;
  }

  get holdsWords() {
    return this.queue.some(({ typed }) => typed);
  }

  has(key) {
    return this.queue.some(({ body }) => body.key === key);
  }

  send(path, body, notes = {}) {
    this.queue.push({ path, body: { ...body, id: randomWord() }, ...notes });
    this.next();
  }

  clear() {
    this.queue = [];
    showState("sending", "");
    this.next();
  }

  async next() {
    kept("outbox", this.queue);
    document.body.toggleAttribute("data-sending", this.busy);
    if (this.sending || !this.busy) return;
    clearTimeout(this.retry);
    const [request] = this.queue;
    this.sending = true;
    const answer = await post(request);
    this.sending = false;
    if (this.queue[0] !== request) return this.next();
    if (!answer) {
      showState("sending", "Your tap has not arrived yet. It will be sent again.");
      this.retry = setTimeout(() => this.next(), RETRY_MS);
      return;
    }
    showState("sending", "");
    this.settle(request, answer);
    this.next();
  }

  settle(request, answer) {
    const { tab, seen } = request.body;
    const movedOn = answer.revision !== undefined && answer.revision !== seen;
    if (answer.refusal && request.typed && movedOn && !request.again) {
      // Words mean the same whatever else has changed, so they are offered once more.
      Object.assign(request.body, { seen: answer.revision, id: randomWord() });
      request.again = true;
      return;
    }
    this.queue.shift();
    const cancelled = answer.refusal ? this.queue.splice(0) : [];
    // What was tapped meanwhile was meant to follow this change, so it has not gone stale by it.
    for (const { body } of this.queue) {
      if (body.tab === tab && body.seen === seen) body.seen = answer.revision;
    }
    this.answered(request, answer, cancelled);
  }
}

async function post({ path, body }) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      referrerPolicy: "strict-origin", // with none, some browsers send no Origin
      signal: giveUp.signal,
    });
    return await answer.json();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
