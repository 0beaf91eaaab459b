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
        knots: [2, 4]
        effects: [2, 1, 4]
      classifier:
        basis: "spline"
        l2: 1.0
        standardize: false
        knot_count: 4
        classes: [0, 1]
        intercept: [-0.6245]
        knots: [
          -1.92, -0.8, 0.78, 3.08,  # u
          -21.2, 2.1, 14.0, 38.5,  # v
          ]
        effects: [
          0.4641, 0.6355, -0.4937, -0.6059,  # u
          -1.1589, -0.7334, 0.6394, 1.2529,  # v
          ]
      end_of_model_ab1eb0e1: true