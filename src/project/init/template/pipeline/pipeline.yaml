# yaml-language-server: $schema=./schema.json
seed: 1908

experiments:
  gains:
    run: ./experiments.ts#gains
    inputs: [../data/sleep.csv]
  bootstrap:
    run: ./experiments.ts#bootstrap
    needs: [gains]
    params: { resamples: 10000 }

figures:
  bootstrap:
    run: ./displays.ts#histogram
    needs: [bootstrap]

tables:
  gains:
    run: ./displays.ts#patients
    needs: [gains]

claims:
  second-is-better:
    source: "[@student1908]"
    says: The second drug gives more sleep than the first.
    rule: Reproduced if the whole 95% bootstrap interval for the mean gain is above zero.
    run: ./claims.ts#secondIsBetter
    needs: [bootstrap]
    evidence: fig-bootstrap
