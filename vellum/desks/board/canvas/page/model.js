// The board, and what the reader has picked out of it. The scripts share one scope, in order.

const $ = (id) => document.getElementById(id);
const board = JSON.parse($("data").textContent);
const toRect = ([x, y, w, h]) => ({ x, y, w, h });
const centre = (r) => ({ x: r.x + r.w / 2, y: r.y + r.h / 2 });
const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const counted = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

const { pages } = board;
for (const item of [...pages, ...board.areas, ...board.clusters]) item.rect &&= toRect(item.rect);
for (const page of pages) Object.assign(page, { citedBy: [], rivals: [] });
const placed = pages.filter((page) => page.rect);
const byPath = new Map(pages.map((page) => [page.path, page]));
for (const page of pages) {
  page.cites = page.cites.map((number) => pages[number]);
  page.changed = page.changed.map((number) => pages[number]);
  for (const cited of page.cites) cited.citedBy.push(page);
}
const edges = placed.flatMap((page) => page.cites.map((cited) => ({ page, cited })));
const MOST_AMBIENT_EDGES = 600;
const conflicts = board.conflicts.map((pair) => pair.map((number) => pages[number]));
for (const [one, other] of conflicts) {
  one.rivals.push(other);
  other.rivals.push(one);
}

// `lit` is the selected page and its neighbours; `matches` is what the search and the tag leave.
const picked = { page: null, lit: null, matches: null, hovered: null };
const isDim = (page) => (picked.lit ?? picked.matches)?.has(page) === false;
const addressOf = (page, anchor = "") =>
  `#${page.path.split("/").map(encodeURIComponent).join("/")}${anchor && `#${encodeURIComponent(anchor)}`}`;

function around(rects) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, w, h } of rects) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + w), Math.max(bottom, y + h)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

// Strings among the children become text nodes, never markup.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// The page's body was escaped when the canvas was built.
function bodyOf(page) {
  const template = document.createElement("template");
  template.innerHTML = page.html;
  return template.content;
}
