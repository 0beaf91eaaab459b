/**:
  ros__parameters:
    model:
      format_version: 2
      classifier_name: "logistic"
      feature_names: [
        "range",
        "spacing",
        "width",
        "breadth",
        "thickness",
        "stoutness",
        "bulge",
        "body_bulge",
        "depth",
        "jump_min",
        "jump_max",
        "front_breadth",
        "inner_breadth",
        "cylinder",
        "partner_distance",
        "pair_breadth",
        "partner_bulge",
        "legs_near",
        "clearance",
        "stance",
        "open_stance",
        "lone_leg",
        "wall_offset",
        "standoff",
        "open_pair",
        "open_body",
        "abreast",
        "partner_slant",
        "line_offset",
        "was_free",
        "was_clear",
        "was_occupied",
        "unmoved",
        "beside_free",
        "carried",
        ]
      classes: ["non_person", "person"]
      positive_class: "person"
      prior: 0.12958415445700336
      calibration: [1.6398233534002702, 0.29850779920910614]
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
          constant: -0.662
          best: 0.644
          paired: -0.335
          second: 0.042
          lone_leg: -0.232
          overshadowed: -1.1
      tracking:
        acceleration: 0.6
        rest_acceleration: 0.15
        persistence: 4.0
        first_speed: 0.9
        noise: 0.06
        noise_per_metre: 0.008
        leg_noise: 0.08
        stride_noise: 0.12
        lasting_error: 0.5
        detection_gain: 3.5
        part_gain: 1.5
        looks_gain: 0.6
        change_cost: 0.8
        span_cost: 5.0
        size_cost: 1.5
        static_cost: 5.0
        leaving_cost: 2.0
        overlap_cost: 15.0
        personal_space: 0.6
        seen_in_the_open: 0.8
        seen_in_silence: 0.3
        lifetime: 4.0
        max_unseen: 1.5
        min_log_odds: -2.0
        elbow_room: 0.5
        twin_gain: 1.0
        return_gain: 4.0
        weights:
          constant: 0.24
          now: 0.16
          recent: 0.21
          lifelong: 0.39
          new: -1.14
          paired: 1.11
          apart: -1.39
          walked: 1.7
          held: 0.34
          rigid: -3.13
          swing: 1.92
          appeared: 1.04
          swaying: 1.48
          static: -0.55
          strayed: -1.22
          jitter: -3.39
          flicker: -6.97
          crowding: -0.51
          lost: -9.79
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
          "positive_1.bag (model-labelled)",
          "positive_2.bag (model-labelled)",
          "positive_3.bag (model-labelled)",
          "positive_4.bag (model-labelled)",
          "positive_5.bag (model-labelled)",
          "positive_6.bag (model-labelled)",
          "positive_7.bag (model-labelled)",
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
          "8be691ba2fa77bf",
          "b2d3c543a329ff1",
          "f3a956b64e846a9",
          "baed906ab521541",
          "46cf62ff8b360ac",
          "60728eeb59d26c7",
          "83e6ab308143013",
          "6c8c2202a46820d",
          "f847a07d022c1b6",
          "03e303fe62e1a00",
          "5d1e1e2426b678f",
          "fd504ca9cb0cdf2",
          "f8bce07e238ffff",
          "e870015e14bf00a",
          "fb19f3b187c622e",
          ]
        settings: "basis=spline l2=20.0 standardize=true knot_count=8"
        inner_log_loss: 0.0525
        seed: 0
        simulated: true
        rows: 133685
      shapes:
        knots: [35, 8]
        effects: [35, 1, 8]
      classifier:
        basis: "spline"
        l2: 20.0
        standardize: true
        knot_count: 8
        classes: [0, 1]
        intercept: [-2.4956]
        knots: [
          0.389, 1.398, 2.242, 3.046, 4.05, 5.407, 7.471, 29.0,  # range
          0.00254, 0.01107, 0.01784, 0.02464, 0.03373, 0.04715, 0.07505, 0.5058,  # spacing
          0.0332, 0.0717, 0.1053, 0.1346, 0.169, 0.2318, 0.3964, 2.02,  # width
          0.0328, 0.0668, 0.0974, 0.1256, 0.1571, 0.2107, 0.3586, 1.7104,  # breadth
          0.0, 3.84e-05, 0.0043596, 0.0076756, 0.011538, 0.01668, 0.0252933, 0.0918563,  # thickness
          0.0, 0.000359, 0.019338, 0.04199, 0.063628, 0.086075, 0.115977, 0.256616,  # stoutness
          -0.055569, -0.000138, 0.0, 0.000498, 0.005861, 0.013517, 0.026274, 0.094509,  # bulge
          -0.05414, -0.00203, 0.0, 0.00253, 0.01305, 0.0281, 0.05135, 0.11831,  # body_bulge
          0.0, 0.008, 0.01946, 0.035, 0.06052, 0.11794, 0.99, 0.99,  # depth
          -10.79, -1.889, -0.507, -0.178, 0.134, 0.62, 2.612, 10.0,  # jump_min
          -4.96, 0.03, 0.351, 1.098, 2.3, 4.364, 10.0, 23.77,  # jump_max
          0.0, 0.0337, 0.0795, 0.1119, 0.1383, 0.1768, 0.2804, 1.4037,  # front_breadth
          0.0, 0.0559, 0.091, 0.1226, 0.1661, 0.2952, 1.6253, 1.6253,  # inner_breadth
          0.0, 0.00494, 0.0893, 0.21767, 0.37112, 0.5657, 0.83071, 1.0,  # cylinder
          0.1288, 0.2334, 0.3011, 0.4041, 0.6008, 1.0013, 1.9805, 10.0,  # partner_distance
          0.0365, 0.1211, 0.1727, 0.219, 0.2661, 0.3278, 0.4498, 1.7104,  # pair_breadth
          -0.016354, 0.0, 0.000884, 0.005578, 0.011458, 0.020961, 0.056728, 0.056728,  # partner_bulge
          0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 7.0,  # legs_near
          0.1305, 0.3498, 0.4971, 0.662, 0.8055, 0.9593, 1.182, 1.2,  # clearance
          0.0, 0.00319, 0.0696, 0.14881, 0.24867, 0.36463, 0.51641, 0.83149,  # stance
          0.0, 0.00427, 0.06452, 0.14678, 0.25161, 0.39484, 0.60638, 1.06952,  # open_stance
          0.0, 0.023, 0.2062, 0.3757, 0.5401, 0.6976, 0.8491, 0.9876,  # lone_leg
          0.0003, 0.0526, 0.1544, 0.2946, 0.4864, 0.7049, 0.9858, 1.0,  # wall_offset
          -1.0, -0.97, -0.4231, -0.1552, 0.15, 0.4354, 0.9718, 1.0,  # standoff
          0.0, 0.00054, 0.065206, 0.204531, 0.357578, 0.578539, 0.976336, 1.2,  # open_pair
          0.0, 0.1373, 0.311, 0.4318, 0.5963, 0.7942, 1.173, 1.2,  # open_body
          -0.1, 0.0476, 0.1089, 0.1516, 0.1919, 0.2377, 0.3168, 0.6426,  # abreast
          -0.1, -0.00045, 0.0, 0.007379, 0.02393, 0.059561, 0.161553, 1.128299,  # partner_slant
          0.0006, 0.0233, 0.0633, 0.1094, 0.1654, 0.2519, 0.478, 0.5,  # line_offset
          0.0, 0.0169, 0.0667, 0.1333, 0.2333, 0.3667, 0.6, 0.9867,  # was_free
          0.0, 0.00333, 0.03333, 0.10222, 0.28889, 0.5, 0.71213, 1.0,  # was_clear
          0.0, 0.0744, 0.1667, 0.3333, 0.5, 0.6667, 0.9898, 1.0,  # was_occupied
          0.0, 0.0797, 0.1667, 0.3333, 0.5, 0.7025, 0.9856, 1.0,  # unmoved
          0.0, 0.00323, 0.01753, 0.0376, 0.08667, 0.17333, 0.37532, 0.9,  # beside_free
          0.0, 0.0314, 0.0564, 0.0899, 0.1222, 0.1938, 0.2926, 2.2573,  # carried
          ]
        effects: [
          1.4403, 1.1232, 0.7625, 0.0974, 0.0298, -0.6603, -0.9071, -1.8859,  # range
          -0.4853, -0.4867, -0.4167, -0.2289, -0.0904, 0.4761, 0.7922, 0.4397,  # spacing
          1.4021, 1.1262, 1.0444, 0.5467, 0.0178, -0.6287, -1.3734, -2.135,  # width
          -0.6914, -0.154, -0.073, -0.019, 0.4427, 0.6078, 0.2999, -0.4129,  # breadth
          0.4919, 0.1222, -0.3033, -0.3334, -0.2487, 0.1557, 0.5204, -0.4048,  # thickness
          0.0965, -0.283, 0.0461, 0.5616, 0.5431, 0.2601, -0.0436, -1.1807,  # stoutness
          -0.6373, -0.6159, -0.6874, -0.2288, -0.0448, 0.2322, 0.7736, 1.2085,  # bulge
          0.1318, 0.135, -0.3384, 0.0155, -0.0886, -0.1683, 0.2404, 0.0726,  # body_bulge
          -0.2458, 0.5629, 0.3457, 0.4307, 0.1952, 0.0772, -0.6829, -0.6829,  # depth
          -0.0726, 0.4542, 0.6587, 0.0872, -0.2546, -0.1787, -0.5457, -0.1485,  # jump_min
          -0.3814, -0.4285, -0.2345, 0.161, 0.0188, 0.0247, 0.3916, 0.4482,  # jump_max
          -0.1725, -0.9696, -0.0946, 0.1779, 0.5218, 0.3728, 0.2536, -0.0894,  # front_breadth
          -1.3559, -0.4564, 0.1778, 0.3502, 0.7353, 0.6392, -0.045, -0.045,  # inner_breadth
          0.5066, 0.5192, 0.4802, 0.3582, 0.1191, -0.2303, -0.6644, -1.0886,  # cylinder
          0.467, 0.6393, 0.4849, -0.0014, -0.3267, -0.5077, -0.441, -0.3143,  # partner_distance
          0.7684, 0.788, 0.5048, 0.102, -0.1753, -0.1256, -0.5505, -1.3119,  # pair_breadth
          -0.6109, -0.3364, -0.2593, -0.141, -0.0005, 0.2166, 0.5658, 0.5658,  # partner_bulge
          0.5418, 0.4775, 0.3369, 0.1603, 0.0132, -0.3493, -0.5902, -0.5902,  # legs_near
          0.3626, -0.0571, -0.1567, 0.0031, -0.1262, -0.2229, 0.0509, 0.1464,  # clearance
          -0.4716, -0.4829, -0.2453, -0.1095, 0.0524, 0.1782, 0.4555, 0.6232,  # stance
          -0.0341, -0.3102, -0.1545, 0.0635, -0.1167, -0.1233, 0.1885, 0.4868,  # open_stance
          0.3386, 0.0522, -0.0466, 0.0433, -0.0666, -0.2053, -0.055, -0.0606,  # lone_leg
          -0.9758, -0.6425, -0.0605, 0.1839, 0.0457, 0.4225, 0.4339, 0.5926,  # wall_offset
          -0.1592, 0.0258, -0.3294, -0.2854, 0.0196, 0.4095, 0.2389, 0.0801,  # standoff
          -0.2654, -0.4594, -0.4437, -0.307, -0.1244, 0.0775, 0.7112, 0.8111,  # open_pair
          -0.52, -0.3345, -0.0064, 0.179, 0.1914, 0.1984, 0.1334, 0.1586,  # open_body
          -0.2867, -0.5631, -0.0769, 0.281, 0.2493, 0.1267, 0.0561, 0.2137,  # abreast
          0.4616, 0.1787, -0.158, 0.3615, 0.1678, 0.0786, -0.4183, -0.6719,  # partner_slant
          -0.6616, 0.0562, 0.1149, -0.0058, 0.1321, 0.1812, 0.1233, 0.0597,  # line_offset
          -0.4972, -0.4013, -0.3421, -0.107, 0.1026, 0.1985, 0.4506, 0.5959,  # was_free
          -0.9418, -1.12, -0.7438, -0.3958, 0.1266, 0.7283, 1.3039, 1.0426,  # was_clear
          0.5424, 0.2793, 0.1689, -0.1569, -0.5083, -0.4643, -0.1145, 0.2534,  # was_occupied
          0.9045, 0.5229, 0.3888, -0.0296, -0.0348, -0.2607, -0.5464, -0.9445,  # unmoved
          -0.3041, -0.1778, -0.1661, -0.1301, -0.0591, 0.2333, 0.2968, 0.3072,  # beside_free
          0.2909, 0.5241, 0.3665, 0.1227, 0.0538, 0.2318, -0.263, -1.3268,  # carried
          ]
      end_of_model_da1678e5: true