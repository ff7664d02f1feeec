auc: {label: AUC, better: higher, matters: 0.01, response: class_scores, function: "privml_cli.metrics.classes:auc"}
brier: {label: Brier score, better: lower, digits: 4, response: predict_proba, function: "privml_cli.metrics.classes:brier"}
log_loss: {label: Log loss, better: lower, response: predict_proba, function: "privml_cli.metrics.classes:log_loss"}
balanced_accuracy: {label: Balanced accuracy, better: higher, percent: true, digits: 2, matters: 0.01, function: "privml_cli.metrics.classes:balanced_accuracy"}
