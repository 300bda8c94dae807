release:
  inputs: {labels: null}
