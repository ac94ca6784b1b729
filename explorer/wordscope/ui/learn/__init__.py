"""The Learn workspace: six short chapters around one small model."""
