/**:
  ros__parameters:
    model:
      format_version: 2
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
      prior: 0.14758667766432493
      calibration: [0.04456664999475874, -1.443781801339822]
      segmentation:
        jump: 0.07
        jump_per_spacing: 1.5
        min_width: 0.03
        min_gap: 0.025
      grouping:
        input_scale: 1.0
        min_log_odds: -4.5
        max_span: 1.05
        weights:
          constant: 2.796
          best: 3.171
          paired: -6.609
          second: 2.366
          lone_leg: -0.335
          overshadowed: -0.705
      training:
        version: "2.0.0"
        inputs: [
          "positive_1.bag",
          "positive_2.bag",
          "positive_3.bag",
          "positive_4.bag",
          "positive_6.bag",
          "positive_7.bag",
          "both_scanners.bag (front_laser_link)",
          "both_scanners.bag (back_laser_link)",
          "demo_stationary_simple_environment.bag (model-labelled)",
          ]
        fingerprints: [
          "8be691ba2fa77bf",
          "b2d3c543a329ff1",
          "f3a956b64e846a9",
          "baed906ab521541",
          "60728eeb59d26c7",
          "83e6ab308143013",
          "65ac9b9e1358d76",
          "0e4a90e5337bf16",
          "0fed1bdd0c0a9b7",
          ]
        settings: ""
        inner_log_loss: 0.3452
        seed: 0
        simulated: false
        rows: 70318
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8524133223356751, 0.14758667766432493]
        mean: [
          0.433308405573379, 11.191391391391392, 0.12180268610395156, 0.012809727587648067, 0.015598471066676958, 1.2365232044779693, 5.922076146201663, 2.8944837622013346,  # non_person
          0.11805295237505657, 9.317498554634804, 0.035454245334663514, 0.008857934665669387, 0.00468533819544136, 0.28300358716018603, 27.43005929233848, 2.494142346926929,  # person
          ]
        variance: [
          0.33275780804738536, 405.28215478742123, 0.03206918365779673, 0.001342746464811244, 0.0009966425953087262, 0.7059252973912915, 67.24723430305924, 0.13882526752321694,  # non_person
          0.0020098850414013137, 65.60116036447094, 0.00021096636308031737, 4.7901523598951e-05, 2.4336713570569026e-05, 0.3521235837090339, 608.5191312447436, 0.18818100448253658,  # person
          ]
      end_of_model_592f03d6: true