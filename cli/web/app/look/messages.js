// The rules word their errors for the command line.

export const FOR_A_TERMINAL = /`fairdeal |(^|\s)--[a-z]/;

/** A message without its sentences about commands and flags. @param {string} message */
export const plain = (message) =>
  message
    .split(/(?<=[.!?])\s+(?=[A-Z`])/)
    .filter((sentence) => !FOR_A_TERMINAL.test(sentence))
    .join(" ");
