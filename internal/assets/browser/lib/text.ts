/** Renders a message as plain text. An argument called count selects the plural form. An unknown id renders as itself. */
export type Translate = (id: string, args?: Record<string, string | number>) => string;

type Catalogue = Record<string, { one?: string; other: string }>;

const language = document.documentElement.lang.toLowerCase().startsWith("zh") ? "zh" : "en";

export function translator(catalogues: Record<typeof language, Catalogue>): Translate {
  return (id, args = {}) => {
    const forms = catalogues[language][id];
    if (!forms) return id;
    const template = (args.count === 1 && forms.one) || forms.other;
    return template.replace(/\{\{\s*\.(\w+)\s*\}\}/g, (_, name: string) => String(args[name] ?? ""));
  };
}

/** Writes a number with the page's digit grouping, as in 200,000. */
export const grouped = new Intl.NumberFormat(language).format;
