// Goes to one student's file for the exercise that is open.

import { useSignal } from "@preact/signals";
import { type AtDesk, Dialog } from "./parts.tsx";

const MAX_FOUND = 8;

export function Find({ desk }: AtDesk) {
  const typed = useSignal("");
  const parts = folded(typed.value).split(/[\s,]+/);
  const fits = (id: string) => {
    const number = desk.hidesNames.value ? "" : desk.pile.pieces[id].number ?? "";
    return parts.every((part) => folded(`${desk.nameOf(id)} ${number}`).includes(part));
  };
  const found = desk.pile.groups
    .flatMap(({ exercise, members }) => exercise === desk.exercise.name ? members.filter(fits) : [])
    .sort((id, other) =>
      desk.nameOf(id).localeCompare(desk.nameOf(other), "en", { numeric: true })
    );
  const open = (id?: string) => {
    if (!id) return;
    desk.open(id);
    desk.prompt.value = null;
  };
  const title = desk.words("desk.key.find");
  return (
    <Dialog desk={desk} title={title}>
      <form onSubmit={(event) => (event.preventDefault(), open(found[0]))}>
        <input aria-label={title} onInput={(event) => typed.value = event.currentTarget.value} />
        <ul class="found">
          {found.slice(0, MAX_FOUND).map((id) => (
            <li key={id}>
              <button type="button" onClick={() => open(id)}>{desk.nameOf(id)}</button>
            </li>
          ))}
        </ul>
        <p class="soft" role="status">{desk.words("desk.found", { count: found.length })}</p>
      </form>
    </Dialog>
  );
}

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
}
