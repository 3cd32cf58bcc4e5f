"""Fine-tuning of the base model. Only this package needs the `train` extra."""
