// A study's report: each method's mean ratings, and which differences are significant.

import { call, save } from "../api.js";
import { blank, button, h, toolbar } from "../dom.js";

export async function reportView(id) {
  const { text, ...report } = await call("GET", `studies/${id}/report`);
  if (!report.items) {
    const start = h("a.button.primary", { href: `#rate/${id}` }, "Start rating");
    return blank(
      "No ratings yet",
      "The report appears once someone has rated all the summaries of a document.",
      start,
    );
  }
  const controls = [
    h("a.button", { href: "#rate" }, "All studies"),
    button("Download the table", () => save(`${text}\n`, `study-${id}.txt`)),
    button("Download all ratings", () => save(JSON.stringify(report, null, 2), `study-${id}.json`)),
  ];
  return [
    toolbar(`Study ${id}: report`, controls),
    h(
      "div.page.wide",
      h("p.lead", verdict(report.systems)),
      h(
        "div.sheet",
        { tabindex: 0, role: "region", "aria-label": "Mean ratings" },
        figures(report),
      ),
      h(
        "p.hint",
        "Under each mean is its 95% interval; the best of a column is in bold. ",
        report.notes.join(" "),
      ),
    ),
  ];
}

function verdict(systems) {
  const overall = ({ cells }) => cells.at(-1);
  const [best, second] = [...systems].sort((a, b) => overall(b).mean.value - overall(a).mean.value);
  if (overall(best).mean.value === overall(second).mean.value)
    return `“${best.name}” and “${second.name}” are level overall.`;
  const beaten = Object.keys(overall(best).beats).map((name) => `“${name}”`);
  const proof = beaten.length
    ? `Its lead over ${new Intl.ListFormat("en").format(beaten)} is significant.`
    : "Its lead may be chance.";
  return `“${best.name}” is rated best overall. ${proof}`;
}

function figures({ axes, systems }) {
  const letters = new Map(systems.map(({ name, letter }) => [name, letter]));
  const best = axes.map((_, axis) =>
    Math.max(...systems.map(({ cells }) => cells[axis].mean.value)),
  );
  const cell = ({ mean, beats }, axis) => {
    const beaten = Object.keys(beats);
    return h(
      "td",
      beaten.length > 0 &&
        h(
          "sup",
          { title: `Better than ${beaten.join(", ")}` },
          beaten.map((name) => letters.get(name)),
          " ",
        ),
      h(mean.value === best[axis] ? "b" : "span", mean.value.toFixed(2)),
      h("span.hint", `${mean.low.toFixed(2)}–${mean.high.toFixed(2)}`),
    );
  };
  const rows = systems.map(({ name, letter, cells }) =>
    h("tr", h("th", { scope: "row" }, `(${letter}) ${name}`), cells.map(cell)),
  );
  const heads = ["Method", ...axes].map((name) => h("th", { scope: "col", dir: "auto" }, name));
  return h("table.figures", h("thead", h("tr", heads)), h("tbody", rows));
}
