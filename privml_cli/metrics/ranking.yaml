tau_b: {label: τb, better: higher, matters: 0.01, percent: true, digits: 1, function: "privml_cli.metrics.ranking:tau_b"}
rho: {label: ρ, better: higher, matters: 0.01, percent: true, digits: 1, function: "privml_cli.metrics.ranking:rho"}
gamma: {label: γ, better: higher, matters: 0.01, percent: true, digits: 1, function: "privml_cli.metrics.ranking:gamma"}
hamming: {label: Hamming, better: lower, percent: true, digits: 1, function: "privml_cli.metrics.ranking:hamming"}
max1: {label: Max-1, better: lower, percent: true, digits: 1, function: "privml_cli.metrics.ranking:max1"}
f1: {label: F1, better: higher, matters: 0.01, percent: true, digits: 1, function: "privml_cli.metrics.ranking:f1"}
