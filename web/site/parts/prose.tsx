// An author's HTML, without anything that could act, restyle the page or pass for a part of it.

import DOMPurify from "dompurify";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Python } from "../../common/code.tsx";
import { HOME } from "../address.ts";

const RULES = {
  FORBID_TAGS: ["style", "form", "input", "button", "select", "textarea", "dialog"],
  FORBID_ATTR: ["style", "role", "tabindex", "popover"],
  SANITIZE_NAMED_PROPS: true,
  RETURN_DOM_FRAGMENT: true as const,
};
/** What DOMPurify puts before each id. */
const ID_PREFIX = "user-content-";

export function Prose({ html }: { html: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => parent.current!.replaceChildren(prepared(html)), [html]);
  return <div class="prose" ref={parent} />;
}

function prepared(html: string): DocumentFragment {
  const content = DOMPurify.sanitize(html, RULES)!;
  const python = content.querySelectorAll("code.language-python, code.language-py");
  content.querySelectorAll("[class]").forEach((element) => element.removeAttribute("class"));
  for (const code of python) {
    const text = code.textContent;
    code.replaceChildren();
    render(<Python text={text} />, code);
  }
  content.querySelectorAll("table").forEach((table) => table.tabIndex = 0); // It may scroll.
  content.querySelectorAll("img:not([alt])").forEach((image) => image.setAttribute("alt", ""));
  for (const link of content.querySelectorAll("a[href]")) {
    const address = link.getAttribute("href")!;
    if (address.startsWith(HOME)) continue;
    if (address.startsWith("#")) {
      // The page's own address says which exercise is open.
      link.addEventListener("click", (event) => {
        event.preventDefault();
        document.getElementById(ID_PREFIX + address.slice(1))?.scrollIntoView();
      });
    } else {
      link.setAttribute("target", "_blank");
      link.setAttribute("rel", "noopener noreferrer");
    }
  }
  return content;
}
