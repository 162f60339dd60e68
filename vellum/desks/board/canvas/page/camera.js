// Panning and zooming. A point of the board is at `point * zoom + offset` on the screen.

const stage = $("stage");
const camera = { x: 0, y: 0, zoom: 1, wasDragged: false, showsAll: true };
const everything = around(board.areas.map((area) => area.rect));
const MARGIN = 24;
const MOST_ZOOM = 2.5;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let flight = 0;

// The part of the stage that the reader leaves free. On a phone, the reader covers it all.
function freeSize() {
  const beside = stage.clientWidth - $("reader").offsetWidth;
  return { w: beside > 240 ? beside : stage.clientWidth, h: stage.clientHeight };
}

function zoomToHold(rect, { w, h } = freeSize()) {
  return Math.max(Math.min((w - 2 * MARGIN) / rect.w, (h - 2 * MARGIN) / rect.h), 0.001);
}

function visibleRect() {
  const { x, y, zoom } = camera;
  return { x: -x / zoom, y: -y / zoom, w: stage.clientWidth / zoom, h: stage.clientHeight / zoom };
}

function moveCamera(to) {
  cancelAnimationFrame(flight);
  Object.assign(camera, to, { showsAll: false });
  redraw();
}

function flyTo(rect, zoom, atOnce = calm.matches) {
  const { w, h } = freeSize();
  const middle = centre(rect);
  const to = { x: w / 2 - middle.x * zoom, y: h / 2 - middle.y * zoom, zoom };
  const from = { ...camera };
  const start = performance.now();
  const step = () => {
    const time = atOnce ? 1 : Math.min((performance.now() - start) / 280, 1);
    const between = (key) => from[key] + (to[key] - from[key]) * (1 - (1 - time) ** 3);
    Object.assign(camera, { x: between("x"), y: between("y"), zoom: between("zoom") });
    draw();
    if (time < 1) flight = requestAnimationFrame(step);
  };
  moveCamera({});
  step();
}

function fit(rect, atOnce) {
  flyTo(rect, Math.min(zoomToHold(rect), 1), atOnce);
  camera.showsAll = rect === everything;
}

// Moves no further than it must, when the card is out of sight, or too small to read.
function reveal(rect) {
  const { w, h } = freeSize();
  const { x, y, zoom } = camera;
  const [left, top] = [rect.x * zoom + x, rect.y * zoom + y];
  const beyond = (start, size, room) => (start - clamp(start, MARGIN, room - MARGIN - size)) / zoom;
  const [dx, dy] = [beyond(left, rect.w * zoom, w), beyond(top, rect.h * zoom, h)];
  camera.showsAll = false;
  if (zoom < 0.25 || zoom > zoomToHold(rect)) flyTo(rect, Math.min(0.8, zoomToHold(rect)));
  else if (!overlap(rect, visibleRect())) flyTo(rect, zoom);
  else if (dx || dy) flyTo({ x: dx - x / zoom, y: dy - y / zoom, w: w / zoom, h: h / zoom }, zoom);
}

const pan = (dx, dy) => moveCamera({ x: camera.x + dx, y: camera.y + dy });

function zoomBy(factor, at = centre({ x: 0, y: 0, ...freeSize() })) {
  const least = Math.min(zoomToHold(everything) * 0.7, 0.3);
  const zoom = clamp(camera.zoom * factor, least, MOST_ZOOM);
  const kept = (axis) => at[axis] - ((at[axis] - camera[axis]) * zoom) / camera.zoom;
  moveCamera({ x: kept("x"), y: kept("y"), zoom });
}

function onStage(event) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  const unit = event.deltaMode ? 24 : 1;
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  if (event.ctrlKey || event.metaKey) zoomBy(Math.exp(-clamp(dy, -24, 24) / 100), onStage(event));
  else if (event.shiftKey) pan(-dx - dy, 0);
  else pan(-dx, -dy);
}, { passive: false });

const pointers = new Map();
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

stage.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  pointers.set(event.pointerId, onStage(event));
  camera.wasDragged = false;
});

stage.addEventListener("pointermove", (event) => {
  const [last, now] = [pointers.get(event.pointerId), onStage(event)];
  if (!last || (!camera.wasDragged && distance(last, now) < 4)) return;
  camera.wasDragged = true;
  stage.setPointerCapture(event.pointerId);
  stage.classList.add("dragging");
  const other = [...pointers.values()].find((point) => point !== last);
  if (other) zoomBy(distance(now, other) / (distance(last, other) || 1), other);
  else pan(now.x - last.x, now.y - last.y);
  pointers.set(event.pointerId, now);
});

for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, (event) => {
    pointers.delete(event.pointerId);
    stage.classList.remove("dragging");
  });
}
stage.addEventListener("dragstart", (event) => event.preventDefault());
// The browser would scroll to a focused link, and leave the camera wrong.
stage.addEventListener("scroll", () => stage.scrollTo(0, 0));
