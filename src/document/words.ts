// The words that recount adds to a report. In a name such as "第{}章", the braces stand for the number.
import type { SiteConfig } from "../config/site.ts";
import { type Problem, UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";

const LANGUAGES = ["en", "de", "es", "fr", "it", "nl", "pt", "zh"];

// biome-ignore format: a row for each word
const TRANSLATIONS: Record<string, string[]> = {
  chapter: ["Chapter", "Kapitel", "Capítulo", "Chapitre", "Capitolo", "Hoofdstuk", "Capítulo", "第{}章"],
  section: ["Section", "Abschnitt", "Sección", "Section", "Sezione", "Paragraaf", "Seção", "第{}节"],
  appendix: ["Appendix", "Anhang", "Apéndice", "Annexe", "Appendice", "Bijlage", "Apêndice", "附录"],
  equation: ["Equation", "Gleichung", "Ecuación", "Équation", "Equazione", "Vergelijking", "Equação", "式"],
  figure: ["Figure", "Abbildung", "Figura", "Figure", "Figura", "Figuur", "Figura", "图"],
  table: ["Table", "Tabelle", "Tabla", "Tableau", "Tabella", "Tabel", "Tabela", "表"],
  listing: ["Listing", "Listing", "Listado", "Listing", "Listato", "Listing", "Listagem", "代码"],
  theorem: ["Theorem", "Satz", "Teorema", "Théorème", "Teorema", "Stelling", "Teorema", "定理"],
  lemma: ["Lemma", "Lemma", "Lema", "Lemme", "Lemma", "Lemma", "Lema", "引理"],
  corollary: ["Corollary", "Korollar", "Corolario", "Corollaire", "Corollario", "Gevolg", "Corolário", "推论"],
  proposition: ["Proposition", "Proposition", "Proposición", "Proposition", "Proposizione", "Propositie", "Proposição", "命题"],
  conjecture: ["Conjecture", "Vermutung", "Conjetura", "Conjecture", "Congettura", "Vermoeden", "Conjectura", "猜想"],
  definition: ["Definition", "Definition", "Definición", "Définition", "Definizione", "Definitie", "Definição", "定义"],
  assumption: ["Assumption", "Annahme", "Supuesto", "Hypothèse", "Ipotesi", "Aanname", "Hipótese", "假设"],
  example: ["Example", "Beispiel", "Ejemplo", "Exemple", "Esempio", "Voorbeeld", "Exemplo", "例"],
  exercise: ["Exercise", "Übung", "Ejercicio", "Exercice", "Esercizio", "Oefening", "Exercício", "习题"],
  solution: ["Solution", "Lösung", "Solución", "Solution", "Soluzione", "Oplossing", "Solução", "解"],
  remark: ["Remark", "Bemerkung", "Observación", "Remarque", "Osservazione", "Opmerking", "Observação", "注记"],
  algorithm: ["Algorithm", "Algorithmus", "Algoritmo", "Algorithme", "Algoritmo", "Algoritme", "Algoritmo", "算法"],
  proof: ["Proof", "Beweis", "Demostración", "Démonstration", "Dimostrazione", "Bewijs", "Demonstração", "证明"],
  note: ["Note", "Hinweis", "Nota", "Note", "Nota", "Opmerking", "Nota", "注"],
  tip: ["Tip", "Tipp", "Consejo", "Astuce", "Consiglio", "Tip", "Dica", "提示"],
  warning: ["Warning", "Warnung", "Advertencia", "Avertissement", "Avviso", "Waarschuwing", "Aviso", "警告"],
  caution: ["Caution", "Vorsicht", "Precaución", "Attention", "Attenzione", "Let op", "Cuidado", "注意"],
  important: ["Important", "Wichtig", "Importante", "Important", "Importante", "Belangrijk", "Importante", "重要"],
  abstract: ["Abstract", "Zusammenfassung", "Resumen", "Résumé", "Sommario", "Samenvatting", "Resumo", "摘要"],
  keywords: ["Keywords", "Schlüsselwörter", "Palabras clave", "Mots-clés", "Parole chiave", "Trefwoorden", "Palavras-chave", "关键词"],
  corresponding: ["Corresponding author", "Korrespondenz", "Correspondencia", "Correspondance", "Corrispondenza", "Correspondentie", "Correspondência", "通讯作者"],
  "equal-contribution": ["Equal contribution", "Gleicher Beitrag", "Igual contribución", "Contribution égale", "Pari contributo", "Gelijke bijdrage", "Contribuição igual", "同等贡献"],
  modified: ["Modified", "Geändert", "Modificado", "Modifié", "Modificato", "Gewijzigd", "Modificado", "修改于"],
  references: ["References", "Literatur", "Referencias", "Références", "Bibliografia", "Literatuur", "Referências", "参考文献"],
  contents: ["Contents", "Inhalt", "Índice", "Sommaire", "Indice", "Inhoud", "Sumário", "目录"],
  overview: ["Overview", "Überblick", "Inicio", "Présentation", "Panoramica", "Overzicht", "Visão geral", "概览"],
  previous: ["Previous", "Zurück", "Anterior", "Précédent", "Precedente", "Vorige", "Anterior", "上一页"],
  next: ["Next", "Weiter", "Siguiente", "Suivant", "Successivo", "Volgende", "Seguinte", "下一页"],
  skip: ["Skip to the text", "Zum Text", "Ir al texto", "Aller au texte", "Vai al testo", "Naar de tekst", "Ir para o texto", "跳到正文"],
  search: ["Search", "Suche", "Buscar", "Recherche", "Cerca", "Zoeken", "Pesquisar", "搜索"],
  audit: ["Audit", "Prüfung", "Auditoría", "Audit", "Verifica", "Controle", "Auditoria", "核查"],
  pipeline: ["Pipeline", "Pipeline", "Flujo de cálculo", "Chaîne de calcul", "Flusso di calcolo", "Pipeline", "Fluxo de cálculo", "计算流程"],
  provenance: ["Provenance", "Herkunft", "Procedencia", "Provenance", "Provenienza", "Herkomst", "Proveniência", "来源"],
  values: ["Values in {}", "Werte zu {}", "Valores de la {}", "Valeurs de la {}", "Valori della {}", "Waarden in {}", "Valores da {}", "{} 的数值"],
  yes: ["yes", "ja", "sí", "oui", "sì", "ja", "sim", "是"],
  no: ["no", "nein", "no", "non", "no", "nee", "não", "否"],
};

export type Words = Record<string, string>;

/** Those of the language, or else English ones, under the author's own. */
export function wordsFor(lang: string, own: SiteConfig["words"], problems: Problem[], warnings: Problem[]): Words {
  const column = LANGUAGES.indexOf(lang.toLowerCase().split("-")[0]);
  if (column < 0 && own.length === 0) {
    const remedy = "Give your own in site/site.yaml, as in words: { figure: …, table: … }.";
    warnings.push({ cause: `recount has no words such as "Figure" in the language "${lang}".`, remedy });
  }
  const words = Object.fromEntries(Object.entries(TRANSLATIONS).map(([key, row]) => [key, row[Math.max(column, 0)]]));
  for (const { key, word, place } of own) {
    if (Object.hasOwn(words, key)) words[key] = word;
    else problems.push({ place, cause: `recount adds no word "${key}".`, remedy: suggest(key, Object.keys(words)) });
  }
  return { ...words, thousands: thousandsMark(lang) };
}

/** Where the comma is the decimal mark, 1,234 would be read as a little over one. */
function thousandsMark(lang: string): string {
  const [language] = lang.split("-");
  // Loading a locale takes 15 ms. English comes second so that an unknown one does not fall back on this machine's.
  const isDecimalComma = language !== "en" && (1.5).toLocaleString([language, "en"]).includes(",");
  return isDecimalComma ? "\u202f" : ",";
}

/** LaTeX's templates take a language's English name. */
export function languageTag(written: string | undefined): string | undefined {
  if (!written || written.length <= 3) return written;
  const names = new Intl.DisplayNames("en", { type: "language" });
  const name = written
    .toLowerCase()
    .replace(/^(american|british)$/, "english")
    .replace("ngerman", "german");
  return LANGUAGES.find((tag) => names.of(tag)?.toLowerCase() === name) ?? written;
}

/** `file` is where the tag was written. */
export function checkedLanguage(lang: string, file: string): string {
  try {
    if (/^[a-z]{2,3}(-|$)/.test(lang) && Intl.getCanonicalLocales(lang)) return lang;
  } catch {
    // It is refused below.
  }
  throw new UserError({
    place: { file },
    cause: `"${lang}" is not a language tag.`,
    remedy: "Write one such as pt-BR.",
  });
}

/** Such as "Figure 2.1". */
export function nameWith(word: string, number: string): string {
  return word.includes("{}") ? word.replace("{}", () => number) : `${word}\u00a0${number}`;
}
