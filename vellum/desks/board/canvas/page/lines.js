// A line's shape. It takes a track of its own in each street, and a door of its own on each card.
// Only lines to the same card share by choice, so wherever lines join, they end alike.

const TRACK = 5;
const SPREAD = 12; // How far from the middle of a street a track may lie.
const DOOR = 20;
const STRETCH = 24;
const CONFLICT = 0x8000; // Owners from here up are conflicts.
const MOST_ROUTING_MS = 60;
// For each track, the owner of each stretch of it. An upright track is named by its x.
const owners = { x: new Map(), y: new Map() };
const stretchAt = (along) => Math.max(Math.floor(along / STRETCH) + 2, 0);

function multiples(step, least, most) {
  const found = [];
  for (let at = Math.ceil(least / step) * step; at <= most; at += step) found.push(at);
  return found;
}
const tracksAround = (middle) => multiples(TRACK, middle - SPREAD, middle + SPREAD);

// Takes the track that is least in the way of other lines, and of those the nearest to `wish`.
function takeTrack(axis, tracks, wish, ends, owner) {
  const [first, last] = [Math.min(...ends) - SPREAD, Math.max(...ends) + SPREAD].map(stretchAt);
  let best = { cost: Infinity };
  for (const track of tracks) {
    const taken = owners[axis].get(track) ?? [];
    let cost = Math.abs(track - wish) / 1000;
    for (let n = first; n <= last && n < taken.length; n++) {
      if (taken[n]) cost += taken[n] === owner ? -0.2 : taken[n] >= CONFLICT ? 20 : 1;
    }
    // Where there is room, lines leave a track free between them, and are easier to follow.
    for (const beside of [track - TRACK, track + TRACK]) {
      const stretches = owners[axis].get(beside)?.subarray(first, last + 1) ?? [];
      for (const other of stretches) if (other && other !== owner) cost += 0.2;
    }
    if (cost < best.cost) best = { cost, track };
  }
  if (!owners[axis].has(best.track)) {
    const length = axis === "x" ? everything.h : everything.w;
    owners[axis].set(best.track, new Uint16Array(stretchAt(length) + 4));
  }
  const taken = owners[axis].get(best.track);
  for (let n = first; n <= last; n++) taken[n] ||= owner;
  return best.track;
}

// A full street costs more, so that lines spread out. On a large board all would be full.
function tollFor(owner) {
  if (edges.length > MOST_AMBIENT_EDGES) return () => 1;
  return (a, b) => {
    const [axis, along] = a.x === b.x ? ["x", "y"] : ["y", "x"];
    const stretch = stretchAt((a[along] + b[along]) / 2);
    const isFree = (track) => [0, owner].includes(owners[axis].get(track)?.[stretch] ?? 0);
    return tracksAround(a[axis]).some(isFree) ? 1 : 3;
  };
}

// The corners of a line from the side of one card to the side of another.
function lineBetween(from, to, owner) {
  const way = wayBetween(from, to, tollFor(owner));
  const points = way.map((corner) => ({ ...corner }));
  for (let n = 1; n < way.length; n++) {
    const [axis, along] = n % 2 ? ["x", "y"] : ["y", "x"];
    const [middle, ends] = [way[n][axis], [way[n - 1][along], way[n][along]]];
    // The doors are not chosen yet, and may lie anywhere on their cards' sides.
    if (n === 1) ends.push(ends[0] - 2 * DOOR, ends[0] + 2 * DOOR);
    if (n === way.length - 1) ends.push(ends[1] - 2 * DOOR, ends[1] + 2 * DOOR);
    points[n - 1][axis] = points[n][axis] = takeTrack(axis, tracksAround(middle), middle, ends, owner);
  }
  const door = ({ rect }, corner, wish) => {
    const x = corner.x < rect.x ? rect.x : rect.x + rect.w;
    const doors = multiples(DOOR, rect.y + DOOR / 2, rect.y + rect.h - DOOR / 2);
    // It holds the street's whole width, lest a door opposite seem to carry the line on.
    const opposite = x + Math.sign(corner.x - x) * (board.gap - SPREAD);
    corner.y = takeTrack("y", doors, wish, [x, opposite], owner);
    return { x, y: corner.y };
  };
  // A conflict across one street keeps to the top, where its label hides no other line's end.
  const isAcross = owner >= CONFLICT && way.length === 2 && from.rect.y === to.rect.y;
  const end = door(to, points.at(-1), isAcross ? to.rect.y : centre(to.rect).y);
  const start = door(from, points[0], points.length > 2 ? centre(from.rect).y : end.y);
  return [start, ...points, end];
}

const placeOf = new Map(placed.map((page, number) => [page, number]));
const conflictLines = conflicts.map(([one, other], n) => lineBetween(one, other, CONFLICT + (n % CONFLICT)));

// The lines of these references. Those that there is no time for are left to a later frame.
function linesOf(wanted, again) {
  const deadline = performance.now() + MOST_ROUTING_MS;
  for (const edge of wanted) {
    if (edge.line) continue;
    if (performance.now() > deadline) {
      again();
      break;
    }
    edge.line = lineBetween(edge.page, edge.cited, 1 + (placeOf.get(edge.cited) % (CONFLICT - 1)));
  }
  return wanted.map((edge) => edge.line).filter(Boolean);
}

// Corners are rounded, so that a turn cannot be taken for a crossing.
function pathOf(line) {
  const towards = (from, to) => {
    const share = Math.min(10 / (distance(from, to) || 1), 0.5);
    return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
  };
  const turns = line.slice(1, -1).map((corner, n) =>
    `L${towards(corner, line[n])}Q${corner.x} ${corner.y} ${towards(corner, line[n + 2])}`);
  return `M${line[0].x} ${line[0].y}${turns.join("")}L${line.at(-1).x} ${line.at(-1).y}`;
}

// A dot on the card that cites, and an arrowhead on the card that is cited.
function endsOf(line) {
  const [start, tip] = [line[0], line.at(-1)];
  const back = tip.x + 15 * Math.sign(line.at(-2).x - tip.x);
  const dot = `M${start.x - 6} ${start.y}a6 6 0 0 0 12 0a6 6 0 0 0 -12 0Z`;
  return `${dot}M${tip.x} ${tip.y}L${back} ${tip.y - 8}L${back} ${tip.y + 8}Z`;
}

// Where a line's label lies: along its longest stretch, or just above a line between neighbours.
function labelPlace(line) {
  const stretches = line.slice(2, -1).map((point, n) => [line[n + 1], point]);
  const [a, b] = stretches.reduce((best, each) => (distance(...each) > distance(...best) ? each : best));
  if (distance(a, b) < DOOR) return `translate(${(line[0].x + line.at(-1).x) / 2} ${a.y - DOOR})`;
  return `translate(${(a.x + b.x) / 2} ${(a.y + b.y) / 2}) rotate(${a.x === b.x ? -90 : 0})`;
}
