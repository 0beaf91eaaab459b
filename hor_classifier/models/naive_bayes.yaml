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
      prior: 0.14769576407354218
      calibration: [0.05750196965287725, -1.4660700989143547]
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
          constant: 0.725
          best: 2.197
          paired: -6.985
          second: 2.517
          lone_leg: -0.366
          overshadowed: -0.738
      training:
        version: "1.0.0"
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
        inner_log_loss: 0.336
        seed: 0
        simulated: false
        rows: 70327
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8523042359264579, 0.14769576407354218]
        mean: [
          0.433308405573379, 11.191391391391392, 0.12180268610395156, 0.012809727587648067, 0.015598471066676958, 1.2365232044779693, 5.922076146201663, 2.8944837622013346,  # non_person
          0.11801487006151176, 9.312217194570135, 0.035441132777603794, 0.00885050571433171, 0.004681381397840993, 0.28421986803347465, 27.407225574610532, 2.494673405416062,  # person
          ]
        variance: [
          0.33275780804738536, 405.28215478742123, 0.03206918365779673, 0.001342746464811244, 0.0009966425953087262, 0.7059252973912915, 67.24723430305924, 0.13882526752321694,  # non_person
          0.002009897775847235, 65.57663229402247, 0.00021098928428477554, 4.7924022846533866e-05, 2.4333753996161153e-05, 0.35386485021428693, 608.5969109580606, 0.18834795958045394,  # person
          ]
      end_of_model_905855fb: true