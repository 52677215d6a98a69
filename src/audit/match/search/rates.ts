// How often this paper's numbers have no source, and how often they are wrong. Each round of the search learns both
// from the one before. So a paper that the outputs hardly cover gets few verdicts on slight evidence.
import type { Sought } from "./sought.ts";
import { totalOf, type Weights } from "./weigh.ts";

/** What is assumed until the paper shows otherwise, and how many numbers that assumption is worth. */
type Assumption = [rate: number, worth: number];

const UNMET_IN_TEXT: Assumption = [0.5, 1];
const ABSENT_IN_TABLE: Assumption = [0.3, 1];
const WRONG: Assumption = [0.03, 20];
const WORTH = { kind: 8, rowOrLane: 1.5, table: 20 };
const LEAST_ABSENT = { text: 0.015, table: 0.005 };
const MOST = { absent: 0.95, wrong: 0.15, wrongInTable: 0.5 };
/** Beside the rate for all the text: for a number that stands alone, for one in company, and of wrong ones. */
const IN_TEXT = { alone: 1.5, inCompany: 0.5, wrong: 1.4 };
const DOUBTFUL = { alone: 0.95, inCompany: 0.6 };

class Tally {
  private sum = 0;
  private count = 0;
  private readonly parts = new Map<Sought, [sum: number, count: number]>();

  add(sought: Sought, sum: number, count: number): void {
    this.sum += sum;
    this.count += count;
    this.parts.set(sought, [sum, count]);
  }

  /** A number's own part is left out, so that it does not vouch for itself. */
  rateFor(sought: Sought, [assumed, worth]: Assumption): number {
    const [sum, count] = this.parts.get(sought) ?? [0, 0];
    return (this.sum - sum + assumed * worth) / (this.count - count + worth);
  }
}

export class Rates {
  /** By table, or undefined for the whole paper, and then by name. */
  private readonly tallies = new Map<unknown, Map<string, Tally>>();

  /** `company` is, for each number, the chance that another of its sentence has a source. */
  constructor(all: Sought[] = [], weights: Weights[] = [], company: number[] = []) {
    all.forEach((sought, at) => {
      const { block, table, cell, doubt } = sought.paper;
      const total = totalOf(weights[at]);
      const [absent, differs] = [weights[at].absent / total, weights[at].differs / total];
      for (const scope of cell ? [undefined, table] : [undefined])
        this.tally(scope, "wrong").add(sought, differs, 1 - absent);
      if (cell) {
        this.tally(table, "absent").add(sought, absent, 1);
        this.tally(table, `lane ${cell.lane}`).add(sought, absent, 1);
        this.tally(block, `row ${cell.row}`).add(sought, absent, 1);
        return;
      }
      if (!doubt) this.tally(undefined, `unmet ${block.role}`).add(sought, absent + differs, 1);
      this.tally(undefined, `${kindOf(sought)} alone`).add(sought, (1 - company[at]) * absent, 1 - company[at]);
      this.tally(undefined, `${kindOf(sought)} in company`).add(sought, company[at] * absent, company[at]);
    });
  }

  absent(sought: Sought, company: number): number {
    const { block, table, cell, doubt } = sought.paper;
    if (cell) {
      const inTable: Assumption = [this.tally(table, "absent").rateFor(sought, ABSENT_IN_TABLE), WORTH.rowOrLane];
      const [lane, row] = [this.tally(table, `lane ${cell.lane}`), this.tally(block, `row ${cell.row}`)];
      return Math.max(LEAST_ABSENT.table, lane.rateFor(sought, inTable), row.rateFor(sought, inTable));
    }
    // A wrong number that went unnoticed looks like one with no source, so as many are taken off as are expected.
    const unmet = this.tally(undefined, `unmet ${block.role}`).rateFor(sought, UNMET_IN_TEXT);
    const inText = Math.max(LEAST_ABSENT.text, unmet - this.wrong(sought));
    const assumed = doubt
      ? DOUBTFUL
      : { alone: Math.min(MOST.absent, IN_TEXT.alone * inText), inCompany: IN_TEXT.inCompany * inText };
    const alone = this.tally(undefined, `${kindOf(sought)} alone`).rateFor(sought, [assumed.alone, WORTH.kind]);
    const inCompany = this.tally(undefined, `${kindOf(sought)} in company`).rateFor(sought, [
      assumed.inCompany,
      WORTH.kind,
    ]);
    return company * Math.min(alone, inCompany) + (1 - company) * alone;
  }

  wrong(sought: Sought): number {
    const { table, cell } = sought.paper;
    const overall = Math.min(MOST.wrong, this.tally(undefined, "wrong").rateFor(sought, WRONG));
    return Math.min(
      MOST.wrongInTable,
      cell ? this.tally(table, "wrong").rateFor(sought, [overall, WORTH.table]) : IN_TEXT.wrong * overall,
    );
  }

  private tally(scope: unknown, name: string): Tally {
    const inScope = this.tallies.get(scope) ?? new Map<string, Tally>();
    if (!inScope.has(name)) this.tallies.set(scope, inScope.set(name, new Tally()));
    return inScope.get(name) as Tally;
  }
}

function kindOf({ paper, quantity }: Sought): string {
  return `${paper.block.role} ${paper.doubt ? "doubtful" : quantity ? "named" : "plain"}`;
}
