version: "2"
sql:
  - engine: postgresql # the queries keep to what SQLite also understands
    schema: migrations
    queries: queries
    gen:
      go:
        package: query
        out: query
        sql_package: database/sql
        query_parameter_limit: 3
        omit_unused_structs: true
        omit_sqlc_version: true
        rename:
          match: MatchRow
