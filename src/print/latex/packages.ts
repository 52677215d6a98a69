/** Some journals' classes clash with these, so each is loaded only if the text has what it is for. */
const SET_UPS: [need: RegExp, setUp: string][] = [
  [/\\begin\{landscape\}/, String.raw`\usepackage{pdflscape}`],
  [/\\begin\{longtable\}/, String.raw`\usepackage{longtable}`],
  [/\\FloatBarrier/, String.raw`\usepackage{placeins}`],
  [
    /\\begin\{inplace\}/,
    String.raw`% A figure or table that does not float.
\newenvironment{inplace}[1]{\par\medskip\noindent\minipage{\linewidth}\def\@captype{#1}}{\endminipage\par\medskip}`,
  ],
  [
    /\\begin\{tablenote\}/,
    String.raw`\newenvironment{tablenote}[1]{\par\list{}{\topsep2pt\partopsep0pt\parsep0pt\leftmargin\dimexpr(\linewidth-#1\linewidth)/2\relax\rightmargin\leftmargin}\item\footnotesize\let\\\newline\rightskip0pt plus 1fil\leftskip0pt}{\endlist}`,
  ],
  [/\\labelas/, String.raw`\newcommand{\labelas}[1]{\phantomsection\def\@currentlabel{#1}}`],
  [/\\(no)?linenumbers/, String.raw`\needpackage[mathlines]{lineno}`],
  [/\\(setstretch|(single|onehalf|double)spacing)/, String.raw`\needpackage{setspace}`],
  [/\\bm\b/, String.raw`\usepackage{bm}`],
  [/\\[bx]?cancel\b/, String.raw`\usepackage{cancel}`],
  [
    /\\(st|ul)\{/,
    String.raw`\needpackage[normalem]{ulem}\providecommand{\st}[1]{\sout{#1}}\providecommand{\ul}[1]{\uline{#1}}`,
  ],
  [/\\begin\{sub(figure|table)\}/, String.raw`\usepackage{subcaption}`],
  [
    /\\listingcaption/,
    String.raw`\@ifundefined{c@listing}{\newcounter{listing}\@ifundefined{chapter}{}{\numberwithin{listing}{chapter}}}{}
\newcommand{\listingcaption}[1]{\par\medskip\refstepcounter{listing}\noindent{\small\textbf{\listingname~\thelisting.} #1}\nopagebreak}`,
  ],
  [
    /\\begin\{verbatim\}/,
    String.raw`\usepackage{fvextra}\DefineVerbatimEnvironment{verbatim}{Verbatim}{breaklines,breakanywhere,fontsize=\small}`,
  ],
  [
    /\\begin\{onecolumnpages\}/,
    String.raw`% A table that runs over pages, or a page that is turned, cannot stand in one of two columns.
\newenvironment{onecolumnpages}{\if@twocolumn\onecolumn\def\endonecolumnpages{\twocolumn}\fi}{}`,
  ],
];

export function packagesFor(texts: string[]): string {
  return SET_UPS.flatMap(([need, setUp]) => (texts.some((text) => need.test(text)) ? setUp : [])).join("\n");
}
