// The review table: a row for each document, and a column for each topic.

import { button, color, h, tag } from "./dom.js";
import { findings, notes } from "./reader.js";
import { changed } from "./state.js";

const ROWS_AT_A_TIME = 50;
const EXCERPTS_IN_A_CELL = 3;
let rowsShown = ROWS_AT_A_TIME;

/** `onOpen(id, excerpt)` is called when an excerpt is clicked. */
export function reviewTable(documents, onOpen) {
  const heads = documents[0].topics.map(({ name }, place) =>
    h("th", { scope: "col" }, tag(name, color(place))),
  );
  const rows = documents.slice(0, rowsShown).map((result) => row(result, onOpen));
  const showMore = () => {
    rowsShown += ROWS_AT_A_TIME;
    changed();
  };
  return h(
    "div.sheet",
    { "data-key": "table" },
    h(
      "table.review",
      h("thead", h("tr", h("th", { scope: "col" }, "Document"), heads)),
      h("tbody", rows),
    ),
    documents.length > rowsShown &&
      h("p.more", `${rowsShown} of ${documents.length} shown. `, button("Show more", showMore)),
  );
}

function row({ id, name, topics, notes: remarks }, onOpen) {
  const cells = topics.map((topic, place) =>
    h(
      `td.${color(place)}`,
      h("div.column-name", tag(topic.name, color(place))),
      findings({ ...topic, passages: topic.passages.slice(0, EXCERPTS_IN_A_CELL) }, (excerpt) =>
        onOpen(id, excerpt),
      ),
      topic.passages.length > EXCERPTS_IN_A_CELL &&
        h(
          "a.rest",
          { href: `#read/${id}` },
          `and ${topic.passages.length - EXCERPTS_IN_A_CELL} more`,
        ),
      topic.correction.settled && h("span.checked", "✓ Checked"),
    ),
  );
  return h(
    "tr",
    h("th", { scope: "row" }, h("a", { href: `#read/${id}`, dir: "auto" }, name), notes(remarks)),
    cells,
  );
}
