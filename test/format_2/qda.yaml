/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "qda"
      feature_names: ["u", "v"]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        mean: [2, 2]
        covariance: [2, 2, 2]
      classifier:
        shrinkage: 0.1
        classes: [0, 1]
        prior: [0.6666666666666666, 0.3333333333333333]
        mean: [
          0.715, -0.8937500000000006,  # non_person
          -0.6475000000000002, 18.25,  # person
          ]
        covariance: [
          1.5588214583333337, -5.689828125, -5.689828125000001, 97.81731640625001,  # non_person
          1.0524758333333333, -2.111400000000001, -2.1113999999999997, 96.91903906250002,  # person
          ]
      end_of_model_1d11d6d1: true