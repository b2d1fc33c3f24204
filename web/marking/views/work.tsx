// The middle: one file of the group, what is wrong with it, and how the others differ.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../../common/blocks.tsx";
import { Python } from "../../common/code.tsx";
import { Editor, type Mark } from "../../common/editor.tsx";
import { Icon } from "../../common/icon.tsx";
import { type Block, causesOf, type CheckResult } from "../../common/result.ts";
import type { Difference, Listing, Place, Work } from "../api.ts";
import type { Desk } from "../desk.ts";
import { MAX_COMPARED, type Viewed } from "../files.ts";
import { titleOf } from "./groups.tsx";
import { type AtDesk, Command } from "./parts.tsx";
import { commentPlace } from "./prompts.tsx";

type Shown = AtDesk & { work: Viewed & Work };

export function WorkView({ desk }: AtDesk) {
  const work = desk.files.work.value;
  const failure = desk.files.failure.value;
  const listings = useRef<HTMLDivElement>(null);
  // The editor then brings the line at fault into view.
  useLayoutEffect(() => void listings.current!.scrollTo(0, 0), [work?.id]);
  return (
    <main class="work" aria-busy={work?.id !== desk.shown}>
      <div class="card file">
        <Heading desk={desk} />
        <div class="listings" ref={listings} tabIndex={0} data-scrolls>
          {work?.listings.map((listing, at) => (
            <Code key={at} desk={desk} work={work} listing={listing} />
          ))}
          {!work && failure && (
            <p class="bad empty">{desk.words("desk.work-failed", { problem: failure })}</p>
          )}
          {work?.listings.length === 0 && <p class="soft empty">{desk.words("desk.no-code")}</p>}
        </div>
      </div>
      <div class="below">
        {work && <Causes key={work.id} desk={desk} work={work} />}
        {desk.stack.members.length > 1 && <Others key={desk.stack.members[0]} desk={desk} />}
      </div>
    </main>
  );
}

function Heading({ desk }: AtDesk) {
  const { words, stack, shown } = desk;
  const { members, standing } = stack;
  const arrow = (by: number, name: "back" | "forward", label: string) => (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      onClick={() => desk.moveToFile(by)}
    >
      <Icon name={name} />
    </button>
  );
  return (
    <header>
      <h2 aria-live="polite">{titleOf(stack, desk)}</h2>
      <div class="member">
        {members.length > 1 && (
          <>
            {arrow(-1, "back", words("desk.key.last-file"))}
            <span class="number soft">
              {words("desk.position", { at: members.indexOf(shown) + 1, count: members.length })}
            </span>
            {arrow(1, "forward", words("desk.key.next-file"))}
          </>
        )}
        <b class="clipped name">{desk.nameOf(shown)}</b>
        {shown !== members[0] && <span class="legend soft clipped">{words("desk.legend")}</span>}
        {(members.length > 1 || standing.apart) && (
          <Command
            keys="x"
            class="quiet"
            run={() => desk.separate()}
          >
            {words(members.length > 1 ? "desk.take-out" : "desk.put-back")}
          </Command>
        )}
      </div>
    </header>
  );
}

function Code({ desk, work, listing }: Shown & { listing: Listing }) {
  const { file, cell } = listing;
  const name = [file, cell && desk.words("desk.cell", { cell })].filter(Boolean).join(", ");
  const comment = (line: number) => {
    const isSelecting = !getSelection()?.isCollapsed;
    if (desk.stack.doubt || isSelecting) return;
    desk.prompt.value = { kind: "comment", place: { line, file, cell } };
  };
  return (
    <div>
      {name && <p class="listing-name soft">{desk.discreet(name, work.id)}</p>}
      <Editor
        file="work.py"
        text={desk.discreet(listing.text, work.id)}
        label={name || desk.words("desk.code")}
        marks={marksIn(listing, work, desk)}
        onLine={comment}
      />
    </div>
  );
}

/** The first is scrolled into view. */
function marksIn(listing: Listing, work: Viewed & Work, desk: Desk): Mark[] {
  const here = <Kind extends Place>(places: (Kind | null)[]) =>
    places.filter((it): it is Kind & { line: number } =>
      Boolean(it?.line) && it!.file === listing.file && it!.cell === listing.cell
    );
  const comments = desk.marks.marks[work.id]?.opinions[0]?.comments ?? [];
  const cursor = here([commentPlace(desk)]).map(({ line }): Mark => ({ line, kind: "current" }));
  const faults = here(causesOf(work.result)).map(({ line }): Mark => ({ line, kind: "fault" }));
  const said = here(desk.stack.doubt ? [] : comments).map(({ line, text }): Mark => (
    { line, kind: "comment", note: text }
  ));
  const others = listing.differing.map((line): Mark => ({ line, kind: "changed" }));
  const isTaken = ({ line }: Mark, ...above: Mark[][]) =>
    above.flat().some((it) => it.line === line);
  return [
    ...cursor,
    ...faults.filter((mark) => !isTaken(mark, cursor)),
    ...said,
    ...others.filter((mark) => !isTaken(mark, cursor, faults, said)),
  ];
}

function Causes({ desk, work }: Shown) {
  const { result } = work;
  const causes = new Map(causesOf(result).map(forMarker).map((own) => [JSON.stringify(own), own]));
  // The file's name is often its author's.
  const discreet = (blocks: Block[]): Block[] =>
    JSON.parse(JSON.stringify(blocks), (key, value) => {
      if (!desk.hidesNames.value || typeof value !== "string" || key === "kind") return value;
      return desk.discreet(result.file ? value.replaceAll(result.file, "…") : value, work.id);
    });
  const notes = [result.message, ...result.remarks].filter(Boolean);
  const paragraphs = notes.map((text): Block => ({ kind: "paragraph", text }));
  return (
    <section class="card pane" tabIndex={0} data-scrolls aria-labelledby="causes">
      <h3 id="causes">{desk.words("desk.causes")}</h3>
      {result.status === "passed" && <p class="good">{desk.words("desk.all-pass")}</p>}
      {[...causes].map(([key, blocks]) => <Blocks key={key} blocks={discreet(blocks)} />)}
      {notes.length > 0 && (
        <div class="soft">
          <Blocks blocks={discreet(paragraphs)} />
        </div>
      )}
    </section>
  );
}

/** The student's message, with the case and its answers before the advice. */
function forMarker({ blocks: [summary, ...rest], case: input }: CheckResult): Block[] {
  const isCase = (block: Block) => block.kind === "code" && block.lines.join("\n") === input;
  const isEvidence = (block: Block) => isCase(block) || !["paragraph", "code"].includes(block.kind);
  const evidence = rest.filter(isEvidence).map((own) =>
    isCase(own) ? { ...own, heading: "" } : own
  );
  return summary ? [summary, ...evidence, ...rest.filter((block) => !isEvidence(block))] : [];
}

function Others({ desk }: AtDesk) {
  const { words, stack } = desk;
  const differences = desk.files.differences.value ?? [];
  const alike = Map.groupBy(differences.toReversed(), ({ id: _, ...rest }) => JSON.stringify(rest));
  const unlisted = stack.members.length - 1 - MAX_COMPARED;
  return (
    <section class="card pane" tabIndex={0} data-scrolls aria-labelledby="others">
      <h3 id="others">{words("desk.others")}</h3>
      <ul class="others">
        {[...alike].map(([key, same]) => <Other key={key} desk={desk} same={same} />)}
      </ul>
      {unlisted > 0 && <p class="soft">{words("desk.unlisted", { count: unlisted })}</p>}
    </section>
  );
}

function Other({ desk, same }: AtDesk & { same: Difference[] }) {
  const { words } = desk;
  const [{ id, lines, count, lacks, deviation }] = same;
  if (!desk.pile.pieces[id]) return null;
  const key = count ? "desk.other-lines" : lacks ? "desk.lacks" : "desk.same-code";
  return (
    <li>
      <button
        type="button"
        tabIndex={-1}
        class={same.some((own) => own.id === desk.shown) ? "shown" : ""}
        onClick={() => desk.open(id)}
      >
        <span class="who">
          <b>{same[1] ? words("desk.files", { count: same.length }) : desk.nameOf(id)}</b>
          <span class="soft">{words(key, { count: count || lacks })}</span>
        </span>
        {deviation && (
          <span class="clipped warn">
            {words(deviation.is_wrong ? "desk.also-fails" : "desk.does-pass", {
              case: deviation.case,
            })}
          </span>
        )}
        {lines.map((line, at) => (
          <code key={at} class="clipped">
            <Python text={desk.discreet(line, id)} />
          </code>
        ))}
      </button>
    </li>
  );
}
