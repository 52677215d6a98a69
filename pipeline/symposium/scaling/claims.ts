import type { Context, Finding } from "recount";
import { verdictOf, verdictWithCorrection } from "../../common/findings.ts";
import type { Needs } from "./experiments.ts";

export function recovery({ needs: { scaling } }: Context<unknown, Needs>): Finding {
  const { corrected, objects, plantedLoss } = scaling;
  return {
    verdict: verdictOf([corrected.recovered === objects, corrected.best.loss <= plantedLoss]),
    found: `The best fit groups ${corrected.recovered} of ${objects} objects as planted, with a loss of ${corrected.best.loss.toFixed(1)} against the planted model's ${plantedLoss.toFixed(1)}.`,
  };
}

export function unfolding({ needs: { scaling } }: Context<unknown, Needs>): Finding {
  const { plantedLoss, unfoldedLoss } = scaling;
  return {
    verdict: verdictOf([Math.abs(unfoldedLoss / plantedLoss - 1) < 1e-10]),
    found: `At the planted model the two forms give ${plantedLoss.toFixed(6)} and ${unfoldedLoss.toFixed(6)}.`,
  };
}

export function update({ needs: { scaling } }: Context<unknown, Needs>): Finding {
  const { printed, corrected } = scaling;
  return {
    ...verdictWithCorrection("Sum $V$ over the pairs $i<j$, so that each counts once.", {
      asPrinted: [printed.rises === 0],
      corrected: [corrected.rises === 0],
    }),
    found: `As printed, it raises the loss in ${printed.rises} of ${printed.starts} runs. After the correction, it does so in ${corrected.rises}.`,
  };
}

export function localOptima({ needs: { scaling } }: Context<unknown, Needs>): Finding {
  const { nearBest, starts } = scaling.corrected;
  return {
    verdict: verdictOf([nearBest < starts / 2]),
    found: `${nearBest} of ${starts} random starts end within 1% of the best loss.`,
  };
}
