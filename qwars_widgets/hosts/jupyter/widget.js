// A page inside an anywidget, with ipycanvas's views as its canvases.

import { mount } from "../../ui/core/script/page.js";

function render({ model, el }) {
  const manager = model.widget_manager;
  // Voila gives up the kernel as the page closes, which may be before a last message.
  const send = (event, buffers) =>
    manager.kernel?.isDisposed || model.send(event, undefined, buffers);
  const page = mount(el, {
    send,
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
