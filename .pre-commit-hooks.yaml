- id: agent-budget
  name: agent-budget
  description: Stops a commit after which coding agents would lose text or break a budget.
  entry: agent-budget lint --staged --quiet
  language: node
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  # One file can cut another, and pre-commit lists no deleted file.
  pass_filenames: false
  always_run: true
