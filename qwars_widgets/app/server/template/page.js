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
  // On a very busy machine the widgets have been seen never to arrive. Try again, twice at most.
  window.addEventListener("load", () => {
    const started = Date.now();
    const retries = history.state?.retries ?? 0;
    const timer = setInterval(() => {
      const shown = document.querySelector("#qw-cells .qw, .qw-output :is(svg, img, pre)");
      const failed = document.getElementById("qw-cells").innerText.includes("model not found");
      if (!failed && !shown && Date.now() - started < 25_000) return;
      clearInterval(timer);
      const again = (failed || !shown) && retries < 2 && document.querySelector(".qw-output");
      history.replaceState(again ? { retries: retries + 1 } : null, "");
      if (again) location.reload();
    }, 500);
  });
  // A page that comes back from the browser's cache has no kernel any more.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}
