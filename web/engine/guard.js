// Says so at once where the page itself cannot start. Any browser can read this much.
// deno-lint-ignore-file no-var
(function () {
  var isTooOld = !("noModule" in document.createElement("script"));
  function show() {
    var id = location.protocol === "file:" ? "from-a-file" : isTooOld ? "too-old" : "";
    var notice = document.getElementById(id);
    if (notice) notice.hidden = false;
  }
  addEventListener("error", function (event) {
    isTooOld = isTooOld || (event.error instanceof SyntaxError && /page\.js/.test(event.filename));
    var notice = event.target.tagName === "SCRIPT" && document.getElementById("not-loaded");
    if (notice && location.protocol !== "file:") notice.hidden = false;
    show();
  }, true);
  addEventListener("DOMContentLoaded", show);
})();
