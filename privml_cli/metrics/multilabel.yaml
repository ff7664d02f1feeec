one_error: {label: One-error, better: lower, response: decision_function, function: "privml_cli.metrics.multilabel:one_error"}
coverage: {label: Coverage, better: lower, digits: 2, response: decision_function, function: "privml_cli.metrics.multilabel:coverage"}
ranking_loss: {label: Ranking loss, better: lower, response: decision_function, function: "privml_cli.metrics.multilabel:ranking_loss"}
zeros: {label: Zeros, percent: true, digits: 0, response: decision_function, function: "privml_cli.metrics.multilabel:share_of_zeros"}
pooled_auc: {label: Pooled AUC, better: higher, matters: 0.01, response: decision_function, function: "privml_cli.metrics.multilabel:pooled_auc"}
label_auc: {label: AUC within labels, better: higher, matters: 0.01, response: decision_function, function: "privml_cli.metrics.multilabel:label_auc"}
