"""What trains, evaluates and promotes a model. It needs the `pipeline` extra."""
