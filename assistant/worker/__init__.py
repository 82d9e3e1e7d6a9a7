"""The process that runs the trained models. It reads the home's `models/` folder, and never the database."""
