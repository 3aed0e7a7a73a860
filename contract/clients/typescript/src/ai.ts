// `generateText` and `streamText` of the Vercel AI SDK 6 and 7, with a memory.

import * as ai from "ai";

import type { Seasoned } from "./client.js";
import { type ExperienceOptions, Recording } from "./recording.js";
import { checksOf, type Verifier } from "./verdict.js";

export type { ExperienceOptions };

/**
 * The SDK's two functions, which now show the model what earlier runs taught, and learn from each
 * run that `verifier` passes. The task is the last message, if it is the user's.
 */
export function withExperience(
  seasoned: Seasoned,
  verifier: Verifier,
  options: ExperienceOptions = {},
): { generateText: typeof ai.generateText; streamText: typeof ai.streamText } {
  const verifiers = checksOf(verifier);
  const record = () => new Recording(seasoned, verifiers, options);
  return {
    async generateText(settings) {
      const recording = record();
      try {
        // Not in onFinish: a structured output is parsed, and can fail, after that.
        const result = await ai.generateText({ ...settings, ...recording.hooks(settings) });
        await recording.finish(result);
        return result;
      } catch (thrown) {
        await recording.abandon();
        throw thrown;
      }
    },

    streamText(settings) {
      const recording = record();
      const transforms = [settings.experimental_transform ?? []].flat();
      return ai.streamText({
        ...settings,
        ...recording.hooks(settings),
        experimental_transform: [...transforms, () => abandonOnFailure(recording)],
        ...recording.streamEnd(settings),
      });
    },
  };
}

/** The SDK calls `onFinish` after an error too, and calls nothing when a connection breaks. */
function abandonOnFailure<Part extends { type: string }>(
  recording: Recording,
): TransformStream<Part, Part> {
  const transformer = {
    async transform(part: Part, next: TransformStreamDefaultController<Part>) {
      if (part.type === "error" || part.type === "abort") await recording.abandon();
      next.enqueue(part);
    },
    cancel: () => recording.abandon(),
  };
  return new TransformStream(transformer);
}
