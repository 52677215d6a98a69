group: "Symposium: item selection"

experiments:
  selection-made-pca:
    run: ./experiments.ts#madePca
    params:
      sets: 50
      people: 800
      loadings: [[0.9, 0.7, 0.6, 0.3], [0.9, 0.7, 0.5], [0.9, 0.6, 0.5]]
      cuts: [-1.5, -0.3, 0.2, 1.2]
  selection-made-irt:
    run: ./experiments.ts#madeIrt
    params:
      sets: 50
      people: 258
      a: &discriminations [0.3, 1.4, 0.5, 0.7, 1.5, 0.4, 0.6, 1.3, 0.3, 0.7, 1.4, 0.5]
      b: [-1, -0.7, 1, 0, -0.2, 0.5, -0.5, 0.3, 0, 1, 0.7, -1]
      core: 4
  # The first 800 complete rows of bfi in the R package psych 2.2.9 (GPL 2 or later): answers from the SAPA project
  # (Revelle, Wilt and Rosenthal, 2010) to public-domain items of the International Personality Item Pool.
  selection-personality-pca:
    run: ./experiments.ts#personalityPca
    params: { rank: 5 }
    inputs: [personality.csv]
  selection-personality-irt:
    run: ./experiments.ts#personalityIrt
    params:
      items: [A1, A2, A3, A4, A5, E1, E2, E3, E4, E5]
      reversed: [A1, E1, E2]
    inputs: [personality.csv]

figures:
  selection-order:
    run: ./displays.ts#order
    params: { a: *discriminations }
    needs: [selection-made-irt]
  selection-proportion:
    run: ./displays.ts#proportion
    # From the text, as our copy of the table has lost this value's last digit.
    params: { proportionOfAll: &all-items 0.6337 }
    needs: [selection-personality-pca]
    inputs: [tables.csv]

tables:
  selection-personality:
    run: ./displays.ts#personality
    params: { size: 5 }
    needs: [selection-personality-pca, selection-personality-irt]

claims:
  selection-core-items:
    title: Both methods find the core items
    source: "[@katayama2017, sections 1 and 4]"
    says: Nonlinear modified PCA and item response theory each select a reasonable core of a survey's items.
    assumes: >-
      The answers are made, with a core that stands well clear of the other items. Scores are ordinal and are refitted after
      each elimination. Ability is the posterior mean, with the item parameters of the full fit.
    rule: >-
      Reproduced if, under each of the four criteria, the items kept at the size of the planted core are that core in more
      than half of the data sets, beyond Monte Carlo error; partly if under some.
    run: ./claims.ts#coreItems
    needs: [selection-made-pca, selection-made-irt]
    evidence: fig-selection-order
  selection-pca-example:
    title: The 21 items quoted in the text
    source: "[@katayama2017, section 3 and Table 1]"
    says: Without items 8, 9, 10, 12, 14 and 18, the proportion explained is 0.6273, against 0.6337 with all 27.
    assumes: >-
      Table 1 is right. It was not recomputed, as the survey's subset is not given. The extraction lost the last digit of
      its value for 27 items, so three decimals of that are compared.
    rule: Reproduced if Table 1 has the same items and values as the text.
    run: ./claims.ts#pcaExample
    params: { items: 27, dropped: [8, 9, 10, 12, 14, 18], proportion: 0.6273, proportionOfAll: *all-items }
    inputs: [tables.csv]
  selection-slight-loss:
    title: Little is lost down to 12 items
    source: "[@katayama2017, section 3 and Table 1]"
    says: The proportion explained changes only slightly until 12 of the 27 items remain.
    assumes: Table 1 is right. It was not recomputed, as the survey's subset is not given.
    rule: >-
      Reproduced if, in the legible rows, each item dropped down to 12 costs less than 0.01, and less than any dropped
      later. Rows 17 to 20 are garbled, so the cost is averaged across them.
    run: ./claims.ts#slightLoss
    params: { until: 12 }
    inputs: [tables.csv]
    evidence: fig-selection-proportion
  selection-irt-example:
    title: The 8 items quoted in the text
    source: "[@katayama2017, section 3 and Table 2]"
    says: Of the 12 questions on a department, the eight selected are 2, 3, 4, 5, 6, 7, 10 and 12.
    assumes: &reread Table 2 is right. It was not recomputed, as the survey is not published.
    rule: Reproduced if Table 2 keeps those items under both criteria; partly if under one.
    run: ./claims.ts#irtExample
    params: { kept: [2, 3, 4, 5, 6, 7, 10, 12] }
    inputs: [tables.csv]
  selection-similar-items:
    title: The two IRT criteria agree
    source: "[@katayama2017, section 3 and Table 2]"
    says: Squared distance and rank correlation select similar items.
    assumes: *reread
    rule: Reproduced if the two printed subsets of every size share at least half of their items; partly if some do.
    run: ./claims.ts#similarItems
    inputs: [tables.csv]
  selection-tables:
    title: The selections from the two surveys
    source: "[@katayama2017, Tables 1 and 2]"
    says: The items kept, and the criteria's values, for a survey of global attitudes and one of students.
    unchecked: The book does not say which 800 people and 27 questions were taken from the first, nor give the second.
  selection-monotone:
    title: Every item dropped has a cost
    observes: Whether the criterion worsens at each step of backward elimination.
    run: ./claims.ts#monotone
    needs: [selection-made-pca, selection-made-irt, selection-personality-pca, selection-personality-irt]
    inputs: [tables.csv]
    evidence: fig-selection-proportion
  selection-exhaustive:
    title: Backward elimination against every subset
    observes: How often backward elimination, which the authors use, finds the best of all subsets, which they define.
    assumes: Both searches keep the scores, or the item parameters, that were fitted to all the items.
    run: ./claims.ts#againstExhaustive
    needs: [selection-made-pca, selection-made-irt, selection-personality-irt]
    evidence: sec-selection-result
