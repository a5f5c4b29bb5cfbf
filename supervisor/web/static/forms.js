// Posts the page's forms to the API. After a success, the form gets a `sent` event.

import { refresh } from "./live.js";

const SETTLING = 1000; // milliseconds for which a button that has slid under the pointer is switched off
let toastTimer;

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.hidePopover();
  box.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.hidePopover(), Math.max(2500, 80 * text.length));
}

function bodyOf(form, button) {
  const body = { ...JSON.parse(form.dataset.fixed), ...JSON.parse(button?.dataset.adds ?? "{}") };
  for (const field of form.querySelectorAll("[name]")) {
    if (field.value.trim()) body[field.name] = field.type === "number" ? Number(field.value) : field.value;
  }
  return body;
}

async function post(address, body) {
  try {
    const response = await fetch(address, { method: "POST", body: JSON.stringify(body) });
    return await response.json();
  } catch {
    return { error: "The server did not answer, so this may not have happened.", hint: "Is `supervisor ui` still running?" };
  }
}

// Posts a form's action. If its preview has notices or a question, the user must first agree.
async function perform(form, body) {
  const { prefix, action } = form.dataset;
  if ("previews" in form.dataset) {
    const preview = await post(`${prefix}/api/preview/${action}`, body);
    if (preview.error) return preview;
    const text = [...preview.notices, preview.question].filter(Boolean).join("\n\n");
    if (text && !confirm(text)) return { declined: true };
  }
  return post(`${prefix}/api/${action}`, body);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, { action } = form.dataset;
  if (!action || form.sending) return;
  const error = form.querySelector(".error");
  const blank = [...form.querySelectorAll("[required]")].find((field) => !field.value.trim());
  error.textContent = blank ? "Write something first: this has only spaces." : "";
  if (blank) return blank.focus();
  form.sending = true;
  const answer = await perform(form, bodyOf(form, event.submitter));
  if (answer.error) {
    error.textContent = `${answer.error} ${answer.hint}`;
    error.scrollIntoView({ block: "nearest" });
  } else if (!answer.declined) {
    toast(answer.notice);
    form.reset();
    form.closest("dialog")?.close();
    form.dispatchEvent(new Event("sent"));
  }
  await refresh();
  form.sending = false;
  // The form may have gone, as when someone else has answered its item.
  if (answer.error && !form.isConnected) toast(error.textContent);
});

// A click that was meant for one button must never reach another that has taken its place.
let pointer, pointedAt;
const buttonUnderPointer = () => pointer && document.elementFromPoint(...pointer)?.closest("main form[data-action] button");
for (const kind of ["pointermove", "pointerdown"]) {
  document.addEventListener(kind, (event) => (pointer = [event.clientX, event.clientY]));
}
document.addEventListener("refreshing", () => (pointedAt = buttonUnderPointer()));
document.addEventListener("refreshed", () => {
  const button = buttonUnderPointer();
  if (!button || button === pointedAt) return;
  button.disabled = true;
  setTimeout(() => (button.disabled = false), SETTLING);
});
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[data-action] button")) event.preventDefault();
});
