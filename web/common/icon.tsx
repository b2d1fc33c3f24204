// Line icons. Each goes with a text or a label, so a screen reader skips it.

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const PATHS = {
  back: "m14.5 6-6 6 6 6",
  book: "M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
  clock: `${RING}m0 4.5V12l3 2`,
  cross: "m6 6 12 12M18 6 6 18",
  dash: "M7 12h10",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  first: "m17 6-6 6 6 6M7 6v12",
  folder: "M3 6h6l2 2.5h10V19H3z",
  forward: "m9.5 6 6 6-6 6",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  last: "m7 6 6 6-6 6M17 6v12",
  play: "M7 4.5v15L19 12z",
  plus: "M12 5v14M5 12h14",
  reset: "M4 5v5h5M4.5 10a8 8 0 1 1 .5 5.5",
  steps: "M3 19h6v-5h6V9h6V4",
  stop: "M6 6h12v12H6z",
  theme: `${RING}m0 0v18m2-17v16m2-15v14m2-13v12m2-9v6`,
  tick: "m5 12.5 4.5 4.5L19 7",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
  warning: `${RING}m0 4.5v5m0 3.5v.01`,
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
