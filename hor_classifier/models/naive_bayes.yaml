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
      prior: 0.14716589403031768
      calibration: [0.04521322105163031, -1.4435909014643746]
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
          constant: 1.6
          best: 2.833
          paired: -7.983
          second: 2.837
          lone_leg: -0.397
          overshadowed: -0.698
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
        inner_log_loss: 0.3452
        seed: 0
        simulated: false
        rows: 70322
      shapes:
        mean: [2, 8]
        variance: [2, 8]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.8528341059696823, 0.14716589403031768]
        mean: [
          0.43309244520440504, 11.186700681973555, 0.12174111698305545, 0.012801802065731144, 0.015589278700191894, 1.2369825926741682, 5.918050566984797, 2.894653315657571,  # non_person
          0.11816868893148375, 9.334235191805972, 0.035493905519740014, 0.008878217762552067, 0.004697159607754021, 0.2798202112397681, 27.498300336562693, 2.4927765245383253,  # person
          ]
        variance: [
          0.33265617258572955, 405.0971689337437, 0.03205812495201628, 0.0013421082868659482, 0.0009962398720259709, 0.705835591803381, 67.2187017624524, 0.13877014279483763,  # non_person
          0.0020099007912979775, 65.6829529878782, 0.0002109084489234597, 4.786342315658157e-05, 2.435236726900936e-05, 0.3473669676063057, 608.4907725711479, 0.1878220750076638,  # person
          ]
      end_of_model_ac518842: true