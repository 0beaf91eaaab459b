/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "naive_bayes"
      feature_names: ["u", "v"]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        mean: [2, 2]
        variance: [2, 2]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.6666666666666666, 0.3333333333333333]
        mean: [
          0.715, -0.8937500000000006,  # non_person
          -0.6475000000000002, 18.25,  # person
          ]
        variance: [
          1.5775750000000004, 97.85058593750001,  # non_person
          1.01496875, 96.85249999999999,  # person
          ]
      end_of_model_8a38a4e9: true