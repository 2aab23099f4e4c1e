"""The database: its tables, migrations and connections, and the reading and writing of rows."""
