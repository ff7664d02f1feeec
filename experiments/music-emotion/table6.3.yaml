id: table6.3
extends: table6.5
title: The method against related work on DEAM
source: Shu 2021, table 6.3
methods:
  elements: null
  styles: null
  concatenated: null
  vsvr: null
  oracle: null
  ridge:
    label: Ridge
    estimator: sklearn.linear_model:Ridge
    tune: {alpha: [1, 10, 30, 100, 300, 3000]}
    against: svr
  kernel-ridge:
    label: Kernel ridge
    estimator: sklearn.kernel_ridge:KernelRidge
    params: {kernel: rbf}
    tune:
      - {alpha: [0.005], gamma: [0.00003]}
      - {alpha: [0.01], gamma: [0.000125]}
      - {alpha: [0.05], gamma: [0.0005]}
      - {alpha: [0.3], gamma: [0.002]}
      - {alpha: [1], gamma: [0.008]}
      - {alpha: [3], gamma: [0.032]}
    against: svr
  rules:
    label: SVR, element rules
    estimator: EncodedPI
    params:
      encoder:   # each element is high or low, by its training median
        estimator: sklearn.preprocessing:KBinsDiscretizer
        params: {n_bins: 2, encode: ordinal}
      regressor: {estimator: VSVRPlus, params: {epsilon: 0.05, priv_types: binary}}
    protocol: {use: elements}
    tune:
      - {regressor__C: [60], regressor__gamma: [0.00003]}
      - {regressor__C: [24], regressor__gamma: [0.000125]}
      - {regressor__C: [6], regressor__gamma: [0.0005]}
      - {regressor__C: [0.6], regressor__gamma: [0.002]}
      - {regressor__C: [0.18], regressor__gamma: [0.008]}
      - {regressor__C: [0.06], regressor__gamma: [0.032]}
    against: svr
    reconstruction: true
axes:
  method: {order: [ridge, kernel-ridge, svr, rules, rbm]}
published:
  - {dataset: mediaeval2015, method: blstm-rnn, label: BLSTM-RNN (THU-HCSIL), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.34}, cite: &aljanaki
       "Aljanaki, Yang and Soleymani, PLOS ONE 2017, table 5 (the dynamic task; its RMSEs are on −0.5..0.5, and are doubled here to −1..1)"}
  - {dataset: mediaeval2015, method: blstm-rnn, label: BLSTM-RNN (THU-HCSIL), metric: r,
     by: target, values: {arousal: 0.66, valence: 0.12}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: blstm-elm, label: BLSTM-ELM (THU-HCSIL), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.30}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: blstm-elm, label: BLSTM-ELM (THU-HCSIL), metric: r,
     by: target, values: {arousal: 0.63, valence: 0.15}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: lstm-rnn, label: LSTM-RNN (ICL), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.38}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: lstm-rnn, label: LSTM-RNN (ICL), metric: r,
     by: target, values: {arousal: 0.61, valence: 0.03}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: linear-smoothing, label: Linear + smoothing (SAILUSC), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.34}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: linear-smoothing, label: Linear + smoothing (SAILUSC), metric: r,
     by: target, values: {arousal: 0.65, valence: 0.01}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: least-squares-boosting, label: Least-squares boosting (SAILUSC), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.34}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: least-squares-boosting, label: Least-squares boosting (SAILUSC), metric: r,
     by: target, values: {arousal: 0.59, valence: 0.05}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: their-svr, label: SVR (HKPOLYU), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.38}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: their-svr, label: SVR (HKPOLYU), metric: r,
     by: target, values: {arousal: 0.56, valence: -0.02}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: svr-ccrf, label: SVR + CCRF (PKU-AIPL), metric: rmse,
     by: target, values: {arousal: 0.24, valence: 0.34}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: svr-ccrf, label: SVR + CCRF (PKU-AIPL), metric: r,
     by: target, values: {arousal: 0.54, valence: 0.02}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: linear-baseline, label: Linear baseline, metric: rmse,
     by: target, values: {arousal: 0.28, valence: 0.36}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: linear-baseline, label: Linear baseline, metric: r,
     by: target, values: {arousal: 0.37, valence: -0.01}, cite: *aljanaki}
  - {dataset: mediaeval2015, method: crnn, label: CRNN, metric: rmse,
     by: target, values: {arousal: 0.202, valence: 0.268}, cite: "Malik et al., arXiv 1706.02292 (the dynamic task, on −1..1)"}
claims:
  - text: SVR+ on the RBM's representation has a lower error than the other methods
    where: {method: rbm, metric: rmse}
    beats: [{method: svr}, {method: ridge}, {method: kernel-ridge}, {method: rules}]
