// Runs the wrapper's tests with every import of `ai` resolved to AI SDK 6.

import { register } from "node:module";

register("./resolve-ai6.js", import.meta.url);
await import("./ai.test.js");
