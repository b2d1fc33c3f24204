// A message's blocks on a page.

import { Python } from "./code.tsx";
import type { Block, Captioned } from "./result.ts";

export function Blocks({ blocks }: { blocks: Block[] }) {
  return (
    <div class="blocks">
      {blocks.map((block, at) =>
        block.kind === "paragraph" ? <Paragraph key={at} text={block.text} /> : (
          <div key={at}>
            {block.heading && <p class="heading">{block.heading}</p>}
            <Body block={block} />
          </div>
        )
      )}
    </div>
  );
}

/** What stands between backticks is code. */
function Paragraph({ text }: { text: string }) {
  return (
    <p>{text.split(/`([^`]+)`/).map((part, at) => at % 2 ? <code key={at}>{part}</code> : part)}</p>
  );
}

function Body({ block }: { block: Exclude<Block, { kind: "paragraph" }> }) {
  switch (block.kind) {
    case "code":
      return <Snippet lines={block.lines} mark={block.mark} />;
    case "contrast":
      return <Contrast lines={block.lines} mark={block.mark} />;
    case "drawings":
      // In an image, SVG can run nothing and fetch nothing.
      return (
        <div class="drawings">
          {block.pictures.map(({ label, svg }) => (
            <figure key={label}>
              <figcaption aria-hidden="true">{label}</figcaption>
              <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={label} />
            </figure>
          ))}
        </div>
      );
    case "printout":
      return (
        <div class="printout">
          {block.lines.map((line, at) => (
            <div key={at} class={line.source}>
              <span class="label">{line.label}</span>
              <code>{line.text}</code>
            </div>
          ))}
        </div>
      );
  }
}

function Snippet({ lines, mark }: { lines: string[]; mark: number | null }) {
  if (!lines.length) return null;
  const [first, ...rest] = lines;
  const isRigid = rest.length > 1;
  // Several lines may be a table or an error: they get no colours, and a table must not wrap.
  return (
    <pre class={isRigid ? "rigid" : ""} tabIndex={isRigid ? 0 : undefined}>
      {mark !== null
        ? <Marked letters={[...first]} from={mark} to={mark + 1} />
        : rest.length ? first : <Python text={first} />}
      {rest.map((line) => `\n${line}`)}
    </pre>
  );
}

function Contrast({ lines, mark }: { lines: [Captioned, Captioned]; mark: number | null }) {
  // Python counts characters, and a JavaScript string counts halves of them.
  const texts = lines.map((line) => [...line.text]);
  const alike = mark === null ? 0 : sharedEnding(texts[0].slice(mark), texts[1].slice(mark));
  return (
    <dl class="contrast">
      {lines.map((line, side) => (
        <div key={side} class={line.source}>
          <dt>{line.label.replace(/:$/, "")}</dt>
          <dd>
            <code>
              {mark === null
                ? line.text
                : <Marked letters={texts[side]} from={mark} to={texts[side].length - alike} />}
            </code>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function sharedEnding(first: string[], second: string[]): number {
  const most = Math.min(first.length, second.length);
  let count = 0;
  while (count < most && first.at(-1 - count) === second.at(-1 - count)) count++;
  return count;
}

/** An empty mark shows as a bar, where something is missing. */
function Marked({ letters, from, to }: { letters: string[]; from: number; to: number }) {
  const part = (start: number, end?: number) => letters.slice(start, end).join("");
  return (
    <>
      {part(0, from)}
      <mark>{part(from, to)}</mark>
      {part(to)}
    </>
  );
}
