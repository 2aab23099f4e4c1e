// Shows a panel's HTML and reports what the user does with it. All rules live in Python.

const LAST_GAME = "qwars-last-game";
const TOKEN = "qwars-token";

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // A browser may forbid storage.
  }
}

/** This browser's secret. A cookie outlasts a change of port, and storage outlasts a cookie. */
function learnerToken() {
  const cookie = document.cookie.match(new RegExp(`(?:^|; )${TOKEN}=([0-9a-f]{48})`))?.[1];
  const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const token = cookie ?? stored((storage) => storage.getItem(TOKEN)) ?? fresh;
  document.cookie = `${TOKEN}=${token}; path=/; max-age=34560000; samesite=strict`;
  stored((storage) => storage.setItem(TOKEN, token));
  return token;
}

/** Say whose lesson this is once its boards are painted, which a database would hold up. */
function greetWhenPainted(send, signal) {
  const deadline = performance.now() + 5000;
  const blank = (stage) => stage.offsetWidth && !(stage.querySelector("canvas")?.width > 1);
  const waiting = () =>
    document.querySelector(".qw-output:not(:has(.qw, svg, img, pre))") ||
    [...document.querySelectorAll(".qw-stage")].some(blank);
  const timer = setInterval(() => {
    if (waiting() && performance.now() < deadline) return;
    clearInterval(timer);
    send({ do: "hello", token: learnerToken() });
  }, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
}

async function copyLink(control) {
  const address = new URL(control.dataset.copy, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    control.textContent = "Copied";
  } catch {
    prompt("Copy this link:", address); // The clipboard is closed to plain HTTP.
  }
}

/** Change `node`'s children to match `wanted`'s, so that focus and live regions survive. */
function morph(node, wanted) {
  const fresh = [...wanted.childNodes];
  fresh.forEach((next, index) => {
    const old = node.childNodes[index];
    if (!old) node.append(next);
    else if (identity(old) !== identity(next)) old.replaceWith(next);
    else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== next.data) old.data = next.data;
    } else if (!old.isEqualNode(next)) {
      copyAttributes(old, next);
      if (!old.dataset.widget) morph(old, next);
    }
  });
  while (node.childNodes.length > fresh.length) node.lastChild.remove();
}

function identity(node) {
  return [node.nodeName, node.dataset?.widget, node.dataset?.key].join();
}

function copyAttributes(old, next) {
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (name === "checked") old.checked = value !== null;
    if (name === "value" && old !== document.activeElement) old.value = value ?? "";
  }
}

/** Keep a view of each widget that the HTML leaves a slot for. */
function childViews(manager, own, onMount) {
  const views = new Map();
  const update = (slots = own("[data-widget]")) => {
    for (const [slot, view] of views) {
      if (slots.includes(slot)) continue;
      views.delete(slot);
      view.then((shown) => shown?.remove());
    }
    for (const slot of slots.filter((each) => !views.has(each))) {
      const view = manager.get_model(slot.dataset.widget).then(async (model) => {
        const shown = await manager.create_view(model);
        slot.append(shown.el);
        onMount(shown.el);
        return shown;
      });
      views.set(slot, view.catch(console.error));
    }
  };
  return update;
}

/** Tell Python how many device pixels wide the canvas is, now and whenever that changes. */
function watchCanvas(canvas, send, signal) {
  canvas.removeAttribute("tabindex");
  let known = 0;
  const report = () => {
    const pixels = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio);
    if (!pixels || pixels === known) return;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    send({ do: "shown", pixels, calm, first: !known });
    known = pixels;
  };
  report();
  const observer = new ResizeObserver(report);
  observer.observe(canvas);
  window.addEventListener("resize", report, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Turn mouse, pen and touch on the board and the gate menu into hovers and drops on cells. */
function watchPointer(el, own, mine, send, act, signal) {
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
    on(el, type, (event) => {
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
  on(el, "pointerdown", (event) => {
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

/** Report buttons, checkboxes, forms and chosen files that name an action. */
function watchControls(el, mine, act, signal) {
  const on = (type, selector, listener) =>
    el.addEventListener(
      type,
      (event) => {
        const control = event.target.closest(selector);
        if (control && mine(control)) listener(control, control.dataset.do, event);
      },
      { signal },
    );
  on("click", "button[data-do]", (control, name) => act({ do: name, value: control.value }));
  on("click", "button[data-copy]", copyLink);
  on("change", "[type=checkbox][data-do]", (control, name) =>
    act({ do: name, name: control.name, value: control.checked }),
  );
  on("submit", "form[data-do]", (form, name, event) => {
    event.preventDefault();
    act({ ...Object.fromEntries(new FormData(form)), do: name });
    if (form.elements.text) form.reset();
  });
  on("input", "form[data-edit]", (form) =>
    act({ ...Object.fromEntries(new FormData(form)), do: form.dataset.edit }),
  );
  on("change", "[type=file][data-do]", async (control, name) => {
    const [file] = control.files;
    if (!file) return;
    // Python refuses a large file by its size, so its content need not travel.
    const content = await file.slice(0, file.size > 5e6 ? 0 : file.size).arrayBuffer();
    act({ do: name, name: file.name, size: file.size }, [content]);
    control.value = "";
  });
}

/** Change the app's views in place. Only our own page has an address bar to keep in step. */
function watchAddress(el, send, act, signal) {
  const ownPage = "qwars" in document.body.dataset;
  el.addEventListener(
    "click",
    (event) => {
      // Voila would swallow a link that carries a command for JupyterLab.
      if (ownPage && event.target.closest("[data-commandlinker-command]")) event.stopPropagation();
      const link = event.target.closest('a[href^="?"]');
      if (!link || (ownPage && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
      event.preventDefault();
      act({ do: "go", value: link.getAttribute("href") });
    },
    { signal },
  );
  if (ownPage) {
    const back = () => act({ do: "return", value: location.search });
    window.addEventListener("popstate", back, { signal });
  }
  const remembered = stored((storage) => storage.getItem(LAST_GAME));
  send({ do: "hello", remembered, token: learnerToken() });
  return ({ value, push, remember }) => {
    if (remember) stored((storage) => storage.setItem(LAST_GAME, remember));
    if (!ownPage) return;
    history[push && value !== location.search ? "pushState" : "replaceState"](null, "", value);
    if (push) window.scrollTo(0, 0);
  };
}

/** Change the page, keeping the middle of a zoomed board in place, and a march in view. */
function keepingPlace(frame, change) {
  const [width, height] = [frame?.scrollWidth, frame?.scrollHeight];
  const [x, y] = [frame?.scrollLeft + frame?.clientWidth / 2, frame?.scrollTop + frame?.clientHeight / 2];
  const scale = frame?.style.getPropertyValue("--scale");
  change();
  if (!frame) return;
  if (scale !== frame.style.getPropertyValue("--scale")) {
    frame.scrollLeft = (x / width) * frame.scrollWidth - frame.clientWidth / 2;
    frame.scrollTop = (y / height) * frame.scrollHeight - frame.clientHeight / 2;
  }
  const ahead = frame.dataset.follow * frame.scrollWidth - frame.scrollLeft;
  if (ahead < 0.1 * frame.clientWidth || ahead > 0.8 * frame.clientWidth) {
    frame.scrollBy({ left: ahead - frame.clientWidth / 2, behavior: "smooth" });
  }
}

/** Tell a kernel that follows the database that its page is open, and notice if it has died. */
function keepPulse(period, kernel, send, signal) {
  const page = "qwars" in document.body.dataset ? location.origin + location.pathname : "";
  const warn = (lost) => document.getElementById("qw-offline")?.toggleAttribute("hidden", !lost);
  let unanswered = 0;
  const pulse = () => send({ do: "pulse", page });
  const timer = setInterval(() => {
    if (unanswered++) warn(true);
    pulse();
  }, period);
  pulse();
  // A hidden tab's timers slow down, so catch up when it is shown again.
  document.addEventListener("visibilitychange", () => document.hidden || pulse(), { signal });
  window.addEventListener("pagehide", () => send({ do: "gone" }), { signal });
  const rejoin = (_, status) => status === "connected" && send({ do: "rejoined", page });
  kernel?.connectionStatusChanged?.connect(rejoin);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    kernel?.connectionStatusChanged?.disconnect(rejoin);
  });
  return () => {
    unanswered = 0;
    warn(false);
  };
}

function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function render({ model, el }) {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const manager = model.widget_manager;
  const mine = (node) => node.closest(".qw") === el;
  const own = (selector) => [...el.querySelectorAll(selector)].filter(mine);
  // Voila gives up the kernel as the page closes, which may be before a last message.
  const send = (event, buffers) =>
    manager.kernel?.isDisposed || model.send(event, undefined, buffers);
  const act = (event, buffers) => {
    const connected = manager.kernel?.connectionStatus === "connected";
    document.getElementById("qw-offline")?.toggleAttribute("hidden", connected);
    const seen = own("[data-seen]")[0]?.dataset.seen;
    send({ ...event, seen, by_user: true }, buffers);
  };
  const mountChildren = childViews(manager, own, (child) => {
    if (child.nodeName === "CANVAS") watchCanvas(child, send, signal);
    showLastMove();
  });
  const showLastMove = () => own("[role=log]")[0]?.scrollTo(0, 1e6);
  const update = () => {
    const template = document.createElement("template");
    template.innerHTML = model.get("_html");
    const logged = own("[role=log] li").length;
    const alerts = own("[role=alert]").length;
    keepingPlace(own(".qw-window")[0], () => morph(el, template.content));
    mountChildren();
    if (own("[role=log] li").length !== logged) showLastMove();
    if (own("[role=alert]").length > alerts) own("[role=alert]")[0].scrollIntoView(false);
  };

  el.classList.add("qw");
  update();
  watchControls(el, mine, act, signal);
  if (own(".qw-stage").length) watchPointer(el, own, mine, send, act, signal);
  if (own("[data-step]").length) greetWhenPainted(send, signal);

  const period = model.get("_pulse_ms");
  const requests = {
    download,
    look({ at, rewind }) {
      setTimeout(() => {
        own(at)[0]?.scrollIntoView({ block: "nearest" });
        if (rewind) own(".qw-window")[0]?.scrollTo(0, 0);
      }, 100);
    },
    nudge: ({ after }) => setTimeout(() => send({ do: "nudged" }), after),
    address: own("[data-app]").length && watchAddress(el, send, act, signal),
    pulsed: period && keepPulse(period, manager.kernel, send, signal),
    retype({ text }) {
      const [box] = own("input[name=text]");
      if (!box || box.value) return;
      box.value = text;
      if (box === document.activeElement) box.select();
    },
    async await_canvas({ canvas, batch }) {
      await (await manager.get_model(canvas)).get("_canvas_manager").currentProcessing;
      send({ do: "played", batch });
    },
  };
  model.on("change:_html", update);
  model.on("msg:custom", (request) => signal.aborted || requests[request.do]?.(request));
  return () => {
    lifetime.abort();
    mountChildren([]);
  };
}

export default { render };
