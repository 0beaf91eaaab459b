/**:
  ros__parameters:
    model:
      format_version: 1
      classifier_name: "naive_bayes"
      feature_names: [
        "width",
        "count",
        "spread",
        "linearity",
        "circularity",
        "radius",
        "curvature",
        "inscribed_angle",
        ]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.1
      calibration: [1.0, 0.0]
      segmentation:
        jump: 0.08
        jump_per_spacing: 1.5
        min_width: 0.03
      grouping:
        min_log_odds: -4.5
        max_span: 1.05
        weights: [-0.2, 1.0, 0.2, 0.1, -1.0]
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8837226209565046, 0.11627737904349547]
        mean: [
          0.4491336076022815, 16.12715722120658, 0.12410604111616422, 0.014061092075843589, 0.01770340366255009, 1.182987354011097, 13.180412727624912, 2.849020195880425,  # non_person
          0.19188179278663592, 17.13275903991108, 0.057919146934009486, 0.017936352146850597, 0.008808398642166176, 0.23545437165607946, 45.917822218888816, 2.2776815077174923,  # person
          ]
        variance: [
          0.576627320527912, 1985.4619937487366, 0.04739076194797878, 0.0015790178450798397, 0.001643906795174754, 0.7533943961077563, 737.0672907087265, 0.19036872687176715,  # non_person
          0.013379485446690412, 485.6218553944328, 0.0011849196733146141, 0.00016708297514204874, 8.174557225778266e-05, 0.24025532188607227, 2098.124470725996, 0.20223673495290145,  # person
          ]
      end_of_model_89bb4b97: true