module_f1: {label: F1 of the module, better: higher, matters: 0.01}
ranking_f1: {label: F1 at the true size, better: higher, matters: 0.01}
contribution: {label: Contribution}
density: {label: Density}
module_size: {label: Size, digits: 0}
members: {label: First members}
enriched: {label: Most enriched gene set}
