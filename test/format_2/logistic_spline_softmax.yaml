/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "logistic"
      feature_names: ["u", "v"]
      classes: ["chair", "person", "wall"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        knots: [2, 3]
        effects: [2, 3, 3]
      classifier:
        basis: "spline"
        l2: 1.0
        standardize: false
        knot_count: 3
        classes: [0, 1, 2]
        intercept: [-0.027, 0.0514, -0.0274]
        knots: [
          -1.92, 0.24, 3.08,  # u
          -21.2, 5.1, 38.5,  # v
          ]
        effects: [
          -0.8904, -0.119, 1.0094, 0.5732, -0.1144, -0.4588, 0.3172, 0.2334, -0.5506,  # u
          0.5027, 0.0601, -0.5628, -0.7911, -0.0922, 0.8833, 0.2884, 0.0321, -0.3205,  # v
          ]
      end_of_model_d977fcdf: true