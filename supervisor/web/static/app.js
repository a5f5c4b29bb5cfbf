// Keeps the page up to date, posts its forms to the API, and handles the keyboard shortcuts.

import { morph } from "./morph.js";

const $ = (selector) => document.querySelector(selector);
let loading = false;
let refreshAgain = false; // a refresh was asked for while one was loading
let source; // the stream of changes
let toastTimer;

// Fetch this page again, and apply what has changed.
async function refresh() {
  if (loading) {
    refreshAgain = true;
    return;
  }
  loading = true;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.getElementById("main")) {
      for (const id of ["main", "nav"]) morph(document.getElementById(id), page.getElementById(id));
      document.title = page.title;
    }
  } catch {
    showConnection("reconnecting", "red");
  }
  loading = false;
  if (refreshAgain) {
    refreshAgain = false;
    refresh();
  }
}

function showConnection(text, colour) {
  if ($("#link").textContent !== text) Object.assign($("#link"), { textContent: text, className: colour });
}

// Refresh at each event from the server. A hidden tab closes its stream, because a browser
// allows only six connections to one server.
function listen() {
  source?.close();
  source = new EventSource("/api/stream");
  source.onmessage = () => {
    showConnection("live", "green");
    if (document.hidden) source.close();
    refresh();
  };
  source.onerror = () => showConnection(source.readyState === EventSource.CLOSED ? "open the new link" : "reconnecting", "red");
}
document.addEventListener("visibilitychange", () => document.hidden || listen());
setInterval(() => document.hidden && refresh(), 15000); // keeps the inbox count in a hidden tab's title current
listen();

function toast(text, failed) {
  const box = $("#toast");
  Object.assign(box, { textContent: text, className: failed ? "failed" : "" });
  box.hidePopover();
  box.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.hidePopover(), failed ? 12000 : 2500);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, { action, fixed, done, confirm: question } = form.dataset;
  if (!action || form.sending || (question && !confirm(question))) return;
  const body = JSON.parse(fixed);
  for (const field of form.querySelectorAll("[name]")) {
    if (field.value) body[field.name] = field.type === "number" ? Number(field.value) : field.value;
  }
  form.sending = true;
  try {
    const response = await fetch(`/api/${action}`, { method: "POST", body: JSON.stringify(body) });
    const answer = await response.json();
    toast(response.ok ? (answer.result?.outcome ?? done) : `${answer.error} ${answer.hint}`, !response.ok);
    if (response.ok) {
      form.reset();
      form.closest("dialog")?.close();
    }
  } catch {
    toast("The server did not answer. Is `supervisor ui` still running?", true);
  }
  form.sending = false;
  refresh();
});

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#filter")) return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData($("#filter")))}`);
  refresh();
});

const root = document.documentElement;
root.className = localStorage.theme ?? "";

document.addEventListener("click", ({ target }) => {
  if (target.dataset.open) document.getElementById(target.dataset.open).showModal();
  if ("close" in target.dataset) target.closest("dialog").close();
  if (target.id === "theme") {
    const dark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.className = localStorage.theme = dark ? "light" : "dark";
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (target.matches("input, textarea, select")) {
    if (key === "Escape") target.blur();
    if (key === "Enter" && (ctrlKey || metaKey)) target.form.requestSubmit();
    return;
  }
  if (ctrlKey || metaKey || altKey || $("dialog[open]")) return;
  if (key === "j" || key === "k") {
    const rows = [...document.querySelectorAll("[data-row]")];
    return rows[Math.max(0, rows.indexOf(target.closest("[data-row]")) + (key === "j" ? 1 : -1))]?.focus();
  }
  // The shortcuts of an inbox item work only while that item has the focus.
  const control = [...document.querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === key && (each.closest(".item")?.contains(target) ?? true),
  );
  if (!control) return;
  event.preventDefault();
  const field = control.matches("input, textarea") ? control : control.form?.querySelector("input");
  field ? field.focus() : control.click();
});
