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
      prior: 0.1520242357477279
      calibration: [0.03498735706583704, -1.3897652432425558]
      segmentation:
        jump: 0.07
        jump_per_spacing: 1.5
        min_width: 0.03
      grouping:
        input_scale: 1.0
        min_log_odds: -4.5
        max_span: 1.05
        weights: [1.898, 3.213, -3.959, 1.588, -0.089, -0.987]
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
        rows: 68989
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8479757642522721, 0.1520242357477279]
        mean: [
          0.4403592186512352, 11.358728910616913, 0.12383910729590164, 0.013040780518832413, 0.015980931162176713, 1.2445465454474496, 5.9774512515923455, 2.893114646185607,  # non_person
          0.11954159462224818, 9.406464530892448, 0.035937734939515374, 0.008797913427678977, 0.004878425253524666, 0.3034636011787154, 27.161305001009325, 2.5073233075445125,  # person
          ]
        variance: [
          0.3388177936233633, 414.0103197396559, 0.03268139411462246, 0.0013731019475249158, 0.0010202976645196343, 0.7030797332666698, 68.38130671020237, 0.1410515535651018,  # non_person
          0.002517671608455964, 72.84136553248561, 0.00026544244200677267, 4.879006718147268e-05, 3.100341906843406e-05, 0.3812607001091401, 613.8295349350992, 0.18880055806230622,  # person
          ]
      end_of_model_cd7fa517: true