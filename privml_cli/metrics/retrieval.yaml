ap: {label: AP, better: higher, matters: 0.01, percent: true, digits: 1, response: decision_function, function: "privml_cli.metrics.retrieval:eleven_point_ap"}
map: {label: mAP, better: higher, matters: 0.01, percent: true, digits: 2, response: decision_function, function: "privml_cli.metrics.retrieval:mean_ap"}
