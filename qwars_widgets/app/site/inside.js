// What the site's own Python does as it is built: `node inside.js TASK FOLDER`, beside the runtime.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// Node would print the line that failed, which is all of the runtime.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [task, folder] = process.argv.slice(2);
const python = await loadPyodide(task === "stills" ? { stdLibURL: `${folder}/standard.zip` } : {});
const read = (name) => new Uint8Array(readFileSync(`${folder}/${name}`));

if (task === "compile") {
  const compileArchive = python.runPython(`${readFileSync(`${folder}/compiler.py`)}\ncompile_archive`);
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".zip"))) {
    python.FS.writeFile("/source.zip", read(name));
    compileArchive("/source.zip", "/compiled.zip");
    writeFileSync(`${folder}/${name}`, python.FS.readFile("/compiled.zip"));
  }
} else {
  python.FS.writeFile("/app.zip", read("app.zip"));
  python.runPython("import sys; sys.path.insert(0, '/app.zip')");
  const worker = python.pyimport("qwars_widgets.hosts.browser.worker");
  worker.prepare((name) => (readdirSync(folder).includes(`${name}.zip`) ? read(`${name}.zip`).buffer : undefined));
  writeFileSync(`${folder}/stills.json`, worker.stills(readFileSync(`${folder}/stills.json`, "utf8")));
}
