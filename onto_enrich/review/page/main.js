// Commands, and the keys and clicks that give them.

import { call } from "./api.js";
import { askEntity, askText, tell } from "./dialogs.js";
import { byId, count, el, fill } from "./dom.js";
import { current, groupOf, isOpen, isPhrase, isPlacing, nextOpen, regroup, state } from "./state.js";
import { draw, say } from "./views.js";

let edition; // which reading of the file the places refer to

const editable = (test = () => true) => () => current() && !current().written && test(current());
const groupIsOpen = () => groupOf(current())?.open > 0;
const quoted = () => `“${current().label}”`;

const COMMANDS = {
  accept: { keys: ["a"], help: "Accept", when: editable(), run: accept },
  reject: { keys: ["r"], help: "Reject this axiom", when: editable(),
    run: () => decide({ status: "rejected" }, `Rejected ${quoted()}`) },
  rejectTerm: { keys: ["x"], help: "Reject the phrase, under any parent", when: editable(isPhrase),
    run: () => decide({ status: "rejected-term" }, `Rejected ${quoted()} everywhere`) },
  skip: { keys: ["s"], help: "Skip for now", when: current, run: skip },
  undo: { keys: ["u"], help: "Undo", run: undo },
  move: { keys: ["p"], help: "Choose another parent, or place a gap", when: editable(isPhrase), run: move },
  alternative: { keys: [..."123456789"], help: "Accept under another likely parent", when: editable(isPhrase),
    run: (n) => state.detail.alternatives[n] && moveTo(state.detail.alternatives[n].iri) },
  rename: { keys: ["e"], help: "Rename", when: editable(isPhrase), run: rename },
  synonym: { keys: ["y"], help: "Mark as a synonym of something", when: editable(isPhrase), run: synonym },
  switchKind: { keys: ["i"], help: "Switch between class and individual", when: editable(isPhrase), run: switchKind },
  define: { keys: ["d"], help: "Draft a definition from a quote", when: editable(isPlacing), run: define },
  reset: { keys: ["0"], help: "Go back to what was proposed", when: editable(),
    run: () => edit({ reset: true }, `Restored ${quoted()}`) },
  acceptGroup: { keys: ["A"], help: "Accept all that are left under this parent",
    when: () => groupIsOpen() && current().object, run: () => decideGroup("accepted", "Accepted") },
  rejectGroup: { keys: ["R"], help: "Reject all that are left under this parent",
    when: groupIsOpen, run: () => decideGroup("rejected", "Rejected") },
  step: { keys: ["ArrowUp", "ArrowDown", "k", "j"], help: "Previous or next proposal", when: current,
    run: (n) => show(neighbour([...state.groups.values()].flatMap((group) => group.places), state.place, n)) },
  stepGroup: { keys: ["ArrowLeft", "ArrowRight"], help: "Previous or next parent", when: current,
    run: (n) => openGroup(neighbour([...state.groups.keys()], current().group, n)) },
  filter: { keys: ["/"], help: "Filter", run: () => byId("filter").select() },
  help: { keys: ["?"], help: "Show these keys", run: help },
  select: { run: (place) => show(Number(place)) },
  openGroup: { run: openGroup },
  write: { run: write },
};

const neighbour = (items, item, key) => items[items.indexOf(item) + (key % 2 ? 1 : -1)] ?? item;
const filterRows = (keep) => regroup(byId("filter").value, byId("show").value, keep);
const following = (place) => nextOpen(place, byId("order").value === "parents");

async function show(place) {
  const detail = place === undefined ? undefined : await call("detail", { edition, place });
  Object.assign(state, { place, detail });
  draw();
  for (const button of document.querySelectorAll("#actions button, .group-bar button")) {
    button.disabled = !COMMANDS[button.dataset.command].when();
  }
}

function showFirst() {
  say(`Each decision is saved to ${byId("file").textContent} at once.`);
  filterRows();
  return show(following() ?? state.groups.values().next().value?.places[0]);
}

function openGroup(key) {
  const { places } = state.groups.get(key);
  return show(places.find((place) => isOpen(state.rows[place])) ?? places[0]);
}

async function load() {
  const review = await call("review");
  edition = review.edition;
  Object.assign(state, { rows: review.rows, order: review.order });
  document.title = `${review.ontology} · review`;
  fill(byId("ontology"), review.ontology);
  fill(byId("file"), review.file);
  await showFirst();
}

function take(changed) {
  for (const [place, row] of Object.entries(changed.rows)) state.rows[place] = row;
}

async function edit(change, done) {
  take(await call("change", { edition, places: [state.place], change }));
  filterRows(state.place);
  await show(state.place);
  say(`${done}. Saved.`);
}

async function decide(change, done, places = [state.place]) {
  const { place } = state;
  const sibling = following(place); // asked first, since the change may move this row to another parent
  take(await call("change", { edition, places, change }));
  filterRows();
  const next = sibling !== undefined && isOpen(state.rows[sibling]) ? sibling : following(sibling);
  if (next === undefined) filterRows(place);
  await show(next ?? place);
  say(`${done}. Saved.${next === undefined ? " Nothing is left to review here." : ""}`);
}

function decideGroup(status, verb) {
  const places = groupOf(current()).places.filter((place) => isOpen(state.rows[place]));
  return decide({ status }, `${verb} ${count(places.length, "proposal")} under “${current().heading || "Gaps"}”`, places);
}

function accept() {
  const placed = current().object && !state.detail.parent.missing;
  return placed || !isPhrase(current()) ? decide({ status: "accepted" }, `Accepted ${quoted()}`) : move();
}

function skip() {
  state.skipped.add(state.place);
  say(`Skipped ${quoted()}.`);
  return show(following(state.place) ?? state.place);
}

async function undo() {
  const undone = await call("undo", { edition });
  if (undone.place === null) return say("There is nothing to undo.");
  take(undone);
  filterRows(undone.place);
  await show(undone.place);
  say("Undone. Saved.");
}

const moveTo = (parent) => decide({ parent }, `Accepted ${quoted()} under the parent you chose`);

async function move() {
  const parent = await askEntity(`Parent of ${quoted()}`, { edition, place: state.place });
  if (parent) await moveTo(parent);
}

async function synonym() {
  const entity = await askEntity(`${quoted()} is another name for`, { edition, place: state.place, synonym: true });
  if (entity) await decide({ synonym_of: entity }, `Made ${quoted()} a synonym`);
}

async function rename() {
  const label = await askText("Rename", current().label, "The IRI follows the new label.");
  if (label && label !== current().label) await edit({ label }, `Renamed ${quoted()}`);
}

function switchKind() {
  const kind = current().kind === "class" ? "individual" : "class";
  return edit({ kind }, `${quoted()} is now ${kind === "class" ? "a class" : "an individual"}`);
}

async function define(n) {
  const { quotes, definition: present } = state.detail;
  const draft = (n === undefined && present) || (quotes[n ?? 0]?.parts.join("") ?? "").replace(/\s+/g, " ");
  const definition = await askText(`Define ${quoted()}`, draft, "Trim the quote to a definition. Empty removes it.", true);
  if (definition !== undefined) await edit({ definition }, `Defined ${quoted()}`);
}

async function write() {
  say("Writing the ontology…");
  const report = await call("write", { edition });
  if (report.edition !== edition) await load();
  const summary = `Wrote ${count(report.added, "addition")} to ${report.files.join(" and ")}.`;
  const held = report.held.slice(0, 100).map(([label, why]) => el("li", el("b", label), `: ${why}`));
  say(summary);
  await tell("The ontology is written", el("p", summary),
    held.length > 0 && el("p.notice", `Left out: ${count(report.held.length, "accepted proposal")}.`),
    held.length > 0 && el("ul", held));
}

function keyName(key) {
  const arrow = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" }[key];
  return el("kbd", arrow ?? (/[A-Z]/.test(key) ? `⇧${key}` : key.toUpperCase()));
}

function help() {
  const lines = Object.values(COMMANDS).filter((command) => command.keys).flatMap(({ keys, help: text }) => [
    el("span", keys.length > 4 ? [keyName(keys[0]), " to ", keyName(keys.at(-1))] : keys.flatMap((key) => [" ", keyName(key)])),
    el("span", text),
  ]);
  return tell("Keys", el(".keys", lines));
}

// Commands run one after another, so keys pressed in a rush each meet the row that the last one left.
let queue = Promise.resolve();
let waiting = 0;

function enqueue(work) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(work)
    .catch((error) => say(error.message, true))
    .finally(() => { document.body.ariaBusy = --waiting > 0; });
}

const ASKING = [COMMANDS.move, COMMANDS.rename, COMMANDS.synonym, COMMANDS.define, COMMANDS.filter];
let asking = false; // a text field is about to open, and letters typed ahead must not be taken for commands

function run(command, value) {
  asking ||= ASKING.includes(command);
  enqueue(() => {
    if (ASKING.includes(command)) asking = false;
    return (!command.when || command.when()) && command.run(value);
  });
}

document.addEventListener("keydown", (event) => {
  if (byId("dialog").open || asking || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  // Only Shift, never Caps Lock, turns a key into its whole-group command.
  let key = /^[a-z]$/i.test(event.key) ? event.key[event.shiftKey ? "toUpperCase" : "toLowerCase"]() : event.key;
  if (event.ctrlKey || event.metaKey) key = key === "z" ? "u" : "";
  const command = Object.values(COMMANDS).find(({ keys }) => keys?.includes(key));
  if (!command) return;
  event.preventDefault();
  const moves = command === COMMANDS.step || command === COMMANDS.stepGroup;
  if (!event.repeat || (moves && !waiting)) run(command, command.keys.length > 1 ? command.keys.indexOf(key) : undefined);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-command]");
  if (!target) return;
  if (event.detail) target.blur();
  run(COMMANDS[target.dataset.command], target.dataset.value);
});

byId("filter").addEventListener("input", () => enqueue(showFirst));
for (const select of document.querySelectorAll("select")) {
  select.addEventListener("change", () => { select.blur(); enqueue(showFirst); });
}
for (const button of document.querySelectorAll("button[data-command]")) {
  const { keys, help: title } = COMMANDS[button.dataset.command];
  if (keys) Object.assign(button, { title }).append(keyName(keys[0]));
}
enqueue(load);
