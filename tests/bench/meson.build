executable('bench-sql', 'bench-sql.c', dependencies: duckdb_dep)
