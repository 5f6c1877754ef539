// Table geometry for drawing. Places are {x, y} in inches with course 12 along +y; the picture's y runs the other way.

export const UNITS = 20;
const RADIANS_A_POINT = Math.PI / 6;

export const place = ([x, y]) => ({ x, y });
export const drawn = ({ x, y }) => `${(x * UNITS).toFixed(1)} ${(-y * UNITS).toFixed(1)}`;
export const line = (places) => `M${places.map(drawn).join("L")}`;
export const distance = (one, other) => Math.hypot(other.x - one.x, other.y - one.y);
export const clock = (course) => ((((course - 1) % 12) + 12) % 12) + 1;
export const turnBetween = (from, to) => clock(to - from + 6) - 6;
export const bearing = (from, to) => Math.atan2(to.x - from.x, to.y - from.y) / RADIANS_A_POINT;
export const courseToward = (from, to) => clock(Math.round(bearing(from, to)));
export const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

export function ahead({ x, y }, course, length) {
  return { x: x + Math.sin(course * RADIANS_A_POINT) * length, y: y + Math.cos(course * RADIANS_A_POINT) * length };
}

// The nearest place to `goal` within `reach`, in whole hundredths that rounding cannot push out of reach.
export function within(start, goal, reach) {
  const [gap, most] = [distance(start, goal), Math.max(0, reach - 0.01)];
  if (!most) return { x: start.x, y: start.y };
  const { x, y } = gap <= most ? goal : between(start, goal, most / gap);
  return { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 };
}

export function along(path, share) {
  const legs = path.slice(1).map((end, index) => distance(path[index], end));
  let left = share * legs.reduce((sum, leg) => sum + leg, 0);
  for (const [index, leg] of legs.entries()) {
    if (leg && left <= leg) return between(path[index], path[index + 1], left / leg);
    left -= leg;
  }
  return path.at(-1);
}

export function nearest(candidates, measure) {
  return candidates.reduce((best, each) => (measure(each) < measure(best) ? each : best));
}

export function corners({ west, south, east, north }) {
  return [[west, south], [east, south], [east, north], [west, north]].map(place);
}

export function nearestIn({ west, south, east, north }, { x, y }) {
  return { x: Math.min(Math.max(x, west), east), y: Math.min(Math.max(y, south), north) };
}
