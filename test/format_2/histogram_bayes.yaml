/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "histogram_bayes"
      feature_names: ["u", "v"]
      classes: ["chair", "person", "wall"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        levels: [2, 4]
        counts: [2, 3, 4]
      classifier:
        bins: 4
        smoothing: 1.0
        classes: [0, 1, 2]
        prior: [0.3333333333333333, 0.3333333333333333, 0.3333333333333333]
        levels: [
          -1.92, -0.24, 0.89, 3.08,  # u
          -21.200000000000003, -0.1, 10.1, 38.5,  # v
          ]
        counts: [
          0.0, 0.0, 6.0, 2.0, 3.0, 4.0, 1.0, 0.0, 2.0, 3.0, 3.0, 0.0,  # u
          1.0, 6.0, 1.0, 0.0, 0.0, 0.0, 6.0, 2.0, 1.0, 3.0, 4.0, 0.0,  # v
          ]
      end_of_model_15528164: true