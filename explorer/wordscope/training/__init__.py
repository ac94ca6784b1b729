"""Settings, sampling tables, the trainer and the model it makes."""
