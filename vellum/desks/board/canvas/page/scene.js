// Drawing. Only what is in sight becomes an element; from afar, cards are tiles on a bitmap.

const MOST_CARDS = 420;
const LAYERS = {
  sources: ["Sources", "--accent-a", "File evidence with", "vellum board add-source TYPE TITLE"],
  ideas: ["Ideas", "--accent-b", "Record a judgment with", "vellum board add-idea TITLE"],
  output: ["Output", "--accent-c", "Start the result with", "vellum board assemble"],
  board: ["Board", "--accent-d", "For scratch work, put any Markdown file in", "board/"],
};
const shownCards = new Map();
const shownClusters = new Map();
let isDue = false;
let threadsDue = 0;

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
  if (page.changed.length) {
    const names = page.changed.map((source) => source.title).join("; ");
    card.append(element("p", "flag", "Source changed", element("span", "", `: ${names}`)));
  }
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

function shape(tag, attributes, ...children) {
  const made = document.createElementNS($("threads").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function drawThreads() {
  const page = picked.page ?? picked.hovered;
  const again = () => {
    cancelAnimationFrame(threadsDue);
    threadsDue = requestAnimationFrame(drawThreads);
  };
  $("threads").replaceChildren();
  for (const [kind, end] of [["cites", "page"], ["cited-by", "cited"]]) {
    const lines = linesOf(edges.filter((edge) => edge[end] === page), again);
    if (!lines.length) continue;
    $("threads").append(
      shape("path", { class: `thread ${kind}`, d: lines.map(pathOf).join("") }),
      shape("path", { class: `head ${kind}`, d: lines.map(endsOf).join("") }));
  }
}

function conflictElement(line) {
  const label = shape("g", { class: "label" },
    shape("rect", { x: -31, y: -9, width: 62, height: 18, rx: 9 }), shape("text", {}, "conflict"));
  return shape("g", { class: "conflict" },
    shape("path", { d: pathOf(line) }),
    ...[line[0], line.at(-1)].map(({ x, y }) => shape("circle", { cx: x, cy: y, r: 7 })),
    shape("g", { transform: labelPlace(line) }, label));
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
    Object.assign(pen, { strokeStyle: style.color, fillStyle: style.color, lineWidth: Math.max(0.8 / zoom, 1.4) });
    for (const line of linesOf(seen, redraw)) {
      pen.globalAlpha = clamp(4 / Math.sqrt(seen.length), 0.2, 0.8);
      pen.stroke((line.path ??= new Path2D(pathOf(line))));
      pen.globalAlpha = 1;
      pen.fill((line.ends ??= new Path2D(endsOf(line))));
    }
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
