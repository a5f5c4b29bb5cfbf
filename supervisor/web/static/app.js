// What every page has: the filter, the dialogs, the theme, the graph's highlight and the keyboard shortcuts.

import "./forms.js";
import { refresh } from "./live.js";

const $ = (selector) => document.querySelector(selector);

function applyFilter() {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData($("#filter")))}`);
  refresh();
}
document.addEventListener("input", ({ target }) => target.closest("#filter") && applyFilter());

const root = document.documentElement;
root.className = localStorage.theme ?? "";

document.addEventListener("click", ({ target }) => {
  if (target.dataset.open) document.getElementById(target.dataset.open).showModal();
  if ("close" in target.dataset) target.closest("dialog").close();
  if (target.dataset.copy) target.form.querySelector("textarea").value = $(target.dataset.copy)?.textContent ?? "";
  if (target.id === "theme") {
    const dark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.className = localStorage.theme = dark ? "light" : "dark";
  }
});

function highlightEdges() {
  const task = $(".graph a:hover") ?? $(".graph a:focus");
  for (const edge of document.querySelectorAll(".edge")) {
    edge.classList.toggle("lit", edge.dataset.ends.split(" ").includes(task?.id));
  }
}
for (const kind of ["mouseover", "focusin", "refreshed"]) document.addEventListener(kind, highlightEdges);

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (target.matches("input, textarea, select")) {
    if (key === "Escape" && target.type === "search") {
      target.value = "";
      applyFilter();
    }
    if (key === "Escape") target.blur();
    if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
    return;
  }
  // Many keyboards need AltGr or Option for the brackets.
  if (metaKey || ((ctrlKey || altKey) && !(altKey && "[]".includes(key))) || $("dialog[open]")) return;
  if (key === "j" || key === "k") {
    const rows = [...document.querySelectorAll("[data-row]")];
    return rows[Math.max(0, rows.indexOf(target.closest("[data-row]")) + (key === "j" ? 1 : -1))]?.focus();
  }
  // The shortcuts of an inbox item work only while that item has the focus.
  const control = [...document.querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === key && (each.closest(".item")?.contains(target) ?? true),
  );
  // A key that is held down would go on to the next task's button.
  if (!control || event.repeat) return;
  event.preventDefault();
  const field = control.matches("input, textarea") ? control : control.form?.querySelector("input, textarea");
  field ? field.focus() : control.click();
});
