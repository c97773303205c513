// What the page says about its work: progress, messages and dialogs.

import { button, byId, h, redraw } from "./dom.js";

const NOTICE_MS = 5000;
const MOST_NOTICES = 4;
const running = new Set();

/** A failure stays until it is dismissed. */
export function notify(message, { failed = false } = {}) {
  const notices = byId("notices");
  const close = button("×", () => notice.remove(), { style: "icon", "aria-label": "Dismiss" });
  const text = h("p", { dir: "auto" }, message);
  const notice = h(
    `div.notice.${failed ? "failed" : ""}`,
    { role: failed && "alert" },
    text,
    close,
  );
  for (const old of [...notices.children]) if (old.firstChild.textContent === message) old.remove();
  notices.append(notice);
  if (notices.children.length > MOST_NOTICES) notices.firstChild.remove();
  if (!failed) setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Run `work({signal, show})` under a progress bar with a Stop button. */
export async function withProgress(label, work, controller = new AbortController()) {
  const [text, bar] = [h("span", `${label}…`), h("progress", { "aria-label": label })];
  const row = h(
    "div.working",
    text,
    bar,
    button("Stop", () => controller.abort(), { style: "link" }),
  );
  const show = (progress) => {
    if (!progress?.total) return bar.removeAttribute("value");
    text.textContent = `${progress.label}: ${progress.done} of ${progress.total}`;
    Object.assign(bar, { max: progress.total, value: progress.done });
  };
  running.add(row);
  redraw(byId("progress"), row);
  try {
    return await work({ signal: controller.signal, show });
  } finally {
    running.delete(row);
    redraw(byId("progress"), [...running].at(-1));
  }
}

/** A modal dialog. It resolves to its form's data if that is submitted, and else to null. */
export function dialog(title, content, { submit, danger = false } = {}) {
  const actions = h(
    "div.buttons",
    button(submit ? "Cancel" : "Close", () => box.close()),
    submit && h(`button.${danger ? "danger" : "primary"}`, { value: "submitted" }, submit),
  );
  const form = h(
    "form.stack",
    { method: "dialog" },
    h("h2", { dir: "auto" }, title),
    content,
    actions,
  );
  const box = h("dialog", { "aria-label": title }, form);
  document.body.append(box);
  box.showModal();
  box.scrollTop = 0; // the focus may have gone to a button at the end of a long one
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue ? new FormData(form) : null);
    });
  });
}

export function confirmDeletion(title, consequence) {
  return dialog(title, h("p", `${consequence} This cannot be undone.`), {
    submit: "Delete",
    danger: true,
  });
}
