// A row of tabs: one stop for the Tab key, and the arrows choose.

import type { ComponentChildren } from "preact";

interface Props<Key> {
  label: string;
  /** The id of the element that shows what is selected. */
  panel: string;
  tabs: { key: Key; content: ComponentChildren }[];
  selected: Key;
  onSelect: (key: Key) => void;
}

export function Tabs<Key extends string>({ label, panel, tabs, selected, onSelect }: Props<Key>) {
  const move = (event: KeyboardEvent) => {
    const at = tabs.findIndex(({ key }) => key === selected);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    const index = (to + tabs.length) % tabs.length;
    onSelect(tabs[index].key);
    ((event.currentTarget as Element).children[index] as HTMLElement).focus();
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={move}>
      {tabs.map(({ key, content }) => (
        <button
          key={key}
          type="button"
          role="tab"
          aria-controls={panel}
          aria-selected={key === selected}
          tabIndex={key === selected ? 0 : -1}
          onClick={() => onSelect(key)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
