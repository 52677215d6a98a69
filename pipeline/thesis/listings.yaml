# Chapter 5: where the thesis's text and its listings differ.
group: "Chen (2006): the text against the listings"

experiments:
  odds-ratio-n10: { run: &curve ./experiments/risk.ts#curve, params: { measure: or, design: { n: 10 } } }
  relative-risk-30-45: { run: *curve, params: { measure: rr, design: { n1: 30, n2: 45 } } }
  marginal-ratio-n20: { run: *curve, params: { measure: mr, design: { n: 20 } } }
  marginal-ratio-n10-per-margin: { run: ./experiments/variants.ts#perMargin, params: { design: { n: 10 } } }
  marginal-ratio-n20-per-margin: { run: ./experiments/variants.ts#perMargin, params: { design: { n: 20 } } }
  marginal-ratio-n20-appendix: { run: ./experiments/variants.ts#unlogged, params: { design: { n: 20 } } }
  bayes-relative-risk-lowered:
    { run: ./experiments/variants.ts#loweredShapes, params: &arms { design: { n1: 5, n2: 10 } } }
  bayes-relative-risk-appendix: { run: ./experiments/variants.ts#gammaRatios, params: *arms }
  poisson-ratio-uncut: { run: *curve, params: { measure: irr, design: { maxRate1: 20.1, maxRate2: 30.1 } } }
  bayes-poisson-ratio-uncut:
    run: *curve
    params: { measure: irr, method: bayes, design: { maxRate1: 4.1, maxRate2: 7.1 } }
  octave:
    run: ./experiments/octave.ts#againstOctave
    inputs: [./octave.csv]
    needs: [figure-4, relative-risk-30-45, odds-ratio-n10, marginal-ratio-n20-appendix]

figures:
  averages: { run: ./displays/averages.ts#averagesFigure, needs: [worded-7] }
  marginal-readings:
    run: &comparison ./displays/risk.ts#comparison
    needs:
      [
        figure-3,
        marginal-ratio-n10-per-margin,
        marginal-ratio-n20,
        marginal-ratio-n20-per-margin,
        marginal-ratio-n20-appendix,
      ]
    params:
      groups:
        - title: n = 10
          log: true
          curves: [[equation 14, figure-3], ["logs, c to each margin", marginal-ratio-n10-per-margin]]
        - title: n = 20
          log: true
          curves:
            - &equation-14 [equation 14, marginal-ratio-n20]
            - ["logs, c to each margin", marginal-ratio-n20-per-margin]
            - &listing-4 [listing .4, marginal-ratio-n20-appendix]
  posterior-readings:
    run: *comparison
    needs: [figure-6, bayes-relative-risk-lowered, bayes-relative-risk-appendix]
    params:
      groups:
        - log: true
          curves:
            - &as-described [as described, figure-6]
            - [equation 24, bayes-relative-risk-lowered]
            - &listing-7 [listing .7, bayes-relative-risk-appendix]
  listed-sizes:
    run: *comparison
    needs: [figure-1, odds-ratio-n10, figure-2, relative-risk-30-45, relative-risk-5-10, figure-3, marginal-ratio-n20]
    params:
      groups:
        - { title: Odds ratio, curves: &odds-sizes [[figure's size, figure-1], [listing's size, odds-ratio-n10]] }
        - title: Relative risk
          curves:
            - &risk-figure [figure's size, figure-2]
            - &risk-listing [listing's size, relative-risk-30-45]
            - [arms of 5 and 10, relative-risk-5-10]
        - title: Marginal ratio
          curves: &marginal-sizes [[figure's size, figure-3], [listing's size, marginal-ratio-n20]]
  listed-ranges:
    run: *comparison
    needs: [marginal-ratio-n20-appendix, figure-5, figure-7]
    params:
      groups:
        - {
            title: Listing .4,
            band: &range-4 [0.3, 2.1],
            log: true,
            curves: [[marginal ratio without logs, marginal-ratio-n20-appendix]],
          }
        - { title: Listing .6, band: &range-6 [1.2, 2], log: true, curves: [[posterior odds ratio, figure-5]] }
        - { title: Listing .8, band: &range-8 [0.4, 0.7], log: true, curves: [[posterior marginal ratio, figure-7]] }
  cut-sums:
    run: *comparison
    needs: [figure-4, poisson-ratio-uncut, figure-8, bayes-poisson-ratio-uncut]
    params:
      groups:
        - { title: Amended, curves: &cut-4 [[cut sums, figure-4], [whole sums, poisson-ratio-uncut]] }
        - {
            title: Posterior median,
            log: true,
            curves: &cut-8 [[cut sums, figure-8], [whole sums, bayes-poisson-ratio-uncut]],
          }

tables:
  octave: { run: ./displays/tables.ts#octaveTable, needs: [octave] }

claims:
  listing-average-signed-bias:
    title: The signed bias averages to zero
    source: "[@chen2006, equations 10, 22 and 27]"
    observes: >-
      The text defines the bias with its sign and speaks of its mean, while the listings average its absolute value.
      Only the listings' reading can choose a constant.
    run: ./claims/observations.ts#signedBias
    needs: [worded-1, worded-3, worded-5, worded-7]
    evidence: fig-averages
  listing-average-mse:
    title: MSE in the text, RMSE in the listings
    source: "[@chen2006, §3.1–3.3 and listings .6–.8]"
    observes: For three posterior medians the text speaks of the mean MSE, while the listings average its root.
    run: ./claims/observations.ts#mseAgainstRmse
    needs: [worded-5, worded-6, worded-7]
    evidence: fig-averages
  listing-marginal-ratio:
    title: The marginal ratio's listing follows its equation
    source: "[@chen2006, equation 14 and listing .4]"
    says: Listing .4 is the program for the amended marginal ratio, which equation 14 defines.
    rule: >-
      The equation takes logarithms and the listing does not, so their errors cannot be compared in size. Reproduced if,
      at the listing's $n = 20$, both are lowest at the same constants; partly, if they give 0.5 the same verdict
      (@sec-two-readings).
    run: ./claims/readings.ts#readingsAgree
    params: { curves: [*equation-14, *listing-4], sameScale: false }
    needs: [marginal-ratio-n20, marginal-ratio-n20-appendix]
    evidence: fig-marginal-readings
  listing-marginal-figure:
    title: The marginal ratio's figure follows its equation
    source: "[@chen2006, Figure 3]"
    says: Figure 3 draws the amended marginal ratio of equation 14.
    unchecked: Our copy has lost the image, so we cannot tell which of three estimators it drew.
    evidence: fig-marginal-readings
  listing-posterior-equation:
    title: The equation for a risk's posterior
    source: "[@chen2006, equation 24]"
    says: A risk's posterior, which the text then draws from, is $\operatorname{Beta}(y+c-1,\; n-y+c-1)$.
    rule: >-
      Reproduced if its curves lie within 10% of those of the text's 1,000 draws, which allows for their noise. A
      misprint if they do so only after one correction.
    run: ./claims/readings.ts#equationMatchesDraws
    needs: [figure-6, simulated-6, bayes-relative-risk-lowered]
    evidence: fig-posterior-readings
  listing-posterior-draws:
    title: The relative risk's listing draws from its posterior
    source: "[@chen2006, §3.2 and listing .7]"
    says: Listing .7 is the program for the relative risk's posterior median, which §3.2 describes.
    <<: &two-readings
      rule: >-
        Reproduced if the two readings' curves agree to 1%; partly, if they differ but give 0.5 the same verdict
        (@sec-two-readings).
      run: ./claims/readings.ts#readingsAgree
    params: { curves: [*as-described, *listing-7] }
    needs: [figure-6, bayes-relative-risk-appendix]
    evidence: fig-posterior-readings
  listing-size-odds-ratio:
    title: The odds ratio's listing has another size
    source: "[@chen2006, Figure 1 and listing .3]"
    observes: Listing .3, for the amended odds ratio, is set to $n = 10$, while Figure 1 has $n = 20$.
    <<: &size { run: ./claims/observations.ts#otherSize, evidence: fig-listed-sizes }
    params: { curves: *odds-sizes }
    needs: [figure-1, odds-ratio-n10]
  listing-size-relative-risk:
    title: The relative risk's listing has other sizes
    source: "[@chen2006, Figure 2 and listing .2]"
    observes: Listing .2, for the amended relative risk, is set to arms of 30 and 45, while Figure 2 has 20 and 32.
    <<: *size
    params: { curves: [*risk-figure, *risk-listing] }
    needs: [figure-2, relative-risk-30-45]
  listing-size-marginal-ratio:
    title: The marginal ratio's listing has the text's second size
    source: "[@chen2006, §2.3 and listing .4]"
    observes: >-
      Listing .4, for the amended marginal ratio, is set to $n = 20$, while Figure 3 has $n = 10$. The text reports
      both sizes, so the two do not conflict. We take both by equation 14.
    <<: *size
    params: { curves: *marginal-sizes }
    needs: [figure-3, marginal-ratio-n20]
  listing-range-4:
    title: The constants tried for the marginal ratio
    source: "[@chen2006, listing .4]"
    observes: Listing .4, for the amended marginal ratio, tries constants from 0.3 to 2.1.
    <<: &range { run: ./claims/observations.ts#listedRange, evidence: fig-listed-ranges }
    params: { band: *range-4 }
    needs: [marginal-ratio-n20-appendix]
  listing-range-6:
    title: The constants tried for the posterior odds ratio
    source: "[@chen2006, listing .6]"
    observes: Listing .6, for the odds ratio's posterior median, tries constants from 1.2 to 2, perhaps as one of several runs.
    <<: *range
    params: { band: *range-6 }
    needs: [figure-5]
  listing-range-8:
    title: The constants tried for the posterior marginal ratio
    source: "[@chen2006, listing .8]"
    observes: >-
      Listing .8, for the marginal ratio's posterior median, tries constants from 0.4 to 0.7, perhaps as one of several
      runs.
    <<: *range
    params: { band: *range-8 }
    needs: [figure-7]
  listing-cut-amended:
    title: Poisson sums may stop early for the amended ratio
    source: "[@chen2006, §2.4 and listing .1]"
    says: For the amended Poisson ratio, ten times the mean can be taken as the greatest count.
    <<: *two-readings
    params: { curves: *cut-4 }
    needs: [figure-4, poisson-ratio-uncut]
    evidence: fig-cut-sums
  listing-cut-posterior:
    title: Poisson sums may stop early for the posterior median
    source: "[@chen2006, §3.4 and listing .5]"
    says: For the Poisson ratio's posterior median, ten times the mean can be taken as the greatest count.
    <<: *two-readings
    params: { curves: *cut-8 }
    needs: [figure-8, bayes-poisson-ratio-uncut]
    evidence: fig-cut-sums
  listing-grid:
    title: Rounding drops a few grid points in Octave
    source: "[@chen2006, listings .1–.4]"
    observes: >-
      The two multinomial listings step through the grid in floating point, and in GNU Octave 7.3 some loops end a step
      early. MATLAB, for which they were written, was not tried.
    run: ./claims/observations.ts#octaveRun
    needs: [octave]
    evidence: tbl-octave
  listing-fresh-draws:
    title: Fresh draws at every grid point
    source: "[@chen2006, listing .5]"
    says: For the Poisson ratio, listing .5 draws every posterior median afresh at each grid point.
    unchecked: >-
      We draw each median once, as the other listings do. That changes the noise in a curve, but not its expected value,
      since each grid point's estimates have the same distribution either way.
    evidence: sec-simulation
  listing-rmse-variable:
    title: Two listings' mean RMSE
    source: "[@chen2006, listings .5 and .8]"
    says: Listings .5 and .8 average the RMSE over the grid.
    unchecked: >-
      In our copy they confuse the variable for one point's RMSE with that for all of them. The two names differ by one
      letter, which the extraction may have lost.
    evidence: sec-slips
  listing-wording:
    title: Three slips of the pen
    source: "[@chen2006, §2.4, §3.1 and reference 2]"
    says: Section 2.4 speaks of an odds ratio, §3.1 writes $\theta_r$, and volume 55 of *Biometrics* is dated 1990.
    unchecked: These stand for the Poisson ratio, $\theta_o$ and 1999. No number depends on them.
    evidence: sec-slips
