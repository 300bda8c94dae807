release: {model: packaged, classifier: false}
