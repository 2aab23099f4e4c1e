// Buttons that lie over a picture. Tab stops at one of them, and the arrow keys reach the rest.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAGES = { PageUp: "back", PageDown: "forward" };

function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** The nearest button that way, where straying to the side counts for more. */
function neighbour(picture, from, [dx, dy]) {
  const [x, y] = centreOf(from);
  let [best, least] = [null, Infinity];
  for (const spot of picture.querySelectorAll("button:not([aria-hidden])")) {
    const [sx, sy] = centreOf(spot);
    const ahead = (sx - x) * dx + (sy - y) * dy;
    const cost = ahead + 1.5 * Math.abs((sx - x) * dy - (sy - y) * dx);
    if (ahead > 1 && cost < least) [best, least] = [spot, cost];
  }
  return best;
}

/** `data-spots` names the action, if any, that Page Up and Page Down send. */
export function watchSpots(picture, { act, signal }) {
  const pressed = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const turn = picture.dataset.spots;
    if (event.key in WAYS) neighbour(picture, event.target, WAYS[event.key])?.focus();
    else if (turn && event.key in PAGES) act({ do: turn, value: PAGES[event.key] });
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  picture.addEventListener("keydown", pressed, { signal });
}
