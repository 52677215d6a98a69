// How the lines above and below a printed table begin.

export const TITLE = /^(?:#\s|table \w*\d)/i;
export const NOTE = /^(?:[*∗†‡+#]|notes?\b|source\b|signif|(?:robust |clustered )?standard errors|[tz] statistics)/i;
