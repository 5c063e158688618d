// Questions that need more than one key. Each resolves to the answer, or to undefined when it is cancelled.

import { call } from "./api.js";
import { byId, el, fill } from "./dom.js";

const dialog = byId("dialog");

function open(title, body, confirm, answer = () => true) {
  return new Promise((resolve) => {
    const finish = (value) => {
      dialog.close();
      document.activeElement.blur();
      resolve(value);
    };
    const onsubmit = async (event) => {
      event.preventDefault();
      const value = await answer();
      if (value !== undefined) finish(value);
    };
    dialog.oncancel = () => finish();
    const close = el("button", { type: "button", onclick: () => finish() }, confirm ? "Cancel" : "Close");
    const buttons = el(".buttons", close, confirm && el("button.primary", confirm));
    fill(dialog, el("form", { onsubmit }, el("h1", title), body, buttons)).showModal();
  });
}

export const tell = (title, ...body) => open(title, body);

export function askText(title, value, hint, long = false) {
  const field = el(long ? "textarea" : "input", { value, rows: 5, ariaLabel: title, required: !long });
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    field.form.requestSubmit();
  };
  const answer = open(title, [field, el("small", hint)], "Save", () => field.value);
  if (!long) field.select();
  return answer;
}

/** Search the ontology and the new classes. `scope` tells the server whose parent or synonym is sought. */
export function askEntity(title, scope) {
  const field = el("input", { placeholder: "Label, synonym or ID", ariaLabel: "Search", autocomplete: "off" });
  const list = el(".matches", { role: "listbox" });
  let matches = [];
  let chosen = 0;
  let searching;

  function draw() {
    fill(list, matches.length ? matches.map((match, n) => {
      const onclick = () => { chosen = n; field.form.requestSubmit(); };
      const name = el("span.cut", el("b", match.label), " ", match.new && el("span.tag", "new"), " ",
        el("small", match.above && `in ${match.above}`));
      return el(".match", { role: "option", ariaSelected: n === chosen, onclick, title: match.iri },
        name, match.definition && el("small.cut", match.definition));
    }) : el("p.soft", field.value ? "Nothing matches." : "Type to search."));
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  async function search() {
    const query = field.value;
    try {
      const found = await call("search", { ...scope, query });
      if (query !== field.value) return;
      [matches, chosen] = [found, 0];
      draw();
    } catch (error) {
      matches = [];
      fill(list, el("p.notice", error.message));
    }
  }

  field.oninput = () => { searching = search(); };
  field.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !matches.length) return;
    event.preventDefault();
    chosen = (chosen + step + matches.length) % matches.length;
    draw();
  };
  field.oninput();
  return open(title, [field, list], "Choose and accept", () => searching.then(() => matches[chosen]?.iri));
}
