// Keeps the page up to date, and says so loudly when it cannot. After each update, the document gets a
// `refreshed` event.

import { morph } from "./morph.js";

const SILENCE = 8000; // milliseconds; the server sends something every three seconds
const SLOWEST_PAGE = 20000;
const PROBLEMS = {
  silent: ["reconnecting", "The server does not answer. If it was stopped, run `supervisor ui` again and open the link that it prints."],
  restarted: ["open the new link", "The server was restarted. Open the new link that `supervisor ui` has printed; this tab then goes on too."],
  failing: ["not up to date", "The server cannot read the tasks. `supervisor doctor` says why."],
};
let loading; // the update that is under way
let following; // the one that was asked for meanwhile
let source; // the stream of changes
let silenceTimer;
let lastUpdate = new Date();

// Fetch this page again, and apply what has changed. The promise settles once that is done.
export function refresh() {
  if (!loading) return (loading = update().finally(() => (loading = null)));
  return (following ??= loading.then(() => {
    following = null;
    return refresh();
  }));
}

async function update() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(SLOWEST_PAGE) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("main")) return show(response.status === 401 ? "restarted" : "failing");
    document.dispatchEvent(new Event("refreshing"));
    show(null);
    for (const id of ["main", "nav", "places"]) morph(document.getElementById(id), page.getElementById(id));
    document.title = page.title;
    lastUpdate = new Date();
    document.dispatchEvent(new Event("refreshed"));
  } catch {
    show("silent");
  }
}

function show(problem) {
  const [word, advice] = PROBLEMS[problem] ?? ["live"];
  const link = document.getElementById("link"), banner = document.getElementById("offline");
  if (link.textContent !== word) Object.assign(link, { textContent: word, className: problem ? "red" : "green" });
  const text = problem ? `This page is out of date: it shows the state at ${lastUpdate.toLocaleTimeString()}. ${advice}` : "";
  if (banner.textContent !== text) Object.assign(banner, { textContent: text, hidden: !problem });
}

// Refresh at each event from the server. A hidden tab closes its stream, because a browser
// allows only six connections to one server.
function listen() {
  source?.close();
  source = new EventSource(`${document.body.dataset.prefix}/api/stream`);
  source.onmessage = () => {
    expectMessage(SILENCE);
    if (document.hidden) source.close();
    refresh();
  };
  source.onerror = () => {
    source.close();
    refresh(); // finds out why
    expectMessage(1000, false);
  };
  expectMessage(SILENCE);
}

// Connect again unless a message comes in time. A server that hangs keeps its connections open, so only
// its silence gives it away.
function expectMessage(milliseconds, isSilence = true) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(() => {
    if (document.hidden) return;
    if (isSilence) show("silent");
    listen();
  }, milliseconds);
}

document.addEventListener("visibilitychange", () => document.hidden || listen());
setInterval(() => document.hidden && refresh(), 15000); // keeps the inbox count in a hidden tab's title current
// The stream's first event has the page fetched again, which should not compete with its first drawing.
requestAnimationFrame(() => setTimeout(listen, 300));
