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
      prior: 0.15202643938076188
      calibration: [0.04354224815868202, -1.3936183104923667]
      segmentation:
        jump: 0.07
        jump_per_spacing: 1.5
        min_width: 0.03
      grouping:
        min_log_odds: -4.5
        max_span: 1.05
        weights: [2.168, 3.715, -5.552, 2.165, -0.24, -1.358]
      training:
        inputs: [
          "positive_1.bag",
          "positive_2.bag",
          "positive_3.bag",
          "positive_4.bag",
          "positive_6.bag",
          "positive_7.bag",
          "both_scanners.bag (front_laser_link)",
          "both_scanners.bag (back_laser_link)",
          "demo_stationary_simple_environment.bag",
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
        seed: 0
        simulated: false
        rows: 68988
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8479735606192381, 0.15202643938076188]
        mean: [
          0.4403253214023827, 11.358871794871796, 0.12384105644682926, 0.013040968812018005, 0.0159812043404738, 1.2445675240296845, 5.97641248978978, 2.8931230460143755,  # non_person
          0.11953886338174646, 9.406464530892448, 0.035937734939515374, 0.008797913427678977, 0.004878425253524666, 0.3034636011787154, 27.161305001009325, 2.5073233075445125,  # person
          ]
        variance: [
          0.33867377360347567, 414.0162024881947, 0.03268173051456759, 0.0013731233452423748, 0.0010203107397878193, 0.7030660053794415, 68.31935151658041, 0.1410498370404828,  # non_person
          0.002517388901072945, 72.84136553248561, 0.00026544244200677267, 4.879006718147268e-05, 3.100341906843406e-05, 0.3812607001091401, 613.8295349350992, 0.18880055806230622,  # person
          ]
      end_of_model_e41d7c8c: true