/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "logistic"
      feature_names: ["u", "v"]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        weights: [2, 1]
        quadratic: [1, 2, 2]
      classifier:
        basis: "quadratic"
        l2: 1.0
        standardize: true
        knot_count: 7
        classes: [0, 1]
        intercept: [-1.0560750577329714]
        center: [0.26083333333333336, 5.487499999999998]
        weights: [
          -0.4900491171252021,  # u
          0.10751535845130124,  # v
          ]
        quadratic: [
          -0.1489999475078091, -0.001559150548284089, 0.0, 0.0020013665699137465,
          ]
      end_of_model_09948a34: true