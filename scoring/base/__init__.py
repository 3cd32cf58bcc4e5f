"""The base model: a multilingual encoder, fine-tuned on public post-edits, run on the CPU."""
