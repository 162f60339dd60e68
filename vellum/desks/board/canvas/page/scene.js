// Drawing. Only what is in sight becomes an element; from afar, cards are tiles on a bitmap.

const MOST_CARDS = 420;
const MOST_AMBIENT_EDGES = 600;
const LAYERS = {
  sources: ["Sources", "--accent-a", "File evidence with", "vellum board add-source TYPE TITLE"],
  ideas: ["Ideas", "--accent-b", "Record a judgment with", "vellum board add-idea TITLE"],
  output: ["Output", "--accent-c", "Start the result with", "vellum board assemble"],
  board: ["Board", "--accent-d", "For scratch work, put any Markdown file in", "board/"],
};
const shownCards = new Map();
const shownClusters = new Map();
let isDue = false;

function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

function at(rect, layer, made) {
  made.style.cssText = `left:${rect.x}px;top:${rect.y}px;width:${rect.w}px;height:${rect.h}px`;
  made.dataset.layer = layer;
  return made;
}

function areaElement({ layer, rect }) {
  const [name, , hint, command] = LAYERS[layer];
  const count = placed.filter((page) => page.layer === layer).length;
  const title = element("h2", "", name, element("small", "", count.toLocaleString("en")));
  const area = element("section", "area", title);
  if (!count) area.append(element("p", "empty", `${hint} `, element("code", "", command)));
  return at(rect, layer, area);
}

function clusterElement({ layer, name, rect, count }) {
  const isTagged = layer === "sources" || layer === "ideas";
  const words = isTagged ? name || "unclassified" : `${name || layer}/`;
  const title = element("h3", name ? "" : "untagged", element("span", "", words));
  title.append(element("small", "", count));
  return at(rect, layer, element("div", "cluster", title));
}

function cardElement(page) {
  const meta = element("p", "meta", element("span", "badge", page.badge));
  if (page.tag) meta.append(element("span", "tag", page.tag));
  const card = element("article", "card", meta, element("h4", "", page.title));
  if (page.illustrated) {
    const figure = bodyOf(page).querySelector("figure.diagram");
    for (const link of figure.querySelectorAll("a")) link.setAttribute("tabindex", -1);
    card.append(figure);
  } else card.append(element("p", "summary", page.summary));
  card.classList.toggle("illustrated", page.illustrated);
  card.classList.toggle("contested", page.rivals.length > 0);
  card.dataset.path = page.path;
  card.dataset.turn = (page.title.length + page.path.length) % 4;
  return at(page.rect, page.layer, card);
}

function keepShown(shown, wanted, make, parent) {
  const keep = new Set(wanted);
  for (const [item, made] of shown) {
    if (!keep.has(item) && shown.delete(item)) made.remove();
  }
  for (const item of wanted) {
    if (!shown.has(item)) shown.set(item, parent.appendChild(make(item)));
  }
}

// A curve between the facing sides of two cards; between neighbours, an arc around their gap.
function curveBetween(from, to) {
  const [a, b] = [centre(from), centre(to)];
  const gapX = Math.abs(b.x - a.x) - (from.w + to.w) / 2;
  const gapY = Math.abs(b.y - a.y) - (from.h + to.h) / 2;
  const isArc = Math.max(gapX, gapY) < 60;
  const [axis, size] = (isArc ? gapX <= gapY : gapX > 0) ? ["x", "w"] : ["y", "h"];
  const isDiagonal = isArc && Math.min(gapX, gapY) > 0;
  const outward = isArc && !isDiagonal ? 1 : Math.sign(b[axis] - a[axis]);
  const inward = isArc && !isDiagonal ? outward : -outward;
  const reach = isArc ? 44 : Math.max((axis === "x" ? gapX : gapY) / 2, 40);
  const beyond = (point, by) => ({ ...point, [axis]: point[axis] + by });
  const start = beyond(a, (outward * from[size]) / 2);
  const end = beyond(b, (inward * to[size]) / 2);
  return [start, beyond(start, outward * reach), beyond(end, inward * reach), end];
}

const pathOf = ([start, ...rest]) => `M${start.x} ${start.y}C${rest.map((p) => `${p.x} ${p.y}`)}`;

function arrowheadOf([, , before, tip]) {
  const [dx, dy] = [Math.sign(tip.x - before.x), Math.sign(tip.y - before.y)];
  const [x, y] = [tip.x - 15 * dx, tip.y - 15 * dy];
  return `M${tip.x} ${tip.y}L${x - 7 * dy} ${y - 7 * dx}L${x + 7 * dy} ${y + 7 * dx}Z`;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS($("threads").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const edges = placed.flatMap((page) =>
  page.cites.map((cited) => ({ page, cited })));
const curveOf = (edge) => (edge.curve ??= curveBetween(edge.page.rect, edge.cited.rect));

function drawThreads() {
  const page = picked.page ?? picked.hovered;
  $("threads").replaceChildren();
  for (const [kind, end] of [["cites", "page"], ["cited-by", "cited"]]) {
    const curves = edges.filter((edge) => edge[end] === page).map(curveOf);
    if (!curves.length) continue;
    $("threads").append(
      shape("path", { class: `thread ${kind}`, d: curves.map(pathOf).join("") }),
      shape("path", { class: `head ${kind}`, d: curves.map(arrowheadOf).join("") }));
  }
}

function conflictElement([one, other]) {
  const curve = curveBetween(one.rect, other.rect);
  const halfway = (axis) => curve.reduce((sum, p, i) => sum + (p[axis] * (i % 3 ? 3 : 1)) / 8, 0);
  const label = shape("g", { class: "label" },
    shape("rect", { x: -31, y: -10, width: 62, height: 20, rx: 10 }), shape("text", {}, "conflict"));
  return shape("g", { class: "conflict" },
    shape("path", { d: pathOf(curve) }),
    ...[curve[0], curve[3]].map(({ x, y }) => shape("circle", { cx: x, cy: y, r: 7 })),
    shape("g", { transform: `translate(${halfway("x")} ${halfway("y")})` }, label));
}

function drawGround(view, tiles) {
  const [ground, { x, y, zoom }, dots] = [$("ground"), camera, devicePixelRatio];
  const [width, height] = [stage.clientWidth, stage.clientHeight].map((n) => Math.round(n * dots));
  if (ground.width !== width || ground.height !== height) Object.assign(ground, { width, height });
  const pen = ground.getContext("2d");
  const style = getComputedStyle(ground);
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(zoom * dots, 0, 0, zoom * dots, x * dots, y * dots);
  // An edge that only passes through the view says nothing there.
  const seen = edges.filter((e) => overlap(e.page.rect, view) || overlap(e.cited.rect, view));
  if (seen.length <= MOST_AMBIENT_EDGES && !picked.lit && !picked.matches) {
    pen.globalAlpha = clamp(3 / Math.sqrt(seen.length), 0.1, 0.5);
    Object.assign(pen, { strokeStyle: style.color, lineWidth: 1 / zoom });
    for (const edge of seen) pen.stroke((edge.path ??= new Path2D(pathOf(curveOf(edge)))));
  }
  for (const [layer, [, accent]] of Object.entries(LAYERS)) {
    pen.fillStyle = style.getPropertyValue(accent);
    for (const page of tiles.filter((tile) => tile.layer === layer)) {
      pen.globalAlpha = isDim(page) ? 0.14 : picked.lit || picked.matches ? 1 : 0.55;
      pen.fillRect(page.rect.x, page.rect.y, page.rect.w, page.rect.h);
    }
  }
}

function draw() {
  isDue = false;
  const { x, y, zoom } = camera;
  const view = visibleRect();
  const inSight = placed.filter((page) => overlap(page.rect, view));
  const isFar = inSight.length > MOST_CARDS;
  const clusters = board.clusters.filter((c) => c.rect.w * zoom > 30 && overlap(c.rect, view));
  drawGround(view, isFar ? inSight : []);
  keepShown(shownClusters, clusters, clusterElement, $("floor"));
  keepShown(shownCards, isFar ? [] : inSight, cardElement, $("cards"));
  for (const [page, card] of shownCards) {
    card.classList.toggle("selected", page === picked.page);
    card.classList.toggle("lit", picked.lit?.has(page) ?? false);
    card.classList.toggle("dim", isDim(page));
  }
  for (const world of [$("floor"), $("cards")]) {
    world.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }
  // What must keep its size on the screen is measured in --px.
  for (const id of ["floor", "threads", "conflicts"]) $(id).style.setProperty("--px", 1 / zoom);
  stage.dataset.distance = isFar ? "far" : zoom < 0.72 ? "middle" : "near";
  stage.style.backgroundPosition = `${x}px ${y}px`;
  $("fit").textContent = `${Math.round(zoom * 100)}%`;
}

function pageAt(event) {
  const { x, y } = onStage(event);
  const point = { x: (x - camera.x) / camera.zoom, y: (y - camera.y) / camera.zoom, w: 0, h: 0 };
  return placed.find((page) => overlap(page.rect, point)) ?? null;
}
