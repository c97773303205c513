// The Correct tab: accept, reject, or click the right sentence.

import { blank, button, byKey, color, h, tag, toolbar } from "./dom.js";
import { findings, marksFor, notes, quote, reader, topicSection } from "./reader.js";
import { reveal, sourcePane, sourceText } from "./source.js";
import { asking, changed, go, revise, route, sourceOf, state } from "./state.js";
import { askToSave } from "./storage.js";
import { trainingBar } from "./training.js";
import { accept, acceptAsShown, amend, canUndo, reject, setAbsent, undo, withdraw } from "./verdicts.js";
import { welcome, withResults } from "./waiting.js";

const PURPOSE = "Accept the excerpts that are right, and click the right sentence where one is wrong. A few checked documents are enough to train a model of your own.";

/** A choice that is half made: `{id, topic}` waits for a sentence, `{id, sentence}` for a topic. */
let picking = {};

export async function correctView({ id }) {
  if (!state.documents.length) return welcome();
  if (asking()) {
    const back = button("Go back to topics", () => revise({ mode: "topics" }));
    return blank("Corrections are made by topic", PURPOSE, back);
  }
  if (!state.brief.topics.length) return blank("Add a topic first", "Type one under “Look for”.", PURPOSE);
  if (!state.saving) return askToSave("Teach Excerpta your topics", PURPOSE);
  return withResults(async ({ documents }) => {
    const result = documents.find((each) => each.id === id) ?? nextToCheck(documents)?.result ?? documents[0];
    if (result.id !== id && route().tab === "correct") location.replace(`#correct/${result.id}`);
    if (picking.id !== result.id) picking = {};
    const pane = pickableSource(result, await sourceOf(result.id));
    const summary = [notes(result.notes), result.topics.map((topic, place) => topicCard(result, topic, place))];
    return [
      toolbar(result.name, controls(result)),
      reader(result.id, [summary, suggestion(result, documents)], pane),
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

function suggestion(result, documents) {
  const next = nextToCheck(documents.filter((other) => other !== result));
  if (!next) return !unchecked(result).length && h("p.next", "Every document is checked.");
  return h(
    "p.next",
    h("a", { href: `#correct/${next.result.id}`, "data-key": "next" }, "Check next: ", h("bdi", next.result.name)),
    h("span.hint", "Excerpta is least sure of this one, above all on “", h("bdi", next.topic.name), "”."),
  );
}

function controls(result) {
  const names = unchecked(result).map(({ name }) => name);
  const label = names.length === result.topics.length ? "Accept all" : "Accept the rest";
  return [
    canUndo() && h("span.checked", { role: "status" }, "Saved"),
    button("Undo", undoLast, { disabled: !canUndo(), title: "Ctrl+Z" }),
    button(label, () => amend(result.id, names, acceptAsShown), { disabled: !names.length }),
  ];
}

async function undoLast() {
  const id = await undo();
  if (id) go(`correct/${id}`);
}

function setPicking(choice, focusKey) {
  picking = choice;
  changed();
  requestAnimationFrame(() => byKey(focusKey)?.focus());
}

function toggle(label, key, pressed, onclick, style = "") {
  return button(label, onclick, { style: `small.${style}`, "aria-pressed": pressed, "data-key": key });
}

function topicCard({ id }, topic, place) {
  const { name, correction } = topic;
  const open = ({ sentence }) => reveal(sentence);
  const armed = picking.topic === name;
  const choice = (excerpt) => {
    const index = excerpt.sentence;
    const [accepted, rejected] = [correction.accepted.includes(index), correction.rejected.includes(index)];
    const passage = topic.passages.find(({ sentence }) => sentence === index);
    const apply = (change) => () => {
      picking = {};
      return amend(id, [name], change(index));
    };
    const style = rejected ? "rejected" : passage ? "" : "unused";
    return h(
      "div.choice",
      quote(excerpt, open, { context: passage?.context, style, scope: name }),
      h(
        "div.buttons",
        toggle(accepted ? "✓ Accepted" : "Accept", `accept ${place} ${index}`, accepted, apply(accepted ? withdraw : accept), "yes"),
        toggle(rejected ? "✕ Rejected" : "Reject", `reject ${place} ${index}`, rejected, apply(rejected ? withdraw : reject), "no"),
      ),
    );
  };
  const first = topic.choices[0] ?? topic.others[0];
  const arm = () => setPicking(armed ? {} : { id, topic: name }, armed ? `choose ${place}` : `sentence ${first?.sentence}`);
  const absent = () => amend(id, [name], setAbsent(!correction.absent));
  return topicSection(
    topic,
    place,
    topic.choices.length ? topic.choices.map(choice) : findings(topic, open),
    h(
      "div.buttons.otherwise",
      toggle(topic.choices.length ? "Choose another sentence" : "Choose a sentence", `choose ${place}`, armed, arm, "link"),
      toggle(`${correction.absent ? "✓ " : ""}Not in this document`, `absent ${place}`, correction.absent, absent, "link"),
    ),
    armed && topic.others.length > 0 && [h("p.hint", "Click it in the document, or take one of the next best:"), topic.others.map(choice)],
  );
}

function pickableSource(result, source) {
  const { id, topics } = result;
  const place = topics.findIndex(({ name }) => name === picking.topic);
  const use = (name, index, focusKey) => {
    setPicking({}, focusKey);
    return amend(id, [name], accept(index));
  };
  const onPick = (index) => {
    if (place >= 0) return use(picking.topic, index, `choose ${place}`);
    setPicking(picking.sentence === index ? {} : { id, sentence: index }, "use 0");
  };
  const chooser = (index) => {
    const options = topics.map(({ name }, at) =>
      h("button.bare", { "data-key": `use ${at}`, onclick: () => use(name, index, `sentence ${index}`) }, tag(name, color(at))),
    );
    const cancel = button("Cancel", () => setPicking({}, `sentence ${index}`), { style: "link" });
    return h("div.chooser", { role: "group", "aria-label": "Use this sentence for" }, "Use this sentence for", options, cancel);
  };
  const text = sourceText(source, {
    marks: marksFor(topics, result.name),
    onPick,
    after: (indices) => indices.includes(picking.sentence) && chooser(picking.sentence),
  });
  text.querySelector(`[data-index="${picking.sentence}"]`)?.classList.add("picked");
  const cancel = button("Cancel", () => setPicking({}, `choose ${place}`), { style: "link" });
  const banner =
    place >= 0
      ? h("p.banner.armed", "Click the right sentence for ", tag(picking.topic, color(place)), " ", cancel)
      : h("p.banner", "Click any sentence to use it for a topic. Arrow keys and Enter work too.");
  return sourcePane(source, banner, text);
}

addEventListener("keydown", (event) => {
  if (route().tab !== "correct" || event.target.closest("input, textarea, dialog")) return;
  if (event.key === "Escape" && picking.id) setPicking({}, `sentence ${picking.sentence}`);
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && state.fresh) {
    event.preventDefault();
    undoLast();
  }
});
