// Building blocks. Strings only ever become text nodes, so nothing from a document can become markup.

export const byId = (id) => document.getElementById(id);

/** An element, from "tag.class.class", then optional properties, then children. Empty children are left out. */
export function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  element.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
  return element;
}

export function meter(share) {
  const bar = el("i");
  bar.style.width = `${Math.round(100 * share)}%`;
  return el("span.meter", bar);
}

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const LINE_HEIGHT = 32;

/** A list that draws only the lines in sight. Returns a function that shows `items` with one of them selected. */
export function longList(scroller, drawLine) {
  const sheet = scroller.appendChild(el(""));
  let items = [];
  let selected;

  function draw() {
    const first = Math.max(0, Math.floor(scroller.scrollTop / LINE_HEIGHT) - 8);
    const shown = items.slice(first, first + Math.ceil(scroller.clientHeight / LINE_HEIGHT) + 16);
    fill(sheet, shown.map((item, n) => {
      const line = Object.assign(drawLine(item), { role: "option", ariaSelected: item === selected });
      line.style.top = `${(first + n) * LINE_HEIGHT}px`;
      return line;
    }));
  }

  scroller.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(scroller);
  return (newItems, newSelected) => {
    [items, selected] = [newItems, newSelected];
    sheet.style.height = `${items.length * LINE_HEIGHT}px`;
    const top = items.indexOf(selected) * LINE_HEIGHT;
    const lowest = top + 3 * LINE_HEIGHT - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), top - LINE_HEIGHT);
    draw();
  };
}
