import { test } from "vitest";
import { chiSquaredP } from "../../../src/stats/tables/chi-squared.ts";
import { expectClose } from "./reference.ts";

// R: pchisq(x, df, lower.tail = FALSE).
test.each([
  [1e-9, 1, 0.99997476867478],
  [1300, 1, 1.1303728441493e-284],
  [3, 2, 0.22313016014843],
  [0.2, 3, 0.97758929776165],
  [900, 12, 5.7438891920909e-185],
  [2005, 401, 4.8556643192572e-211],
  [2018.99, 1999, 0.37234987339855],
  [1900, 2000, 0.94494531376926],
  [19999, 19999, 0.49867015841355],
  [101000, 99999, 0.012794947728403],
])("the tail beyond %d on %d degrees of freedom is %d", (x, df, p) => {
  expectClose({ p: chiSquaredP(x, df) }, { p });
});
