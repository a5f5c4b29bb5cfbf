// Comments on lines. They are kept in the browser, through reloads, until they are sent as one message.

import "./lazy.js";

const panel = document.getElementById("comments");
const form = panel.querySelector("form");
const storageKey = `comments ${panel.dataset.task}`;
const stored = () => JSON.parse(localStorage[storageKey] ?? "[]");
let comments = stored();
const outdated = new WeakSet(); // the comments whose line has changed

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
const placeOf = (line) => ({
  path: line.closest("[data-path]").dataset.path,
  line: Number(line.dataset.line),
  removed: "removed" in line.dataset,
  quote: line.querySelector("code").textContent.slice(1),
});
const commentOn = (place) => comments.find((comment) => Object.keys(place).every((key) => comment[key] === place[key]));

// Store the comments that have text, and list them all, as one may be on a line that has changed since.
function save() {
  const written = comments.filter((comment) => comment.text.trim());
  if (written.length) localStorage[storageKey] = JSON.stringify(written);
  else delete localStorage[storageKey];
  form.dataset.fixed = JSON.stringify({ ...JSON.parse(form.dataset.fixed), comments: written });
  panel.hidden = !written.length;
  panel.querySelector("summary").textContent = `${written.length} comment${written.length === 1 ? "" : "s"}, not yet sent`;
  if (written.some((comment) => outdated.has(comment))) panel.querySelector("details").open = true;
  panel.querySelector("ul").replaceChildren(
    ...written.map((comment) => element("li", {}, `${comment.path}:${comment.line}${outdated.has(comment) ? " (outdated)" : ""}  ${comment.text}`, removeButton(comment))),
  );
}

function removeButton(comment) {
  return element("button", { type: "button", onclick: () => keepOnly((other) => other !== comment) }, "Remove");
}

function keepOnly(isKept) {
  comments = comments.filter(isKept);
  for (const box of document.querySelectorAll(".remark")) if (!comments.includes(box.comment)) box.remove();
  save();
}

function showUnder(line, comment) {
  if (line.nextElementSibling?.comment === comment) return;
  const field = element("textarea", { value: comment.text, ariaLabel: `Your comment on ${comment.path}:${comment.line}` });
  field.placeholder = "Your comment. All are sent together, with the button below or Ctrl Enter.";
  field.oninput = () => {
    comment.text = field.value;
    save();
  };
  field.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && !panel.hidden) form.requestSubmit();
  };
  line.after(element("div", { className: "remark", comment }, field, removeButton(comment)));
}

document.addEventListener("click", ({ target }) => {
  const line = target.closest(".line > button")?.parentElement;
  if (!line) return;
  const place = placeOf(line);
  if (!commentOn(place)) comments.push({ ...place, text: "" });
  showUnder(line, commentOn(place));
  line.nextElementSibling.querySelector("textarea").focus();
});

// Put each comment of a file under its line. If the agent has moved that, it is the nearest with its text.
function attach(file) {
  const own = comments.filter((comment) => comment.path === file.dataset.path);
  const lines = own.length ? [...file.querySelectorAll(".line")].map((line) => ({ ...placeOf(line), element: line })) : [];
  for (const comment of own) {
    const distance = (place) => Math.abs(place.line - comment.line);
    const same = lines.filter((place) => place.quote === comment.quote && place.removed === comment.removed);
    const [nearest] = same.sort((one, other) => distance(one) - distance(other));
    if (nearest) {
      comment.line = nearest.line;
      showUnder(nearest.element, comment);
    }
    // A file that is shown in part, or only since the last feedback, may still have the line.
    nearest || location.search || file.querySelector(".more") ? outdated.delete(comment) : outdated.add(comment);
  }
  if (own.length) save();
}
document.addEventListener("filled", ({ target }) => target.closest(".file") && attach(target.closest(".file")));

// Another tab has changed the comments, or sent them.
addEventListener("storage", ({ key }) => {
  if (key !== storageKey) return;
  comments = stored();
  keepOnly(() => true);
  document.querySelectorAll(".file").forEach(attach);
});
form.addEventListener("sent", () => keepOnly(() => false));
save();

// A half-written message outlives a reload too.
const message = document.querySelector("#composer textarea"), messageKey = `message ${panel.dataset.task}`;
if (message) {
  message.value ||= sessionStorage[messageKey] ?? "";
  message.addEventListener("input", () => (sessionStorage[messageKey] = message.value));
  message.form.addEventListener("sent", () => delete sessionStorage[messageKey]);
}

// A link to a file or a run unfolds it.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();
