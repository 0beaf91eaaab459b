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
      prior: 0.0815536917499768
      calibration: [0.15409813769915923, -2.393263346720112]
      segmentation:
        jump: 0.07
        jump_per_spacing: 1.5
        min_width: 0.03
      grouping:
        min_log_odds: -4.5
        max_span: 1.05
        weights: [-0.677, 0.468, -0.479, 0.343, -0.611, -0.13]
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
          "negative_2.bag (/left_scan)",
          "negative_2.bag (/rear_scan)",
          "negative_2.bag (/right_scan)",
          "aces.clf.bz2",
          "fr-clinic_robotlaser.clf.bz2",
          "fr079.clf.bz2",
          "intel.clf.bz2",
          "mit-csail.clf.bz2",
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
        simulated: true
        rows: 141353
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.918446308250772, 0.08155369175003412]
        mean: [
          0.37448982870974495, 10.928706666666281, 0.09830979641943441, 0.010578013943967013, 0.012232738246475965, 1.2050112820946948, 11.394243286020515, 2.8782301614612233,  # non_person
          0.16305307283578913, 13.006413333333123, 0.04816447217331635, 0.012565998038300843, 0.007130658313988705, 0.34172836956014824, 39.79348315884279, 2.456004469956833,  # person
          ]
        variance: [
          0.3383138427687704, 810.550717260808, 0.02973936295426336, 0.0007170219682977546, 0.0008448376557473314, 0.7591351186828121, 671.0959637176082, 0.16238165062948756,  # non_person
          0.011091694572872188, 322.1157855357774, 0.000993541933510173, 0.00011322525239846419, 6.512888552514374e-05, 0.40805279519716947, 1920.7982624886035, 0.20790185977171008,  # person
          ]
      end_of_model_c9dafd47: true