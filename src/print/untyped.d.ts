declare module "*.typ" {
  const text: string;
  export default text;
}

declare module "*.tex" {
  const text: string;
  export default text;
}
