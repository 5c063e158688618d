// Drawing the state. Clicks name a command in `data-command` and its argument in `data-value`.

import { byId, count, el, fill, longList, meter } from "./dom.js";
import { current, groupOf, isOpen, isPhrase, isPlacing, standing, state, unmetNeed } from "./state.js";

const STANDINGS = {
  pending: ["", "pending"],
  automatic: ["✓", "accepted automatically"],
  accepted: ["✓", "accepted by you"],
  waiting: ["!", "waits for another proposal"],
  rejected: ["✕", "rejected"],
  "rejected-term": ["✕", "phrase rejected everywhere"],
  written: ["=", "already in the ontology"],
};
const VERBS = { class: "is a kind of", individual: "is an instance of", synonym: "is another name for" };
const GAPS = "Gaps";

const percent = (share) => `${Math.round(100 * share)}%`;
const section = (title, ...children) => el("section", el("h2", title), ...children);

function clickable(element, command, value) {
  Object.assign(element.dataset, { command, value });
  return element;
}

const showParents = longList(byId("parents"), (group) => clickable(
  el(group.open ? ".line" : ".line.finished", { title: group.label },
    el("span.cut", group.stage === 1 && el("span.soft", "→ "), group.label || GAPS),
    el("span.number", group.open ? String(group.open) : "✓")),
  "openGroup", group.key,
));

const showRows = longList(byId("rows"), (place) => {
  const row = state.rows[place];
  const [sign, words] = STANDINGS[standing(row)];
  const name = isPhrase(row) ? row.label : `${row.label} → ${row.parent}`;
  const line = el(`.line.${standing(row)}`, el("span.sign", { title: words }, sign), el("span.cut", name),
    isPhrase(row) && row.kind !== "class" && el("span.tag", row.kind),
    row.object && [meter(row.confidence), el("span.number", percent(row.confidence))]);
  return clickable(line, "select", place);
});

export function draw() {
  const row = current();
  const group = groupOf(row);
  const rows = state.rows.filter((other) => other && !other.written);
  const done = rows.length - rows.filter(isOpen).length;
  const accepted = rows.filter((other) => other.status === "accepted" && other.object && !unmetNeed(other)).length;
  fill(byId("tally"), `${done.toLocaleString("en")} of ${rows.length.toLocaleString("en")} reviewed`);
  Object.assign(byId("progress"), { max: rows.length || 1, value: done });
  fill(byId("write"), `Write ontology (${accepted.toLocaleString("en")})`);
  showParents([...state.groups.values()], group);
  showRows(group?.places ?? [], state.place);
  fill(byId("group-count"), group && `${group.open.toLocaleString("en")} to review`);
  fill(byId("other-kind"), row?.kind === "class" ? "Individual" : "Class");
  byId("actions").hidden = !row;
  fill(byId("parent"), row && parentCard(row, state.detail.parent));
  fill(byId("claim"), row ? claim(row, state.detail) : nothing());
  fill(byId("reasons"), row && reasons(row, state.detail)).scrollTop = 0;
}

export function say(text, failed = false) {
  fill(byId("message"), text).className = failed ? "failed" : "";
}

function nothing() {
  const why = state.order.length ? "No proposal passes the filter." : "The file lists no proposals.";
  return [el("h1", "Nothing here"), el("p.statement", why)];
}

function parentCard(row, parent) {
  if (!row.object) {
    return [el("h1", GAPS), el("p.soft", "These phrases matter in the documents, but fit under no class. Give each a parent, or reject it.")];
  }
  const more = parent.child_count - parent.children.length;
  return [
    el("small.cut", { title: parent.path.join(" › ") }, parent.path.join(" › ") || (isPhrase(row) ? "Top level" : "Property")),
    el("h1", { title: row.group }, row.heading, " ", parent.new && el("span.tag", "new")),
    parent.missing ? el("p.notice", "The ontology has no such entity.")
      : el(parent.definition ? "p" : "p.soft", parent.definition || "No definition."),
    !parent.missing && el(".chips", el("small", parent.child_count ? "Has now" : "Has nothing yet."),
      parent.children.map((label) => el("span.tag", label)), more > 0 && el("small", `and ${count(more, "other")}`)),
  ];
}

function claim(row, detail) {
  const need = !row.written && unmetNeed(row);
  const statement = row.object ? [VERBS[row.kind] ?? row.verb, " ", el("b", row.parent)] : `is a new ${row.kind} with no parent yet`;
  return [
    el(".facts", el(`span.tag.${standing(row)}`, STANDINGS[standing(row)][1]), el("span.cut"),
      row.object && [el("small", detail.changed ? "confidence before your change" : "confidence"), meter(row.confidence), el("b", percent(row.confidence))]),
    el("h1", row.label),
    el("p.statement", statement),
    need && el("p.notice", `It is written only if “${need.label}” is accepted too.`),
  ];
}

function reasons(row, detail) {
  const strongest = Math.max(...detail.signals.map(([, weight]) => Math.abs(weight)));
  const signals = detail.signals.map(([name, weight]) => el(weight < 0 ? ".signal.against" : ".signal",
    el("span.cut", { title: name }, name), meter(Math.abs(weight) / strongest),
    el("span.number", `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`)));
  const others = detail.alternatives.map((other, n) => clickable(
    el("button.other", { title: other.definition, disabled: row.written || !isPhrase(row) },
      el("kbd", String(n + 1)), el("span.cut", other.label), el("span.number", percent(other.confidence))),
    "alternative", n,
  ));
  const quotes = detail.quotes.map((quote, n) => el("figure",
    el("blockquote", quote.parts.map((part, k) => (k % 2 ? el("mark", part) : part))),
    el("figcaption", el("span.cut", quote.document),
      isPlacing(row) && !row.written && clickable(el("button", "Use as definition"), "define", n))));
  return [
    detail.note && el("p.notice", detail.note),
    detail.changed && el("p.soft", `Proposed as ${detail.changed}.`),
    detail.definition && section("Definition", el("p", detail.definition)),
    detail.synonyms.length > 0 && section("Also written", el(".chips", detail.synonyms.map((name) => el("span.tag", name)))),
    section("In the documents", quotes.length ? quotes.slice(0, 2) : el("p.soft", "No quote was kept.")),
    others.length + signals.length > 0 && el(".pair",
      signals.length > 0 && section("Signals", signals), others.length > 0 && section("Other likely parents", others)),
    quotes.length > 2 && section("More quotes", quotes.slice(2)),
  ];
}
