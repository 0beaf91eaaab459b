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
        weights: [2, 3]
      classifier:
        basis: "linear"
        l2: 1.0
        standardize: false
        knot_count: 7
        classes: [0, 1, 2]
        intercept: [-0.13526068545682646, -1.2877393622609588, 1.2222121538490116]
        weights: [
          1.219015371253406, -0.5583883460292265, -0.6606270252241793,  # u
          -0.09430176074562038, 0.17491025456847448, -0.08060849382285114,  # v
          ]
      end_of_model_8b4c6ca6: true