// Which proposals are shown, and which is asked next. The server holds the truth; `rows` is its latest word.

export const state = {
  rows: [], // by place in the file; null for another spelling of an earlier row
  order: [], // places, most useful first
  groups: new Map(), // by parent, or by property for relations: the places that pass the filter
  skipped: new Set(),
  place: undefined,
  detail: undefined,
};

export const current = () => state.rows[state.place];
export const groupOf = (row) => state.groups.get(row?.group);
export const isOpen = (row) => !row.written && (!row.reviewed || row.status === "pending");
export const isPlacing = (row) => row.kind === "class" || row.kind === "individual";
export const isPhrase = (row) => isPlacing(row) || row.kind === "synonym";

/** The new entity that a row needs and that will not be written, if there is one. */
export function unmetNeed(row) {
  const needed = new Set(row.needs);
  for (const place of needed) {
    const other = state.rows[place];
    if (other.written) continue;
    if (other.status !== "accepted") return other;
    other.needs.forEach((next) => needed.add(next));
  }
}

export function standing(row) {
  if (row.written) return "written";
  if (row.status !== "accepted") return row.status;
  if (unmetNeed(row)) return "waiting";
  return row.reviewed ? "accepted" : "automatic";
}

const TESTS = {
  all: () => true,
  open: isOpen,
  pending: (row) => row.status === "pending",
  accepted: (row) => row.status === "accepted",
  rejected: (row) => row.status.startsWith("rejected"),
  gaps: (row) => !row.object,
  relation: (row) => !isPhrase(row),
};

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Group the rows that pass the filter by parent. The row at `keep` stays in sight even if it does not pass. */
export function regroup(text, show, keep) {
  const words = folded(text).split(/\s+/).filter(Boolean);
  const test = TESTS[show] ?? ((row) => row.kind === show);
  const matches = (row) => words.every((word) => (row.text ??= folded(`${row.label} ${row.verb} ${row.parent}`)).includes(word));
  const groups = new Map();
  for (const place of state.order) {
    const row = state.rows[place];
    if (place !== keep && !(test(row) && matches(row))) continue;
    if (!groups.has(row.group)) {
      const stage = row.group ? Number(!isPhrase(row)) : 2; // parents, then properties, then gaps
      groups.set(row.group, { key: row.group, label: row.heading, stage, places: [], open: 0 });
    }
    groups.get(row.group).places.push(place);
    groups.get(row.group).open += isOpen(row);
  }
  const collator = new Intl.Collator("en");
  state.groups = new Map([...groups].sort(([, a], [, b]) => a.stage - b.stage || collator.compare(a.label, b.label)));
}

/** The next open question after `from`, going round; skipped ones wait until no other is left. */
export function nextOpen(from, byParent) {
  const grouped = [...state.groups.values()].flatMap((group) => group.places);
  const shown = new Set(grouped);
  const queue = byParent ? grouped : state.order;
  const start = queue.indexOf(from) + 1;
  const open = [...queue.slice(start), ...queue.slice(0, start)]
    .filter((place) => shown.has(place) && isOpen(state.rows[place]));
  return open.find((place) => !state.skipped.has(place)) ?? open[0];
}
