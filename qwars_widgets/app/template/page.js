// Voila frees a kernel on `beforeunload`, which phones and closing tabs often skip.
{
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);
  let freed = false;
  window.addEventListener("beforeunload", () => (freed = Boolean(window.jupyterapp?.widgetManager)));
  window.addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    if (!freed) navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  // Someone who is waiting for another player's move clicks nothing, and must still be told.
  let wasConnected = false;
  setInterval(() => {
    const connected = window.jupyterapp?.widgetManager?.kernel?.connectionStatus === "connected";
    if (connected === wasConnected || freed) return;
    document.getElementById("qw-offline").hidden = wasConnected = connected;
  }, 1000);
  // On a very busy machine the widgets have been seen never to arrive. Try once more.
  window.addEventListener("load", () =>
    setTimeout(() => {
      const stalled = document.querySelector(".qw-output") && !document.querySelector("#qw-cells .qw");
      const [{ type }] = performance.getEntriesByType("navigation");
      if (stalled && type !== "reload" && !document.querySelector(".qw-output :is(svg, img, pre)")) {
        location.reload();
      }
    }, 25_000),
  );
  // A page that comes back from the browser's cache has no kernel any more.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}
