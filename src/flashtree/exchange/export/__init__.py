"""Cards on their way out: drawn, made static, and written as a package, a table or a sheet."""
