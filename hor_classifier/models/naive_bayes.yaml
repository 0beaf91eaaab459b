/**:
  ros__parameters:
    model:
      format_version: 1
      classifier_name: "naive_bayes"
      feature_names: ["width", "thickness", "roundness", "range"]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.1
      calibration: [1.0, 0.0]
      segmentation:
        jump: 0.08
        jump_per_spacing: 1.5
        min_width: 0.03
      grouping:
        min_log_odds: -5.0
        max_span: 1.05
        weights: [-0.5, 1.0, 1.0, 0.3, 0.0]
      shapes:
        mean: [2, 4]
        variance: [2, 4]
      classifier:
        shared_variance: false
        classes: [0, 1]
        prior: [0.893476560813307, 0.10652343918669309]
        mean: [
          0.4153978131365368, 0.01334704584604827, 0.017721780867051562, 5.729488008557444,  # non_person
          0.1999522462128136, 0.019201778542831484, 0.07223157615941482, 2.0551732207063735,  # person
          ]
        variance: [
          0.4567329328533946, 0.0010028399305351578, 0.005343829032580764, 20.21660864070668,  # non_person
          0.013918925676680172, 0.00019658915708370192, 2.488711330744303, 2.478812313280718,  # person
          ]
      end_of_model_d70acbe7: true