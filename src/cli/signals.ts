/** The signals that ask a command to stop, each with the exit code by which a shell reports it. */
export const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };
