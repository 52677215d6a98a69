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
    source: "[@yamamoto2017]"
    says: Each rule has support above 0.01, confidence above 0.1 and lift above 1.5.
    rule: Reproduced if every printed rule does; partly if some do.
    run: ./claims.ts#thresholds
    params: { support: 0.01, confidence: 0.1, lift: 1.5 }
    needs: [association]
    evidence: tbl-association-rules
  association-groups:
    source: "[@yamamoto2017]"
    says: The supports and confidences come from one survey, so each group has one share.
    params: { side: group }
    <<: &consistency
      rule: Reproduced if, with each figure widened by its rounding, the implied shares always overlap; partly if some do.
      run: ./claims.ts#consistency
      needs: [association]
      evidence: fig-association-shares
  association-items:
    <<: *consistency
    source: "[@yamamoto2017]"
    says: So do the confidences and lifts, so each item has one share.
    params: { side: item }
  association-survey:
    source: "[@yamamoto2017]"
    says: These rules, and a map of them by correspondence analysis, describe the survey.
    unchecked: The survey is proprietary, so neither the rules nor the map can be recomputed.
