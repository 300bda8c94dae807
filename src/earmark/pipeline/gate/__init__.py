"""The promotion gate: measuring a challenger beside the champion, the rules, and acting on the verdict."""
