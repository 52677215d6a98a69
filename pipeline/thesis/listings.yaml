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
            - &equation-24 [equation 24, bayes-relative-risk-lowered]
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
    source: "[@chen2006, equations 10, 22 and 27]"
    says: The mean of the bias, which the text defines with its sign, shows which constant is best.
    rule: Reproduced if that mean differs from zero at some constant in each of the four multinomial figures.
    run: ./claims/readings.ts#signedBiasDecides
    needs: [worded-1, worded-3, worded-5, worded-7]
    evidence: fig-averages
  listing-average-mse:
    source: "[@chen2006, §3.1–3.3 and listings .6–.8]"
    says: The mean MSE of the text and the mean RMSE of the listings are one criterion.
    rule: The rule for two readings (@sec-two-readings), at six constants. Where the three figures' verdicts differ, partly.
    run: ./claims/readings.ts#mseAgrees
    needs: [worded-5, worded-6, worded-7]
    evidence: fig-averages
  listing-marginal-ratio:
    source: "[@chen2006, equation 14 and listing .4]"
    says: Listing .4 computes the estimator of equation 14. Both are taken at the listing's $n = 20$.
    <<: &two-readings
      rule: >-
        Reproduced if the two readings' curves agree to 1%; partly, if they differ but give 0.5 the same verdict
        (@sec-two-readings).
      run: ./claims/readings.ts#readingsAgree
    params: { curves: [*equation-14, *listing-4] }
    needs: [marginal-ratio-n20, marginal-ratio-n20-appendix]
    evidence: fig-marginal-readings
  listing-marginal-figure:
    source: "[@chen2006, Figure 3]"
    says: Figure 3 draws the estimator of equation 14.
    unchecked: Without the image we cannot tell which of three estimators it drew.
    evidence: fig-marginal-readings
  listing-posterior-equation:
    source: "[@chen2006, equation 24]"
    says: Equation 24 is the posterior from which the text below it draws.
    <<: *two-readings
    params: { curves: [*as-described, *equation-24] }
    needs: [figure-6, bayes-relative-risk-lowered]
    evidence: fig-posterior-readings
  listing-posterior-draws:
    source: "[@chen2006, §3.2 and listing .7]"
    says: Listing .7 draws from the posterior that the text describes.
    <<: *two-readings
    params: { curves: [*as-described, *listing-7] }
    needs: [figure-6, bayes-relative-risk-appendix]
    evidence: fig-posterior-readings
  listing-size-odds-ratio:
    source: "[@chen2006, Figure 1 and listing .3]"
    says: Listing .3, at $n = 10$, gives the curves of Figure 1, at $n = 20$.
    <<: *two-readings
    params: { curves: *odds-sizes }
    needs: [figure-1, odds-ratio-n10]
    evidence: fig-listed-sizes
  listing-size-relative-risk:
    source: "[@chen2006, Figure 2 and listing .2]"
    says: Listing .2, with arms of 30 and 45, gives the curves of Figure 2, with 20 and 32.
    <<: *two-readings
    params: { curves: [*risk-figure, *risk-listing] }
    needs: [figure-2, relative-risk-30-45]
    evidence: fig-listed-sizes
  listing-size-marginal-ratio:
    source: "[@chen2006, Figure 3 and listing .4]"
    says: Listing .4's $n = 20$ gives the curves of Figure 3, at $n = 10$. Both are taken by equation 14.
    <<: *two-readings
    params: { curves: *marginal-sizes }
    needs: [figure-3, marginal-ratio-n20]
    evidence: fig-listed-sizes
  listing-range-4:
    source: "[@chen2006, listing .4]"
    says: The constants of listing .4 are enough to judge 0.5.
    <<: &range
      rule: Reproduced if the listing's range holds both 0.5 and the plotted constant of lowest bias; partly, if one.
      run: ./claims/readings.ts#rangeIsWide
      evidence: fig-listed-ranges
    params: { band: *range-4 }
    needs: [marginal-ratio-n20-appendix]
  listing-range-6:
    source: "[@chen2006, listing .6]"
    says: The constants of listing .6 are enough to judge 0.5.
    <<: *range
    params: { band: *range-6 }
    needs: [figure-5]
  listing-range-8:
    source: "[@chen2006, listing .8]"
    says: The constants of listing .8 are enough to judge 0.5.
    <<: *range
    params: { band: *range-8 }
    needs: [figure-7]
  listing-cut-amended:
    source: "[@chen2006, §2.4 and listing .1]"
    says: For the amended Poisson ratio, sums may stop at ten times the mean.
    <<: *two-readings
    params: { curves: *cut-4 }
    needs: [figure-4, poisson-ratio-uncut]
    evidence: fig-cut-sums
  listing-cut-posterior:
    source: "[@chen2006, §3.4 and listing .5]"
    says: For its posterior median, sums may stop there too.
    <<: *two-readings
    params: { curves: *cut-8 }
    needs: [figure-8, bayes-poisson-ratio-uncut]
    evidence: fig-cut-sums
  listing-grid:
    source: "[@chen2006, listings .1–.4]"
    says: The listings' loops visit the whole grid.
    rule: >-
      Reproduced if a recorded run in GNU Octave 7.3 skips no point and agrees with our means to 1%; partly, if one of
      these holds. MATLAB, for which the listings were written, was not tried.
    run: ./claims/readings.ts#loopsCoverGrid
    needs: [octave]
    evidence: tbl-octave
  listing-fresh-draws:
    source: "[@chen2006, listing .5]"
    says: Listing .5 draws every median afresh at each grid point, where the other listings draw it once.
    unchecked: >-
      We do not repeat those draws. They change the noise in a curve, but not its expected value, since each grid
      point's estimates have the same distribution either way.
    evidence: sec-simulation
  listing-rmse-variable:
    source: "[@chen2006, listings .5 and .8]"
    says: Listings .5 and .8 average the RMSE over the grid.
    unchecked: >-
      In our copy they confuse the variable for one point's RMSE with that for all of them. The two names differ by one
      letter, which the extraction may have lost.
    evidence: sec-slips
  listing-wording:
    source: "[@chen2006, §2.4, §3.1 and reference 2]"
    says: Section 2.4 speaks of an odds ratio, §3.1 writes $\theta_r$, and volume 55 of *Biometrics* is dated 1990.
    unchecked: These are slips of the pen for the Poisson ratio, $\theta_o$ and 1999. No number depends on them.
    evidence: sec-slips
