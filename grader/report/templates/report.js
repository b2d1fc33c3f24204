"use strict";
// A student is [name, id, status, total, ...scores]. Text only ever enters the page as text.
const PAGE = 200;
const byId = (id) => document.getElementById(id);
const { students, blockSize } = JSON.parse(byId("data").textContent);
const blocks = document.querySelectorAll("script.block");
const headers = [...document.querySelectorAll("#table th")];
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = students.map((student) => folded(student.slice(0, 3).join(" ")));
const view = { group: null, field: 0, direction: 1, rows: [], open: 0 };

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  for (const child of children) node.append(child);
  return node;
}

function compare(a, b) {
  // Students come in the order of their names.
  if (view.field === 0) return (a - b) * view.direction;
  const [left, right] = [a, b].map((one) => students[one][view.field] ?? -1);
  return ((left > right) - (left < right)) * view.direction || a - b;
}

function refresh() {
  const words = folded(byId("search").value).split(/\s+/);
  const among = view.group ?? [...students.keys()];
  view.rows = among.filter((one) => words.every((word) => searchable[one].includes(word)));
  view.rows.sort(compare);
  for (const header of headers) {
    const order = view.direction > 0 ? "ascending" : "descending";
    header.setAttribute("aria-sort", Number(header.dataset.field) === view.field ? order : "none");
  }
  byId("count").textContent = `${view.rows.length} of ${students.length}`;
  byId("filter").hidden = !view.group;
  byId("table").tBodies[0].replaceChildren();
  showMore();
}

function showMore() {
  const body = byId("table").tBodies[0];
  const start = body.rows.length;
  body.append(...view.rows.slice(start, start + PAGE).map((one, at) => row(one, start + at)));
  byId("more").hidden = body.rows.length >= view.rows.length;
}

function row(number, position) {
  const student = students[number];
  const [name, id, status] = student;
  const scores = headers.slice(2).map((header) => student[header.dataset.field] ?? "–");
  const node = element(
    "tr",
    "",
    element("td", "", element("button", "", name), element("span", "soft", name.includes(id) ? "" : id)),
    element("td", status, status),
    ...scores.map((score) => element("td", "number", score)),
  );
  node.onclick = () => show(position);
  return node;
}

async function worksOf(number) {
  const packed = atob(blocks[Math.floor(number / blockSize)].textContent);
  const bytes = new Blob([Uint8Array.from(packed, (one) => one.charCodeAt(0))]);
  const stream = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).json())[number % blockSize];
}

function work({ path, feedback, code, lines }) {
  const source = element("pre", "source");
  code.trimEnd().split("\n").forEach((line, at) => {
    source.append(element("span", lines.includes(at + 1) ? "marked" : "", line + "\n"));
  });
  const file = element("div", "", element("p", "soft", path ?? ""), code ? source : "");
  return element("div", "work", element("pre", "feedback", feedback), file);
}

async function show(position) {
  if (!(position in view.rows)) return;
  view.open = position;
  const works = await worksOf(view.rows[position]);
  if (view.open !== position) return;
  byId("name").textContent = students[view.rows[position]][0];
  byId("works").replaceChildren(...works.map(work));
  byId("previous").disabled = position === 0;
  byId("next").disabled = position === view.rows.length - 1;
  if (!byId("detail").open) byId("detail").showModal();
  byId("detail").scrollTop = 0;
}

for (const header of headers) {
  header.onclick = () => {
    const field = Number(header.dataset.field);
    view.direction = field === view.field ? -view.direction : 1;
    view.field = field;
    refresh();
  };
}
for (const button of document.querySelectorAll(".group")) {
  button.onclick = () => {
    view.group = button.dataset.students.split(",").map(Number);
    byId("filter").textContent = `${button.dataset.label} ✕`;
    byId("search").value = "";
    refresh();
    byId("students").scrollIntoView();
  };
}
byId("filter").onclick = () => {
  view.group = null;
  refresh();
};
byId("search").oninput = refresh;
byId("more").onclick = showMore;
byId("previous").onclick = () => show(view.open - 1);
byId("next").onclick = () => show(view.open + 1);
byId("close").onclick = () => byId("detail").close();
refresh();
