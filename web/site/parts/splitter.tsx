// The bar between two panes, to drag or to move with the arrows.

import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  orientation: "vertical" | "horizontal";
  /** How much of their parent the first pane takes, in percent. */
  share: Signal<number>;
}

const LEAST = 15, MOST = 85, STEP = 5;

export function Splitter({ label, orientation, share }: Props) {
  const moveTo = (percent: number) => share.value = Math.min(Math.max(percent, LEAST), MOST);
  const drag = (event: PointerEvent) => {
    const bar = event.currentTarget as HTMLElement;
    if (!bar.hasPointerCapture(event.pointerId)) return;
    const { x, y, width, height } = bar.parentElement!.getBoundingClientRect();
    moveTo(100 * (orientation === "vertical" ? (event.x - x) / width : (event.y - y) / height));
  };
  const nudge = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -STEP, ArrowUp: -STEP, ArrowRight: STEP, ArrowDown: STEP }[event.key];
    if (by) moveTo(share.value + by);
  };
  return (
    <div
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
}
