// The connection that brings each change. A locked phone's dies unnoticed, so it is watched.

import { showState } from "./notices.js";
import { kept, randomWord } from "./storage.js";

const SILENCE_MS = 12_000; // more than two heartbeats
const DOUBT_MS = 3000; // a new connection that takes longer may never come
const RETRY_MS = [250, 1000, 2000, 4000];
const CUT_OFF = "Cut off from the GM’s laptop, so this may be out of date. Trying again…";

const phone = kept("phone") ?? randomWord();
kept("phone", phone);

export class Stream {
  /** `heard` gets every whole view; `ended` gets the reason why the link is dead. */
  constructor(tab, heard, ended) {
    Object.assign(this, { tab, heard, ended, failures: 0, live: false, over: false });
    const wake = () => document.hidden || this.open();
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", wake);
    addEventListener("offline", () => this.lost());
    addEventListener("pagehide", () => this.close());
    this.open();
  }

  open(tab = this.tab) {
    if (this.over) return;
    this.close();
    this.tab = tab;
    this.source = new EventSource(`events?tab=${tab}&phone=${phone}`);
    let parts = null;
    this.source.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const first = !parts;
      parts = { ...parts, ...message.parts };
      this.alive();
      this.heard({ ...message, parts, tab }, first);
    };
    this.source.addEventListener("beat", () => parts && this.alive());
    this.source.addEventListener("ended", ({ data }) => this.end(JSON.parse(data).refusal));
    this.source.onerror = () => {
      const refused = this.source.readyState === EventSource.CLOSED;
      this.lost();
      if (refused) this.askWhy();
    };
    if (!this.failures) document.body.dataset.link = "opening";
    this.after(DOUBT_MS, () => {
      showState("link", CUT_OFF);
      this.after(SILENCE_MS - DOUBT_MS, () => this.lost());
    });
  }

  end(words) {
    this.over = true;
    this.close();
    showState("link", "");
    this.ended(words);
  }

  close() {
    clearTimeout(this.timer);
    this.source?.close();
    this.live = false;
  }

  alive() {
    this.live = true;
    this.failures = 0;
    document.body.dataset.link = "live";
    showState("link", "");
    this.after(SILENCE_MS, () => this.lost());
  }

  lost() {
    if (this.over) return;
    this.close();
    document.body.dataset.link = "lost";
    showState("link", CUT_OFF);
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.after(wait, () => document.hidden || this.open());
  }

  // An EventSource hides the status of a refusal, and a withdrawn link must not look like bad Wi-Fi.
  async askWhy() {
    const answer = await fetch("./", { cache: "no-store" }).catch(() => null);
    if (answer?.status === 404) this.end("");
  }

  after(wait, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, wait);
  }
}
