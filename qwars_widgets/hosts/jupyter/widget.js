// A page inside an anywidget, with ipycanvas's views as its canvases.

import { stored } from "../../ui/core/script/browser.js";
import { mount } from "../../ui/core/script/page.js";

const TOKEN = "qwars-token";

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

function render({ model, el }) {
  const manager = model.widget_manager;
  // Voila gives up the kernel as the page closes, which may be before a last message.
  const send = (event, buffers) =>
    manager.kernel?.isDisposed || model.send(event, undefined, buffers);
  const page = mount(el, {
    send,
    token: learnerToken,
    isConnected: () => manager.kernel?.connectionStatus === "connected",
    async canvas(key, signal) {
      const view = await manager.create_view(await manager.get_model(key));
      if (signal.aborted) view.remove();
      signal.addEventListener("abort", () => view.remove());
      return view.el;
    },
    async canvasIdle(key) {
      await (await manager.get_model(key)).get("_canvas_manager").currentProcessing;
    },
  });
  const show = () => page.show(model.get("_html"));
  const rejoin = (_, status) => {
    if (status !== "connected") return;
    send({ do: "rejoined" });
    page.rejoin();
  };
  const statusChanged = manager.kernel?.connectionStatusChanged;
  el.style.width = "100%";
  show();
  model.on("change:_html", show);
  model.on("msg:custom", page.request);
  statusChanged?.connect(rejoin);
  return () => {
    model.off("change:_html", show);
    model.off("msg:custom", page.request);
    statusChanged?.disconnect(rejoin);
    page.close();
  };
}

export default { render };
