"use strict";
// The address holds the view, as in #mistake=1f3a&search=maes&sort=2&down=1&open=1,4&student=Lotte+Maes.
// Students are known by their position. Their pages were escaped when they were written.
const PAGE = 200;
const byId = (id) => document.getElementById(id);
const { students, blockSize, plainLetters, words } = JSON.parse(byId("data").textContent);
const blocks = document.querySelectorAll("script.block");
const headers = [...document.querySelectorAll("#table th")];
const clusters = [...document.querySelectorAll(".cluster")];
const body = byId("table").tBodies[0];
const points = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 2 });
const reportTitle = document.title;
let rows = [];
let lastOpen;
let cameFrom;

const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function address(changes) {
  const fields = Object.entries({ ...currentView(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields).toString() || "students"}`;
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// As the grader folds the names on a roster.
function wordsOf(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return [...bare].map((letter) => plainLetters[letter] ?? letter).join("").match(/[\p{L}\p{N}]+/gu) ?? [];
}

function mistakeOf(view) {
  const links = [...document.querySelectorAll(".group")];
  const link = links.find((group) => group.hash === `#mistake=${view.mistake}`);
  if (!link) return null;
  const { label, exercise, students: who, lines: where } = link.dataset;
  const numbers = where.split(",").map(Number);
  return { label, exercise, lines: new Map(who.split(",").map((student, at) => [Number(student), numbers[at]])) };
}

function selected(view, mistake) {
  const sought = wordsOf(view.search ?? "");
  const sort = view.sort ?? "name";
  const value = (student) => {
    if (sort === "name") return student;
    return sort === "status" ? students[student].status : (students[student].scores[sort] ?? -1);
  };
  const order = (a, b) => (value(a) > value(b)) - (value(a) < value(b));
  return [...(mistake?.lines ?? students).keys()]
    .filter((student) => sought.every((word) => students[student].keys.includes(word)))
    .sort((a, b) => (view.down ? order(b, a) : order(a, b)) || a - b);
}

function row(position) {
  const { name, details, kind, status, tags, scores, automatic } = students[position];
  const total = scores.at(-1);
  const link = element("a", "", name);
  link.href = address({ student: name });
  const cells = headers.slice(2).map((header) => {
    const score = scores[header.dataset.sort];
    return element("td", header.className, score === null ? "–" : points.format(score));
  });
  if (automatic !== null && automatic !== total) {
    cells.at(-1).append(element("small", "", `${words.automatic} ${points.format(automatic)}`));
  }
  const node = element(
    "tr",
    "",
    element("td", "", link, element("span", "soft", details)),
    element("td", kind, status, ...tags.map((tag) => element("span", "tag", tag))),
    ...cells,
  );
  node.onclick = (event) => event.target === link || link.click();
  return node;
}

function showRows(count) {
  for (const position of rows.slice(body.rows.length, count)) body.append(row(position));
  byId("more").hidden = body.rows.length >= rows.length;
}

function showClass(view, mistake) {
  for (const header of headers) {
    const isSorted = header.dataset.sort === (view.sort ?? "name");
    header.ariaSort = isSorted ? (view.down ? "descending" : "ascending") : "none";
  }
  if (byId("search").value !== (view.search ?? "")) byId("search").value = view.search ?? "";
  byId("count").textContent = `${rows.length} ${words.of} ${students.length}`;
  byId("filter").hidden = !mistake;
  byId("filter").textContent = mistake ? `${mistake.label} ✕` : "";
  for (const cluster of clusters) cluster.open = (view.open ?? "").split(",").includes(cluster.dataset.cluster);
  body.replaceChildren();
  showRows(Math.max(PAGE, rows.indexOf(lastOpen) + 1));
  byId("own").replaceChildren();
  document.title = reportTitle;
}

// After a jump, the keyboard goes on from where the eye does.
function goToPlace(view) {
  const link = (position) => body.rows[position]?.querySelector("a");
  const section = byId(location.hash.slice(1));
  const isFiltered = Object.entries(view).some(([field, value]) => value && field !== "open");
  if (cameFrom) {
    cameFrom.focus();
    cameFrom.scrollIntoView({ block: "center" });
  } else if (rows.includes(lastOpen) && (!section || section.id === "students")) {
    link(rows.indexOf(lastOpen)).focus();
    document.activeElement.scrollIntoView({ block: "center" });
  } else if (section) {
    section.scrollIntoView();
  } else if (isFiltered) {
    byId("students").scrollIntoView();
    link(0)?.focus({ preventScroll: true });
  } else {
    clusters.find((cluster) => cluster.open)?.scrollIntoView();
  }
  lastOpen = cameFrom = undefined;
}

async function pageOf(position) {
  const packed = atob(blocks[Math.floor(position / blockSize)].textContent);
  const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
  const stream = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).json())[position % blockSize];
}

async function showStudent(position, mistake) {
  lastOpen = position;
  const page = await pageOf(position);
  if (lastOpen !== position) return;
  byId("own").innerHTML = page;
  document.title = byId("who").textContent = students[position].name;
  byId("back").href = address({ student: "" });
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    const neighbour = rows.includes(position) && students[rows[rows.indexOf(position) + step]];
    if (neighbour) byId(id).href = address({ student: neighbour.name });
    else byId(id).removeAttribute("href");
  }
  if (!document.activeElement.matches("#student [href]")) byId("own").querySelector("h1").focus();
  scrollTo(0, 0);
  const work = mistake && byId("own").querySelectorAll(".work")[mistake.exercise];
  const line = [...(work?.querySelectorAll(".source") ?? [])]
    .map((source) => source.children[mistake.lines.get(position) - 1])
    .find((span) => span?.matches(".marked"));
  work?.scrollIntoView();
  line?.scrollIntoView({ block: line.getBoundingClientRect().bottom > innerHeight ? "center" : "nearest" });
}

function show() {
  const view = currentView();
  const mistake = mistakeOf(view);
  // A group's work is on the page of each of its members.
  const named = (field) => students.findIndex((student) => view.student && student[field] === view.student);
  const open = named("name") >= 0 ? named("name") : named("group");
  rows = selected(view, mistake);
  byId("class").hidden = open >= 0;
  byId("student").hidden = open < 0;
  if (open >= 0) showStudent(open, mistake);
  else showClass(view, mistake);
  return open >= 0 ? null : view;
}

function navigate() {
  const view = show();
  if (view) goToPlace(view);
}

function refine(changes) {
  history.replaceState(null, "", address(changes));
  show();
}

for (const header of headers) {
  const down = () => (header.ariaSort === "ascending" ? "1" : "");
  header.onclick = () => refine({ sort: header.dataset.sort, down: down() });
}
for (const link of document.querySelectorAll(".group")) {
  // The browser reports no change when the same mistake is chosen again.
  link.addEventListener("click", () => link.hash === location.hash && navigate());
}
for (const link of document.querySelectorAll(".person")) {
  link.addEventListener("click", () => {
    link.href = address({ student: link.dataset.student });
    cameFrom = link;
  });
}
for (const cluster of clusters) {
  cluster.ontoggle = () => {
    const open = clusters.filter((other) => other.open).map((other) => other.dataset.cluster).join(",");
    if (open !== (currentView().open ?? "")) refine({ open });
  };
}
byId("search").oninput = () => refine({ search: byId("search").value });
byId("more").onclick = () => showRows(body.rows.length + PAGE);
byId("print").onclick = () => print();
onkeydown = (event) => {
  if (event.key === "Escape" && !byId("student").hidden) byId("back").click();
};
onbeforeprint = () => {
  if (byId("class").hidden) return;
  showRows(rows.length);
  for (const details of document.querySelectorAll("#attention details")) details.open = true;
};
onhashchange = navigate;
navigate();
