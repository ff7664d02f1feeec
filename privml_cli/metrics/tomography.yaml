image_error: {label: Image error, better: lower, percent: true, digits: 2, function: "privml_cli.metrics.tomography:relative_error"}
scatter_error: {label: Error of the scatter estimate, better: lower, percent: true, digits: 2}
spectrum_gap: {label: Gap between the spectra, better: lower}
vector_overlap: {label: Overlap of the leading singular vectors, better: higher, matters: 0.01}
unseen: {label: Part of the slice that no kept ray sees, better: lower, percent: true, digits: 1}
