// Finding a way between two cards along the streets, the gaps between cards.

const HALF_STREET = board.gap / 2;
const BEND_COST = 90;
// Above 1, the search heads for its goal and accepts a way that is a little longer than the best.
const HASTE = edges.length > MOST_AMBIENT_EDGES ? 2.5 : 1.2;

// A card's block reaches to the middle of the streets around it. A cluster's title is part of
// the blocks under it, so that no line strikes it through.
for (const page of placed) {
  const { x, y, w, h } = page.rect;
  const [left, right] = [x - HALF_STREET, x + w + HALF_STREET];
  page.block = { left, right, top: y - page.headroom - HALF_STREET, bottom: y + h + HALF_STREET };
}

const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

// The index of the first item that passes a test which all later items pass too.
function firstThat(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

// Avenues are the streets that run down the board. Each has the `turnings` off it, the blocks
// that stand `across` it, and those `beside` it, before the next avenue to the right.
const avenues = ascending(placed.flatMap(({ block }) => [block.left, block.right]))
  .map((x, number) => ({ x, number, turnings: [], across: [], beside: [] }));
const avenueAt = (x) => avenues[firstThat(avenues, (avenue) => avenue.x >= x)];
for (const { block } of [...placed].sort((a, b) => a.block.top - b.block.top)) {
  for (const avenue of avenues.slice(avenueAt(block.left).number, avenueAt(block.right).number + 1)) {
    avenue.turnings.push(block.top, block.bottom);
    if (avenue.x < block.right) avenue.beside.push(block);
    if (avenue.x < block.right && avenue.x > block.left) avenue.across.push(block);
  }
}
for (const avenue of avenues) avenue.turnings = ascending(avenue.turnings);

const isBlocked = (blocks, top, bottom) =>
  blocks[firstThat(blocks, (block) => block.bottom > top)]?.top < bottom;

// The places one step on: the avenue to each side, and the turning or the goal above and below.
function stepsFrom({ avenue, y }, goalY) {
  const steps = [];
  const [before, after] = [avenues[avenue.number - 1], avenues[avenue.number + 1]];
  if (before && !isBlocked(before.beside, y, y)) steps.push([before, y]);
  if (after && !isBlocked(avenue.beside, y, y)) steps.push([after, y]);
  const { turnings } = avenue;
  const above = turnings[firstThat(turnings, (turning) => turning >= y) - 1];
  const below = turnings[firstThat(turnings, (turning) => turning > y)];
  for (const turning of [above, below]) {
    if (turning === undefined) continue;
    const next = (goalY - y) * (turning - goalY) > 0 ? goalY : turning;
    if (!isBlocked(avenue.across, Math.min(y, next), Math.max(y, next))) steps.push([avenue, next]);
  }
  return steps;
}

// An A* search from either side of one card to either side of the other. It returns the corners
// of the way, which starts and ends with a stretch of avenue. `toll` prices a crowded stretch.
function wayBetween(from, to, toll) {
  const goalY = centre(to.rect).y;
  const sidesOf = ({ block }) => [avenueAt(block.left), avenueAt(block.right)];
  const goals = sidesOf(to);
  const open = []; // The most promising is last.
  const cheapest = new Map();
  const reach = (avenue, y, isLevel, cost, last) => {
    const key = (y * avenues.length + avenue.number) * 2 + isLevel;
    if (cheapest.has(key) && cheapest.get(key) <= cost + BEND_COST / 2) return;
    cheapest.set(key, cost);
    const across = Math.min(Math.abs(avenue.x - goals[0].x), Math.abs(avenue.x - goals[1].x));
    const promise = cost + HASTE * (across + Math.abs(y - goalY));
    const place = { avenue, y, isLevel, cost, promise, last };
    open.splice(firstThat(open, (other) => other.promise < promise), 0, place);
  };
  for (const avenue of sidesOf(from)) reach(avenue, centre(from.rect).y, false, 0, null);
  // Blocks never overlap, so their rims join up, and the goal is always reached.
  for (;;) {
    const place = open.pop();
    if (place.y === goalY && !place.isLevel && goals.includes(place.avenue)) return cornersTo(place);
    const here = { x: place.avenue.x, y: place.y };
    if (place.y === goalY && goals.includes(place.avenue)) reach(place.avenue, goalY, false, place.cost, place);
    for (const [avenue, y] of stepsFrom(place, goalY)) {
      const isLevel = y === place.y;
      const length = Math.abs(avenue.x - here.x) + Math.abs(y - here.y);
      const bend = isLevel === place.isLevel ? 0 : BEND_COST;
      reach(avenue, y, isLevel, place.cost + length * toll(here, { x: avenue.x, y }) + bend, place);
    }
  }
}

function cornersTo(end) {
  const corners = [{ x: end.avenue.x, y: end.y }];
  for (let place = end; place; place = place.last) {
    const { last } = place;
    if (!last) corners.push({ x: place.avenue.x, y: place.y });
    else if (last.isLevel !== place.isLevel) corners.push({ x: last.avenue.x, y: last.y });
  }
  return corners.reverse();
}
