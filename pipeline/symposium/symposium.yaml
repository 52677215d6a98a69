# The second report: studies from the 2017 Hangzhou International Statistical Symposium.
include:
  - ./homogeneity/homogeneity.yaml
  - ./gamma/gamma.yaml
  - ./discriminant/discriminant.yaml
  - ./sphericity/sphericity.yaml
  - ./scoring/scoring.yaml
  - ./directional/directional.yaml
  - ./scaling/scaling.yaml
  - ./association/association.yaml
  - ./kriging/kriging.yaml
  - ./selection/selection.yaml
  - ./latent/latent.yaml
