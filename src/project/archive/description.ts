/** What an archive says of its paper, in plain text. */
export interface Description {
  title: string;
  abstract: string;
  keywords: string[];
  lang: string;
  /** Such as "2024-03-01". */
  date: string;
  doi?: string;
  authors: { name: string; orcid?: string; affiliations: string[] }[];
}
