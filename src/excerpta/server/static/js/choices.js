// The controls that accept or reject an excerpt, or pick another sentence in the document.

import { button, byKey, color, h, tag } from "./dom.js";
import { findings, marksFor, quote, topicSection } from "./reader.js";
import { reveal, sourcePane, sourceText } from "./source.js";
import { changed } from "./state.js";
import { accept, amend, reject, setAbsent, withdraw } from "./verdicts.js";

/** A choice that is half made: `{topic}` waits for a sentence, `{sentence}` for a topic. */
let picking = {};

function setPicking(choice, focusKey) {
  picking = choice;
  changed();
  requestAnimationFrame(() => byKey(focusKey)?.focus());
}

function toggle(label, key, pressed, onclick, style = "") {
  return button(label, onclick, {
    style: `small.${style}`,
    "aria-pressed": pressed,
    "data-key": key,
  });
}

export function topicCard({ id }, topic, place) {
  const { name, correction } = topic;
  const open = ({ sentence }) => reveal(sentence);
  const armed = picking.topic === name;
  const choice = (excerpt) => {
    const index = excerpt.sentence;
    const [accepted, rejected] = [
      correction.accepted.includes(index),
      correction.rejected.includes(index),
    ];
    const passage = topic.passages.find(({ sentence }) => sentence === index);
    const apply = (change) => () => {
      picking = {};
      return amend(id, [name], change(index));
    };
    const style = rejected ? "rejected" : passage ? "" : "unused";
    return h(
      "div.choice",
      quote(excerpt, open, { context: excerpt.context ?? passage?.context, style, scope: name }),
      h(
        "div.buttons",
        toggle(
          accepted ? "✓ Accepted" : "Accept",
          `accept ${place} ${index}`,
          accepted,
          apply(accepted ? withdraw : accept),
          "yes",
        ),
        toggle(
          rejected ? "✕ Rejected" : "Reject",
          `reject ${place} ${index}`,
          rejected,
          apply(rejected ? withdraw : reject),
          "no",
        ),
        style === "unused" &&
          topic.choices.includes(excerpt) &&
          h("span.hint", "Left out unless accepted"),
      ),
    );
  };
  const first = topic.choices[0] ?? topic.others[0];
  const arm = () =>
    setPicking(
      armed ? {} : { topic: name },
      armed ? `choose ${place}` : `sentence ${first?.sentence}`,
    );
  const absent = () => amend(id, [name], setAbsent(!correction.absent));
  return topicSection(
    topic,
    place,
    topic.choices.map(choice),
    !topic.passages.length && findings(topic, open),
    h(
      "div.buttons.otherwise",
      toggle(
        topic.choices.length ? "Choose another sentence" : "Choose a sentence",
        `choose ${place}`,
        armed,
        arm,
        "link",
      ),
      toggle(
        `${correction.absent ? "✓ " : ""}Not in this document`,
        `absent ${place}`,
        correction.absent,
        absent,
        "link",
      ),
    ),
    armed &&
      topic.others.length > 0 && [
        h("p.hint", "Click it in the document, or take one of the next best:"),
        topic.others.map(choice),
      ],
  );
}

export function pickableSource(result, source) {
  const { id, topics } = result;
  const place = topics.findIndex(({ name }) => name === picking.topic);
  const use = (name, index, focusKey) => {
    setPicking({}, focusKey);
    return amend(id, [name], accept(index));
  };
  const onPick = (index) => {
    if (place >= 0) return use(picking.topic, index, `choose ${place}`);
    setPicking(picking.sentence === index ? {} : { sentence: index }, "use 0");
  };
  const chooser = (index) => {
    const options = topics.map(({ name }, at) =>
      h(
        "button.bare",
        { "data-key": `use ${at}`, onclick: () => use(name, index, `sentence ${index}`) },
        tag(name, color(at)),
      ),
    );
    const cancel = button("Cancel", () => setPicking({}, `sentence ${index}`), { style: "link" });
    return h(
      "div.chooser",
      { role: "group", "aria-label": "Use this sentence for" },
      "Use this sentence for",
      options,
      cancel,
    );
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
      ? h(
          "p.banner.armed",
          "Click the right sentence for ",
          tag(picking.topic, color(place)),
          " ",
          cancel,
        )
      : h("p.banner", "Click any sentence to use it for a topic. Arrow keys and Enter work too.");
  return sourcePane(source, banner, text);
}

addEventListener("hashchange", () => (picking = {}));
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && Object.keys(picking).length)
    setPicking({}, `sentence ${picking.sentence}`);
});
