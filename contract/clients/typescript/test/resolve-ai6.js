// A module hook that resolves `ai` to SDK 6, which package.json installs as `ai6`.

export function resolve(specifier, context, next) {
  return next(specifier.replace(/^ai(?=$|\/)/, "ai6"), context);
}
