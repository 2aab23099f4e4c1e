// A worker with Python in it. The first of a tab runs its pages, and a second does their thinking.
// SETTINGS is written above this line, and the folder's name below, as the site is built.

import { loadPyodide } from "../PYTHON_FOLDER/pyodide.js";
import createPyodideModule from "../PYTHON_FOLDER/pyodide.asm.js";

const { large, lock, size: total } = SETTINGS;
const here = new URL("../PYTHON_FOLDER/", import.meta.url).href;
const post = (message) => postMessage(JSON.stringify(message));
let loaded = 0;

// Count the bytes as they come, and mend the type that some hosts give to WebAssembly.
const plainFetch = fetch;
self.fetch = async (address) => {
  const response = await plainFetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  count(response.clone().body.getReader());
  // These are gzipped zip files, under a name that no host tries to help with.
  if (String(address).endsWith(".bin")) {
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  }
  const type = "application/wasm";
  const mistyped = String(address).endsWith(".wasm") && response.headers.get("Content-Type") !== type;
  return mistyped ? new Response(response.body, { headers: { "Content-Type": type } }) : response;
};

async function count(reader) {
  for (let part; !(part = await reader.read()).done; ) {
    const before = Math.floor((50 * loaded) / total);
    loaded += part.value.length;
    if (Math.floor((50 * loaded) / total) > before) post({ do: "loaded", share: loaded / total });
  }
}

/** Python can't wait in the middle of an import, so this request blocks the worker. */
function download(name) {
  if (!large.includes(name)) return undefined;
  const request = new XMLHttpRequest();
  request.open("GET", `${here}${name}.zip`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

async function start() {
  const app = fetch("app.bin").then((response) => response.arrayBuffer());
  const python = await loadPyodide({
    indexURL: here,
    stdLibURL: `${here}standard.bin`,
    lockFileContents: lock,
    createPyodideModule,
  });
  python.FS.writeFile("/app.zip", new Uint8Array(await app));
  python.runPython("import sys; sys.path.insert(0, '/app.zip')");
  const worker = python.pyimport("qwars_widgets.hosts.browser.worker");
  worker.prepare(download);
  if (self.name === "thinker") {
    const { think } = python.pyimport("qwars_widgets.hosts.browser.host");
    return ({ message }) => post({ do: "thought", outcome: think(message.work) });
  }
  const { receive } = worker.Tab((text) => postMessage(text));
  return ({ message, upload }) => {
    receive(JSON.stringify(message), upload);
    if (message.do === "open") post({ do: "ready" });
  };
}

const fail = (error) => post({ do: "failed", cause: String(error.message ?? error) });
const started = start();
started.catch(fail);
self.addEventListener("unhandledrejection", (event) => fail(event.reason));
self.onmessage = ({ data }) => started.then((receive) => receive(data));
