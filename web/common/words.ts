// The page's side of grader/words: the same keys, and the same blanks.

/** Texts by language and key, as `grader.words.for_page` gives them. */
export type Catalogue = Record<string, Record<string, string>>;
export type Words = (key: string, values?: Record<string, string | number>) => string;

const BLANK = /\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g;

export function wordsIn(catalogue: Catalogue, language: string): Words {
  return (key, values = {}) => {
    const text = catalogue[language][key];
    if (text === undefined) throw new Error(`There are no words for ${key}`);
    return text.replace(BLANK, (_, name: string, singular?: string, plural?: string) => {
      const value = values[name];
      const shown = typeof value === "number" ? showNumber(value, language) : value;
      return singular === undefined ? shown : `${shown} ${value === 1 ? singular : plural}`;
    });
  };
}

export function showNumber(value: number, language: string): string {
  return value.toLocaleString(language, { maximumFractionDigits: 2, useGrouping: false });
}
