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
      prior: 0.1450678913738019
      calibration: [0.05734064772671121, -1.4890066834952616]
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
          constant: 0.735
          best: 2.314
          paired: -4.114
          second: 1.681
          lone_leg: -0.252
          overshadowed: -0.665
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
        inner_log_loss: 0.3328
        seed: 0
        simulated: false
        rows: 70112
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8549321086261981, 0.1450678913738019]
        mean: [
          0.4332992834203748, 11.191221367678217, 0.12180006773863704, 0.012809112519352031, 0.015597798522413237, 1.2365171521051126, 5.921771977277895, 2.894495152969884,  # non_person
          0.11876633505243137, 9.42522859109232, 0.03569291499073671, 0.008974935914828775, 0.004753788466200914, 0.2691154772081037, 27.831608195132397, 2.486802036658016,  # person
          ]
        variance: [
          0.33275625094030703, 405.27672579211355, 0.0320689698403855, 0.0013427301101825496, 0.000996636715858355, 0.7059139313317566, 67.24317686099717, 0.13882303777725608,  # non_person
          0.002007799313809731, 66.30477694852807, 0.00021050878261356283, 4.777645961728087e-05, 2.448217415389775e-05, 0.3312847252015757, 611.1904435151663, 0.18699283984931833,  # person
          ]
      end_of_model_911a9023: true