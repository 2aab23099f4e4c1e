// Changing the page to new HTML, so that focus, typing, canvases and live regions survive.

let patched = 0;

/** Returns a function that makes `root` show some HTML. */
export function patcher(root) {
  const prefix = `qw${(patched += 1)}`;
  let keepsValue = false;
  const callbacks = {
    beforeNodeMorphed(old, next) {
      const same = old.defaultValue === next.defaultValue;
      keepsValue = "defaultValue" in old && (same || old === document.activeElement);
      return !(old.dataset?.canvas || old.isEqualNode(next));
    },
    beforeAttributeUpdated: (name) => name !== "open" && !(name === "value" && keepsValue),
  };
  return (html) => {
    const template = document.createElement("template");
    template.innerHTML = html;
    // Idiomorph makes an element anew when its id changes, and otherwise keeps it.
    for (const each of template.content.querySelectorAll("[data-screen], [data-canvas], [data-key]")) {
      const { screen, canvas, key, do: action } = each.dataset;
      const name = [screen, canvas, action, key].join("-");
      each.setAttribute("id", `${prefix}-${name.replace(/\W/g, (c) => `_${c.charCodeAt(0)}`)}`);
    }
    const wanted = [...template.content.childNodes];
    keepingPlace(root.querySelector(".qw-window"), () =>
      Idiomorph.morph(root, wanted, { morphStyle: "innerHTML", callbacks }),
    );
  };
}

/** Change the page, keeping the middle of a zoomed board in place, and a march in view. */
function keepingPlace(frame, change) {
  if (!frame) return change();
  const [width, height] = [frame.scrollWidth, frame.scrollHeight];
  const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
  const scale = frame.style.getPropertyValue("--scale");
  change();
  if (scale !== frame.style.getPropertyValue("--scale")) {
    frame.scrollLeft = (x / width) * frame.scrollWidth - frame.clientWidth / 2;
    frame.scrollTop = (y / height) * frame.scrollHeight - frame.clientHeight / 2;
  }
  const ahead = frame.dataset.follow * frame.scrollWidth - frame.scrollLeft;
  if (ahead < 0.1 * frame.clientWidth || ahead > 0.8 * frame.clientWidth) {
    frame.scrollBy({ left: ahead - frame.clientWidth / 2, behavior: "smooth" });
  }
}
