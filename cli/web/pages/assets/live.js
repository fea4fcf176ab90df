/**
 * Asks the server for news, again and again, and says whether the page is current.
 * @param {{live: {edition: string, receipt: string}}} data The replay's, which this changes.
 * @param {() => void} changed
 */
function keepCurrent(data, changed) {
  "use strict";
  // The server answers within five seconds, with news or without.
  const [SILENCE_MS, GIVE_UP_MS, RETRY_MS, BREATH_MS] = [9000, 120_000, 2000, 200];
  const SILENT = "The server does not answer.";
  /** @type {Record<string, string>} */
  const ALARMS = {
    rewound: "The server’s log is now shorter than the one that it showed here.",
    forked: "The server’s log now differs from the one that it showed here.",
  };
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const size = () => parseInt(data.live.receipt);
  let [heard, current] = [Date.now(), false];

  function say(/** @type {string} */ id, /** @type {string} */ text) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }

  /** With no `trouble`, the page is current. */
  function show(trouble = "") {
    const time = new Date(heard).toLocaleTimeString([], { timeStyle: "short" });
    current = !trouble;
    say("live", current ? "kept current" : "not current");
    say("stale", trouble && `${trouble} This page stands as of #${size() - 1}, at ${time}.`);
  }

  /** @param {[(string | number)[], unknown][]} changes Each value, with the way to it. */
  function take(changes) {
    for (const [way, value] of changes) {
      /** @type {any} */
      let holder = data;
      for (const step of way.slice(0, -1)) holder = holder[step] ??= [];
      holder[way[way.length - 1]] = value;
    }
    if (changes.length) changed();
  }

  /** Gives how long to rest before the next call, or null if there is to be none. */
  async function ask() {
    const query = new URLSearchParams({ ...data.live, wait: String(current) });
    const reply = await fetch(`news?${query}`, { signal: AbortSignal.timeout(GIVE_UP_MS) });
    if (!reply.ok) {
      show(reply.status === 404 ? "This address no longer works." : SILENT);
      return RETRY_MS;
    }
    const { alarm, edition, receipt, changes } = await reply.json();
    if (alarm) {
      show(`${ALARMS[alarm]} Keep this receipt, and ask the GM: ${data.live.receipt}.`);
      return null;
    }
    take(changes);
    [data.live, heard] = [{ edition, receipt }, Date.now()];
    show();
    return BREATH_MS;
  }

  // It goes by the clock, since timers stand still while a phone sleeps.
  const watch = setInterval(() => current && Date.now() - heard > SILENCE_MS && show(SILENT), 500);

  async function follow() {
    const rest = await ask().catch(() => {
      show(SILENT);
      return RETRY_MS;
    });
    if (rest === null) clearInterval(watch);
    else setTimeout(follow, rest);
  }

  say("live", "connecting");
  follow();
}
