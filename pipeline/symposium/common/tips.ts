/** Options by which a mark's tip says where its values are from, when the colours are taken for something else. */
export function sourced(source: string): { channels: { Source: () => string }; tip: true } {
  return { channels: { Source: () => source }, tip: true };
}
