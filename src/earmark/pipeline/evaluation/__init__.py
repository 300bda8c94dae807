"""How well trained models do on clips and classes that they have not trained on."""
