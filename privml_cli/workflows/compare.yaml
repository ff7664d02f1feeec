# What `privml compare` runs. It adds the data, the metric and the number of splits.
id: compare
protocol: {name: side-by-side, test_size: 0.2, unlabelled: keep}
methods:
  constant: {label: Constant}
  plain: {label: Without PI}
  privileged:
    label: With PI
    role: proposed
    twin: plain
    protocol: {reports: [constant, plain, privileged, privileged-shuffled, oracle]}
  privileged-shuffled: {label: Shuffled PI, role: control, against: plain}
  oracle: {label: PI at test time, role: oracle, against: plain}
# The trials of `privileged` report the others, as they share its fits.
overrides: [{when: {method: [constant, plain, privileged-shuffled, oracle]}, skip: true}]
table: {rows: [method], columns: [metric], gain: true, controls: true, bold: false}
axes: {labelled: {label: Labelled training rows}}
