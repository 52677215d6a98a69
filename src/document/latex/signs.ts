// LaTeX's commands that stand for a character or a word.

function pairs(list: string): [string, string][] {
  return list
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split("=", 2) as [string, string]);
}

export const SIGNS = new Map([
  ...pairs(`LaTeX=LaTeX TeX=TeX BibTeX=BibTeX ldots=… dots=… textellipsis=… S=§ textsection=§ P=¶ textparagraph=¶ dag=†
    ddag=‡ textdagger=† textdaggerdbl=‡ ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=ı j=ȷ textdegree=° degree=°
    celsius=°C textcelsius=°C textmu=µ micro=µ textpm=± texttimes=× textdiv=÷ textminus=− textendash=– textemdash=—
    textless=< textgreater=> textbar=| textbackslash=\\ textasciitilde=~ texttildelow=~ textasciicircum=^ textunderscore=_
    textbraceleft={ textbraceright=} textquotesingle=' textquotedbl=" textquoteleft=‘ textquoteright=’ textquotedblleft=“
    textquotedblright=” guillemotleft=« guillemotright=» textbullet=• textperiodcentered=· textasteriskcentered=∗
    textperthousand=‰ permil=‰ textdollar=$ pounds=£ textsterling=£ euro=€ texteuro=€ textyen=¥ textcent=¢ copyright=©
    textcopyright=© textregistered=® texttrademark=™ textonehalf=½ textonequarter=¼ textthreequarters=¾ textohm=Ω
    textrightarrow=→ textleftarrow=← textuparrow=↑ textdownarrow=↓ checkmark=✓ Checkmark=✓ cmark=✓ xmark=✗ slash=/
    textalpha=α textbeta=β textgamma=γ textdelta=δ textDelta=Δ textkappa=κ textlambda=λ textsigma=σ textchi=χ
    textgreaterequal=≥ textlessequal=≤ textexclamdown=¡ textquestiondown=¿`),
  ["quad", "\u2003"],
  ["qquad", "\u2003\u2003"],
  ["enspace", "\u2002"],
  ["thinspace", "\u202f"],
  ["nobreakspace", "\u00a0"],
  ["space", " "],
  // A proof gets its closing mark anyway.
  ["qed", ""],
  ["qedhere", ""],
]);

/** The combining mark of each accent. */
export const ACCENTS = new Map(
  Object.entries({
    "`": 0x300,
    "'": 0x301,
    "^": 0x302,
    "~": 0x303,
    "=": 0x304,
    u: 0x306,
    ".": 0x307,
    '"': 0x308,
    r: 0x30a,
    H: 0x30b,
    v: 0x30c,
    d: 0x323,
    c: 0x327,
    k: 0x328,
  }).map(([name, code]) => [name, String.fromCharCode(code)]),
);

export function accented(letter: string, accent: string): string {
  return letter ? (letter.replace(/^\\([ij])\s*$/, "$1") + ACCENTS.get(accent)).normalize("NFC") : accent;
}

/** pifont's numbers. */
export const DINGBATS: Record<string, string> = {
  51: "✓",
  52: "✔",
  53: "✕",
  54: "✖",
  55: "✗",
  56: "✘",
  72: "★",
  108: "●",
};
