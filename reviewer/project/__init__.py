"""The SQLite project file. Only this package imports SQLAlchemy."""
