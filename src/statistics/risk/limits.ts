// The stated limits. This file imports nothing, so that a command's help can show them at no cost.

export const LARGEST_SIZE = 1_000_000;
export const LARGEST_RATE = 1000;
export const LEAST_CONSTANT = 1e-6;
export const LARGEST_CONSTANT = 1000;
export const MOST_CONSTANTS = 2000;

/** `advise` finds posterior medians table by table, so their designs must be smaller. */
export const BAYES_LIMITS = { or: 100, mr: 60, outcomes: 15_000, rate: 100, constants: 200 };
