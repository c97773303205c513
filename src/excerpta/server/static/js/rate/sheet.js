// One rater's work: a document, and its unnamed summaries to score.

import { call } from "../api.js";
import { blank, button, byId, h, toolbar } from "../dom.js";
import { reader } from "../reader.js";
import { sourcePane, sourceText } from "../source.js";
import { changed } from "../state.js";

const SCALE = ["Poor", "Fair", "Good"];
/** The study, the rater and the document on show. */
let sitting = {};
let queue = Promise.resolve();

export async function sheetView(study) {
  const rater = sessionStorage.getItem("rater");
  if (!rater) return askName();
  if (sitting.study !== study || sitting.rater !== rater) sitting = { study, rater };
  await queue;
  const query = new URLSearchParams({ rater });
  const documents = await call("GET", `studies/${study}/queue?${query}`);
  const current =
    documents.find(({ id }) => id === sitting.document) ?? documents.find(({ done }) => !done);
  if (!current) return finished(study, documents);
  sitting.document = current.id;
  const path = `studies/${study}/documents/${current.id}`;
  const { source, axes, cards } = await call("GET", `${path}?${query}`);

  const status = h("span.hint", { role: "status" });
  const at = documents.indexOf(current);
  const next = button(
    at + 1 < documents.length ? "Next document" : "Finish",
    () => turnTo(documents[at + 1]),
    { style: "primary" },
  );
  const showStatus = () => {
    const left = cards.flatMap(({ scores }) => scores).filter((score) => !score).length;
    status.textContent = left ? `${left} to go on this document` : "All saved";
    next.disabled = left > 0;
  };
  const rate = (card, axis, score) => {
    const saved = queue.then(() => call("PUT", path, { rater, card, axis, score }));
    queue = saved.catch(changed); // the redraw takes back a score that was not saved
    return saved.then(() => {
      cards[card].scores[axis] = score;
      showStatus();
    });
  };
  showStatus();
  return [
    toolbar(
      [`Document ${at + 1} of ${documents.length}`, h("small", "Rating as ", h("bdi", rater))],
      button("Change rater", forgetName, { style: "link" }),
    ),
    h(
      "div.rating",
      reader(
        `rating ${current.id}`,
        cards.map((card, place) => summaryCard(card, place, axes, rate)),
        sourcePane(source, h("p.banner", { dir: "auto" }, source.name), sourceText(source)),
      ),
    ),
    h(
      "div.training",
      status,
      h(
        "div.buttons",
        button("Previous", () => turnTo(documents[at - 1]), { disabled: !at }),
        next,
      ),
    ),
  ];
}

function turnTo(entry) {
  sitting.document = entry?.id;
  changed();
  byId("view").focus();
}

function summaryCard({ text, scores }, card, axes, rate) {
  const title = `Summary ${String.fromCharCode(65 + card)}`;
  const rows = axes.map(({ name, question }, axis) => {
    const options = SCALE.map((word, step) => {
      const score = step + 1;
      const onchange = () => rate(card, axis, score);
      const radio = h("input", {
        type: "radio",
        name: `${card} ${axis}`,
        checked: scores[axis] === score,
        onchange,
      });
      return h("label", radio, h("span", `${score} ${word}`));
    });
    return h(
      "div.axis",
      h("p", h("bdi", name), h("span.hint", { dir: "auto" }, question)),
      h("div.segments", { role: "radiogroup", "aria-label": name }, options),
    );
  });
  const words = text
    ? h("p.words", { dir: "auto" }, text)
    : h("p.missing", "This summary is empty");
  return h("section.card", { "aria-label": title }, h("h2", title), words, rows);
}

function askName() {
  const input = h("input", {
    "aria-label": "Your name",
    placeholder: "Your name",
    required: true,
    maxlength: 100,
    pattern: ".*\\S.*",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    sessionStorage.setItem("rater", input.value.trim());
    changed();
  };
  return blank(
    "Who is rating?",
    "You will see documents, each with a few unnamed summaries. Score every summary from 1 (poor) to 3 (good). Each click is saved, and the same name lets you go on later.",
    h("form.joined", { onsubmit }, input, h("button.primary", "Start")),
  );
}

function forgetName() {
  sessionStorage.removeItem("rater");
  changed();
}

function finished(study, documents) {
  if (!documents.length)
    return blank("Nothing to rate", "This study’s documents have been deleted.");
  return blank(
    "Thank you, that was all",
    "Your ratings are saved.",
    h(
      "div.buttons",
      h("a.button.primary", { href: `#rate/${study}/report` }, "See the report"),
      button("Look over my ratings", () => turnTo(documents[0])),
      button("Next rater", forgetName),
    ),
  );
}
