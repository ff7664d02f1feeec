srcc: {label: SRCC, better: higher, matters: 0.01, function: "privml_cli.metrics.prediction:srcc"}
r: {label: R, better: higher, matters: 0.01, function: "privml_cli.metrics.prediction:pearson"}
r2: {label: R², better: higher, matters: 0.01, function: "privml_cli.metrics.prediction:r2"}
skill: {label: Skill, better: higher, matters: 0.01, function: "privml_cli.metrics.prediction:r2"}
rmse: {label: RMSE, better: lower, function: "privml_cli.metrics.prediction:rmse"}
mae: {label: MAE, better: lower, function: "privml_cli.metrics.prediction:mae"}
accuracy: {label: Accuracy, better: higher, matters: 0.01, percent: true, digits: 2, function: "privml_cli.metrics.prediction:accuracy"}
error: {label: Error, better: lower, percent: true, digits: 2, function: "privml_cli.metrics.prediction:error"}
seconds: {label: Seconds, better: lower, digits: 2, timing: true}
