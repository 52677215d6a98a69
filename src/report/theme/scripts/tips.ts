// Shows the values of the mark that the reader points at or touches.
export {};
