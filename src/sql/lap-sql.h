/* The one printer of SQL. What it prints holds nothing that Jinja would read, but for parameters
 * in an export, so the same text serves a preview, a gem and a model. */
#pragma once

#include "gems/lap-finish.h"

/* The targets, the default first, ended by NULL. */
extern const LapTarget *const lap_targets[];
extern const LapTarget *const lap_target_databricks;
extern const LapTarget *const lap_target_bigquery;
extern const LapTarget *const lap_target_duckdb;

const LapTarget *lap_target_lookup (const char *name);

/* Quoted where it must be. */
void lap_sql_identifier (GString *sql, const LapTarget *target, const char *name);
void lap_sql_string (GString *sql, const LapTarget *target, const char *text);
void lap_sql_type (GString *sql, const LapTarget *target, LapShape shape);
void lap_sql_column (GString *sql, const LapPlan *plan, const LapColumn *column);

/* @expr as it stands in @gem: a Join's columns are qualified by in0 and in1. */
void lap_sql_expr (GString *sql, const LapPlan *plan, const LapGem *gem, const LapExpr *expr);

/* The value of one of @gem's items, without its alias. */
void lap_sql_item (GString *sql, const LapPlan *plan, const LapGem *gem, LapItem item);

/* One of an Aggregate's groups, and one of a window's partition, as GROUP BY and PARTITION BY take
 * them. */
void lap_sql_group (GString *sql, const LapPlan *plan, const LapGem *gem, const LapColumn *column);
void lap_sql_partition (GString *sql, const LapPlan *plan, const LapGem *gem, const LapExpr *key);

/* The query of @gem, which reads its inputs by their labels. Not for a source, a target or a ToDo,
 * whose text depends on where it runs. Lines after the first are indented by two spaces. */
void lap_sql_gem (GString *sql, const LapPlan *plan, const LapGem *gem);

/* "a, b DESC", for ORDER BY. */
void lap_sql_order (GString *sql, const LapPlan *plan, LapOrder order);

/* The statement that creates @script in the schema that the SQL @schema names, and the body of that
 * function alone. Calls name the function as {{ target.schema }}.name. */
void lap_sql_script (GString *sql, const LapPlan *plan, const LapScript *script,
                     const char *schema);
void lap_sql_script_body (GString *js, const LapScript *script);
