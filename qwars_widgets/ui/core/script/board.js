// A board's canvas, and the gestures on it.

/** Put the host's canvas in its slot, and tell Python how many device pixels wide it is. */
export async function showCanvas(slot, { host, send, requests, rejoined, signal }) {
  const key = slot.dataset.canvas;
  const action = slot.dataset.do ?? "shown";
  if (action === "shown") {
    requests.await_canvas = async ({ batch }) => {
      await host.canvasIdle(key);
      send({ do: "played", batch });
    };
  }
  const canvas = await host.canvas(key, signal);
  if (signal.aborted) return;
  canvas.removeAttribute("tabindex");
  slot.append(canvas);
  let known = 0;
  const report = () => {
    const pixels = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio);
    if (!pixels || pixels === known) return;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    send({ do: action, pixels, calm, first: !known });
    known = pixels;
  };
  report();
  const observer = new ResizeObserver(report);
  observer.observe(canvas);
  window.addEventListener("resize", report, { signal });
  rejoined(() => {
    known = 0;
    report();
  });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Turn mouse, pen and touch on the board and the gate menu into hovers and drops on cells. */
export function watchPointer(screen, { own, mine, send, act, signal }) {
  let press = null;
  let lastZoom = 0;
  let lastHover = "[null,null]";

  const cellAt = ({ clientX, clientY }) => {
    const [stage] = own(".qw-stage[data-editable]");
    if (!stage) return null;
    const box = stage.getBoundingClientRect();
    const [left, top, right, bottom, columns, wires] = stage.dataset.field.split(",").map(Number);
    const x = ((clientX - box.left) / box.width - left) / (right - left);
    const y = ((clientY - box.top) / box.height - top) / (bottom - top);
    const first = "camp" in stage.dataset ? -1 / columns : 0;
    const frame = stage.closest(".qw-scroller").getBoundingClientRect();
    if (clientX < frame.left || clientX > frame.right) return null;
    if (clientY < frame.top || clientY > frame.bottom) return null;
    if (x < first || x >= 1 || y < 0 || y >= 1) return null;
    return [Math.floor(x * columns), Math.floor(y * wires)];
  };
  const hover = (cell) => {
    const from = press?.cell && String(press.cell) !== String(cell) ? press.cell : null;
    const state = JSON.stringify([cell, from]);
    if (state !== lastHover) send({ do: "hover", cell, from });
    lastHover = state;
  };
  const onCanvas = (event) => event.target.nodeName === "CANVAS" && mine(event.target);
  const release = () => {
    press?.icon?.remove();
    press = null;
  };
  const on = (target, type, listener) =>
    target.addEventListener(type, listener, { signal, capture: true, passive: false });

  // ipycanvas would send every mouse move to Python, and would stop the page from scrolling.
  const swallowed = "mousemove mousedown mouseup mouseout wheel touchstart touchmove touchend";
  for (const type of [...swallowed.split(" "), "touchcancel"]) {
    on(screen, type, (event) => {
      if (!onCanvas(event)) return;
      event.stopPropagation();
      const scroller = event.target.closest(".qw-scroller");
      const fits =
        scroller.scrollWidth <= scroller.clientWidth + 1 &&
        scroller.scrollHeight <= scroller.clientHeight + 1;
      if (type === "wheel" && event.ctrlKey && scroller.matches(".qw-window")) {
        event.preventDefault();
        if (event.timeStamp - lastZoom < 150) return;
        lastZoom = event.timeStamp;
        act({ do: "zoom", value: event.deltaY < 0 ? 1 : -1 });
      }
      if (type === "touchstart" && fits && cellAt(event.touches[0])) event.preventDefault();
    });
  }
  on(screen, "pointerdown", (event) => {
    if (event.button || !mine(event.target)) return;
    const tile = event.target.closest(".qw-tile[data-do=pick]:enabled");
    if (tile) press = { tile, x: event.clientX, y: event.clientY };
    else if (onCanvas(event) && cellAt(event)) {
      press = { cell: cellAt(event) };
      hover(press.cell);
    }
  });
  on(document, "pointermove", (event) => {
    const far = press?.tile && Math.hypot(event.clientX - press.x, event.clientY - press.y) > 8;
    if (far && !press.icon) {
      act({ do: "pick", value: press.tile.value });
      press.icon = document.body.appendChild(press.tile.querySelector("svg").cloneNode(true));
      press.icon.classList.add("qw-dragged");
    }
    if (press?.icon) press.icon.style.translate = `${event.clientX}px ${event.clientY}px`;
    hover(press || onCanvas(event) ? cellAt(event) : null);
  });
  on(document, "pointerup", (event) => {
    if (!press) return;
    const cell = cellAt(event);
    const from = press.cell ?? null;
    release();
    if (!cell) return hover(null);
    act({ do: "drop", cell, from });
    // The gate just placed is under the pointer. Don't at once mark its cell as taken.
    lastHover = JSON.stringify([event.pointerType === "mouse" ? cell : null, null]);
  });
  on(document, "pointercancel", () => {
    release();
    hover(null);
  });
  on(document, "keydown", (event) => {
    if (event.key === "Escape" && own(".qw-stage[data-editable]").length) act({ do: "cancel" });
  });
}
