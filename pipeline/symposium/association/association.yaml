group: "Symposium: association rules"

experiments:
  association:
    run: ./experiments.ts#implications
    inputs: [rules.csv]

figures:
  association-shares:
    run: ./displays.ts#shares
    needs: [association]

tables:
  association-rules:
    run: ./displays.ts#rules
    needs: [association]

claims:
  association-thresholds:
    title: The rules meet their thresholds
    source: "[@yamamoto2017, section 2 and Table 1]"
    says: Each association rule has support above 0.01, confidence above 0.1 and lift above 1.5.
    rule: Reproduced if every printed rule does; partly if some do.
    assumes: The printed figures are right. They were not recomputed, as the survey is not public.
    run: ./claims.ts#thresholds
    params: { support: 0.01, confidence: 0.1, lift: 1.5 }
    needs: [association]
    evidence: tbl-association-rules
  association-groups:
    title: Supports and confidences agree
    says: The support and the confidence of 15 association rules in one survey.
    rule: >-
      Their ratio is the share of the rule's group among the respondents. Reproduced if the shares that each group's rules
      imply overlap; partly if they do for some groups.
    params: { side: group }
    <<: &consistency
      source: "[@yamamoto2017, Table 1]"
      assumes: Each figure was rounded to the nearest digit. Only their agreement is checked, as the survey is not public.
      run: ./claims.ts#consistency
      needs: [association]
      evidence: fig-association-shares
  association-items:
    <<: *consistency
    title: Confidences and lifts agree
    says: The confidence and the lift of 15 association rules in one survey.
    rule: >-
      Their ratio is the share of the respondents who ticked the rule's item. Reproduced if the shares that each item's
      rules imply overlap; partly if they do for some items.
    params: { side: item }
  association-survey:
    title: The rules and their map
    source: "[@yamamoto2017, sections 2 and 3]"
    says: A survey of health worries yields 27 association rules, which a correspondence analysis places on a map.
    unchecked: The survey belongs to a company and is not public, so neither the rules nor the map can be recomputed.
