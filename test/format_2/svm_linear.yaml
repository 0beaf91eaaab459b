/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "svm"
      feature_names: ["u", "v"]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.3333333333333333
      calibration: [0.9, 0.1]
      training:
        rows: 24
      shapes:
        gain: [1, 1]
        weights: [2, 1]
      classifier:
        kernel: "linear"
        C: 1.0
        gamma: 1.0
        max_examples: 4000
        classes: [0, 1]
        center: [0.26083333333333336, 5.487499999999998]
        scale: [1.3425998307595437, 13.37754064654636]
        gain: [
          0.6660662096473916,
          ]
        offset: [-0.3868190219664186]
        intercept: [-0.6953970718929211]
        weights: [
          -0.21267307835225657,  # u
          1.4492345106848776,  # v
          ]
      end_of_model_871f4367: true