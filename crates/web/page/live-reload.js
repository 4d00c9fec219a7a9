// Reloads the page when the site has been built again. The builder adds this script to boot.js only
// for `./play --watch`.
(async function reloadIfRebuilt() {
  try {
    const html = await (await fetch("index.html", { cache: "no-store" })).text();
    // A page that is still being written does not end with this tag yet.
    const isComplete = html.includes("</html>");
    if (isComplete && !html.includes(`data-assets="${document.documentElement.dataset.assets}"`)) {
      return location.reload();
    }
  } catch {
    // The server has stopped. The page keeps asking, in case it is started again.
  }
  setTimeout(reloadIfRebuilt, 300);
})();
