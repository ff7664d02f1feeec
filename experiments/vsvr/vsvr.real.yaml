id: vsvr.real
title: What privileged information is worth on eight real tables
source: Shu 2021, chapter 4, which has no table of its own
work: privml's own studies
caption: >-
  The skill of the ensemble without privileged information (PI), and what PI adds to it. Skill is
  100 R², and for classes the Brier skill.
protocol: {name: side-by-side, repeats: 10, test_size: 0.2}
datasets: [student, bike, bank, credit, dropout, star, pm25, parkinsons]
builtin: [diabetes]
vary: {labelled: [50, 200, all]}
methods:
  plain: {label: Without PI}
  labelled-only: {label: With PI, role: proposed, twin: plain}
  privileged:
    label: With PI and unlabelled rows
    role: proposed
    twin: plain
    protocol:
      unlabelled: keep
      reports: [plain, labelled-only, labelled-only-shuffled, privileged, privileged-shuffled, oracle]
  oracle: {label: PI at test time, role: oracle}
  svr:
    label: SVR
    estimator: PrivilegedSearch
    params: {privileged: false, methods: [support-vectors], tol: 0.01}
  vsvr:
    label: V-SVR+
    estimator: PrivilegedSearch
    params: {methods: [support-vectors], tol: 0.01}
    twin: svr
    reconstruction: true
overrides:
  # The trials of `privileged` report these, as they share its fits.
  - {when: {method: [plain, labelled-only, privileged-shuffled, oracle]}, skip: true}
  - {when: {method: [svr, vsvr], dataset: [bank, credit, dropout]}, skip: true}
  - {when: {labelled: 50}, protocol: {train_rows: 550}}
  - {when: {labelled: 200}, protocol: {train_rows: 1200, repeats: 5}}
  - {when: {labelled: all}, protocol: {labelled: null, repeats: 3}}
metrics: [{id: skill, percent: true, digits: 1}]
table:
  - {title: Each method, rows: [labelled, method], columns: [dataset], spread: false, bold: false}
  - title: Gain over the plain twin
    rows: [dataset, labelled]
    columns: [method]
    where: {method: [labelled-only, privileged, vsvr]}
    show: gain
axes: {labelled: {label: Labels}}
figures:
  - id: gains
    draw: gains
    caption: The gain in skill over the plain twin against the number of labels, with 95% intervals.
    options: {x: labelled, where: {method: [labelled-only, privileged]}}
claims:
  - text: V-SVR+ beats SVR
    where: {method: vsvr}
    beats: {method: svr}
notes:
  - >-
    With 50 labels there are 550 training rows, and with 200 there are 1,200, or as many as the set
    has. The others keep their PI and lose their label. With all labels, the only unlabelled rows
    are those that the set itself has. V-SVR+ is for numbers, and gets labelled rows only.
  - {text: "The target and the PI are log(1 + count), so the PI all but determines the target.", datasets: [bike]}
chosen:
  - where: training rows
  - where: these items
    methods: [plain, labelled-only, privileged, oracle]
    datasets: [student, bike, bank, credit, dropout, star, pm25, parkinsons]
    note: The ensemble's constants were settled on these eight tables and eight others.
quick:
  datasets: [student, bank]
  vary: {labelled: [50]}
  protocol: {repeats: 3}
  # Loose fits differ between processors, and the baseline must not.
  methods:
    svr: {params: {tol: 1e-6}}
    vsvr: {params: {tol: 1e-6}}
