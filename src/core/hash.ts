import { hash as digest } from "node:crypto";

export function hash(content: string | Uint8Array): string {
  return digest("sha256", content);
}
