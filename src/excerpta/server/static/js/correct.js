// The Correct tab: one document to check, and which to check next.

import { pickableSource, topicCard } from "./choices.js";
import { blank, button, h, toolbar } from "./dom.js";
import { notes, reader } from "./reader.js";
import { asking, go, revise, route, sourceOf, state } from "./state.js";
import { askToSave } from "./storage.js";
import { trainingBar } from "./training.js";
import { acceptAsShown, amend, canUndo, undo } from "./verdicts.js";
import { welcome, withResults } from "./waiting.js";

const PURPOSE =
  "Accept the excerpts that are right, and click the right sentence where one is wrong. A few checked documents are enough to train a model of your own.";

export async function correctView({ id }) {
  if (!state.documents.length) return welcome();
  if (asking()) {
    const back = button("Go back to topics", () => revise({ mode: "topics" }));
    return blank("Corrections are made by topic", PURPOSE, back);
  }
  if (!state.brief.topics.length)
    return blank("Add a topic first", "Type one under “Look for”.", PURPOSE);
  if (!state.saving) return askToSave("Teach Excerpta your topics", PURPOSE);
  return withResults(async ({ documents }) => {
    const result =
      documents.find((each) => each.id === id) ?? nextToCheck(documents)?.result ?? documents[0];
    if (result.id !== id && route().tab === "correct") location.replace(`#correct/${result.id}`);
    const pane = pickableSource(result, await sourceOf(result.id));
    const summary = [
      notes(result.notes),
      result.topics.map((topic, place) => topicCard(result, topic, place)),
    ];
    const next = nextToCheck(documents.filter((other) => other !== result));
    return [
      toolbar(result.name, controls(result, next)),
      reader(result.id, [summary, suggestion(result, next)], pane),
      trainingBar(),
    ];
  });
}

const unchecked = (result) => result.topics.filter((topic) => !topic.correction.settled);

/** A check teaches most where the scores lie nearest to the line between covered and not. */
function nextToCheck(documents) {
  const candidates = documents.map((result) => {
    const topics = unchecked(result).sort((a, b) => b.doubt - a.doubt);
    return { result, topic: topics[0], doubt: topics.reduce((sum, { doubt }) => sum + doubt, 0) };
  });
  return candidates.filter(({ topic }) => topic).sort((a, b) => b.doubt - a.doubt)[0];
}

function suggestion(result, next) {
  if (!next) return !unchecked(result).length && h("p.next", "Every document is checked.");
  return h(
    "p.next",
    h(
      "a",
      { href: `#correct/${next.result.id}`, "data-key": "suggested" },
      "Suggested next: ",
      h("bdi", next.result.name),
    ),
    h(
      "span.hint",
      "Of those left, Excerpta is least sure of this one, above all on “",
      h("bdi", next.topic.name),
      "”.",
    ),
  );
}

function controls(result, next) {
  // A topic that found no room shows nothing that could be accepted.
  const shown = unchecked(result).filter(({ passages, covered }) => passages.length || !covered);
  const names = shown.map(({ name }) => name);
  const label = names.length === result.topics.length ? "Accept all" : "Accept the rest";
  return [
    canUndo() && h("span.checked", { role: "status" }, "Saved"),
    button("Undo", undoLast, { disabled: !canUndo(), title: "Ctrl+Z" }),
    button(label, () => amend(result.id, names, acceptAsShown), { disabled: !names.length }),
    next &&
      h(
        `a.button.${names.length ? "" : "primary"}`,
        { href: `#correct/${next.result.id}`, "data-key": "next" },
        "Check next",
      ),
  ];
}

async function undoLast() {
  const id = await undo();
  if (id) go(`correct/${id}`);
}

addEventListener("keydown", (event) => {
  if (route().tab !== "correct" || event.target.closest("input, textarea, dialog")) return;
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && state.fresh) {
    event.preventDefault();
    undoLast();
  }
});
