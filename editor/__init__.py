"""The Django app: people, projects, documents, the editor and retraining."""
