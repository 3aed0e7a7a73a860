// Keeps the block and each hint where the model first saw it, so that every request begins with the
// one before it and a provider's prompt cache holds.

import type { ModelMessage } from "ai";

interface Insertion {
  message: ModelMessage;
  /** The block goes before the task, and a hint after the tool results. */
  side: "before" | "after";
  /** That neighbour and its index, from the first request that had the insertion. */
  anchor?: { message: ModelMessage | undefined; index: number };
}

export class Insertions {
  readonly #all: Insertion[] = [];

  addBlock(text: string): void {
    this.#all.push({ message: { role: "user", content: text }, side: "before" });
  }

  addHint(text: string): void {
    this.#all.push({ message: { role: "user", content: text }, side: "after" });
  }

  /** SDK 7 carries one step's messages into the next, insertions included. SDK 6 does not. */
  removeFrom(messages: ModelMessage[]): ModelMessage[] {
    return messages.filter((message) => !this.#all.some((it) => it.message === message));
  }

  addTo(messages: ModelMessage[]): ModelMessage[] {
    const places = this.#all.map((insertion) => placeOf(insertion, messages));
    const insertedAt = (at: number) =>
      this.#all.filter((_, number) => places[number] === at).map((it) => it.message);
    return [
      ...messages.flatMap((it, at) => [...insertedAt(at), it]),
      ...insertedAt(messages.length),
    ];
  }
}

/** How many of `messages` come before the insertion. */
function placeOf(insertion: Insertion, messages: ModelMessage[]): number {
  const isBlock = insertion.side === "before";
  const latest = isBlock ? messages.findLastIndex((it) => it.role === "user") : messages.length - 1;
  const { message, index } = (insertion.anchor ??= { message: messages[latest], index: latest });
  // The caller's own prepareStep may have copied or dropped the neighbour.
  const found = message ? messages.indexOf(message) : -1;
  let place = Math.max((found >= 0 ? found : Math.min(index, latest)) + (isBlock ? 0 : 1), 0);
  // Providers refuse a message between a call and its result.
  while (messages[place]?.role === "tool") place++;
  return place;
}
