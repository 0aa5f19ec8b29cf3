// The start of every memory, which its pools share. No user code runs while the inbox or the scratch holds anything.
//
//   1 KiB          4 KiB     12 KiB     20 KiB          196 KiB
//   │ constants    │ inbox   │ outbox   │ scratch stack │ pools, packers, kinds … │ the free tail: a workspace │

export const OUTBOX_COUNT = 4032;
export const INBOX = 4096;
export const OUTBOX = 12288;
/** The size of each box. */
export const BOX_WORDS = 2048;
export const SCRATCH = 20480;
export const SCRATCH_END = 200704;

/** How many of `spawnMany`'s bullets fit in the inbox. */
export const LAUNCHES = 448;
