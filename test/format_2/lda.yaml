/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "lda"
      feature_names: ["u", "v"]
      classes: ["chair", "person", "wall"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        mean: [3, 2]
        covariance: [2, 2]
      classifier:
        shrinkage: 0.1
        classes: [0, 1, 2]
        prior: [0.3333333333333333, 0.3333333333333333, 0.3333333333333333]
        mean: [
          1.61375, -4.5,  # chair
          -0.6475000000000002, 18.25,  # person
          -0.18374999999999986, 2.7124999999999995,  # wall
          ]
        covariance: [
          0.8515385416666668, -2.5523484375000023,  # u
          -2.5523484375000014, 88.84786458333335,  # v
          ]
      end_of_model_35b30b43: true